#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/linkage-solver.h>

#include <numeric>
#include <ranges>

// Finds the linkages of a step, and the order in which their joints are eliminated.
namespace DaliDynamics::Internal {

void LinkageSolver::Begin(const Softness& softness, const Softness& heavySoftness, float subStep, bool anyJoints) {
  mSubStep = subStep;
  mSoftness = softness;
  mHeavySoftness = heavySoftness;
  Clear(mJoints, mLinkages, mSwinging);
  mFactors.Truncate(0);
  mDisturbed.assign(anyJoints ? mBodies.bodies.size() : 0, false);
  mTouched.assign(mDisturbed.size(), false);
}

std::uint32_t LinkageSolver::Add(Joint& joint, std::uint32_t slotA, std::uint32_t slotB, std::uint32_t rows) {
  // What does not move joins nothing.
  const auto ifDynamic = [this](std::uint32_t slot) { return mBodies.IsDynamic(slot) ? slot : 0; };
  mJoints.push_back({&joint, {ifDynamic(slotA), ifDynamic(slotB)}, rows, rows == 0});
  mJoints.back().plan.biasRate = mSoftness.biasRate;
  return static_cast<std::uint32_t>(mJoints.size() - 1);
}

void LinkageSolver::ListJointsBySlot() {
  const auto forEachEnd = [this](const auto& visit) {
    for (std::uint32_t joint = 0; joint < mJoints.size(); ++joint) {
      for (const std::uint32_t slot : mJoints[joint].slots) {
        if (slot != 0 && mJoints[joint].rows > 0) {
          visit(slot, joint);
        }
      }
    }
  };
  mFirstJoints.assign(mBodies.bodies.size() + 1, 0);
  forEachEnd([this](std::uint32_t slot, std::uint32_t /*joint*/) { ++mFirstJoints[slot]; });
  std::partial_sum(mFirstJoints.begin(), mFirstJoints.end(), mFirstJoints.begin());
  mJointsBySlot.resize(mFirstJoints.back());
  forEachEnd([this](std::uint32_t slot, std::uint32_t joint) { mJointsBySlot[--mFirstJoints[slot]] = joint; });
}

void LinkageSolver::Gather(std::uint32_t joint) {
  mSlots.clear();
  mOrder.assign(1, joint);
  mJoints[joint].planned = true;
  for (std::size_t done = 0; done < mOrder.size(); ++done) {
    for (const std::uint32_t slot : mJoints[mOrder[done]].slots) {
      if (slot == 0 || mGathered[slot]) {
        continue;
      }
      mGathered[slot] = true;
      mSlots.push_back(slot);
      for (const std::uint32_t next : JointsAt(slot)) {
        if (!std::exchange(mJoints[next].planned, true)) {
          mOrder.push_back(next);
        }
      }
    }
  }
}

LinkageSolver::Census LinkageSolver::TakeCensus() const {
  Census census;
  btVector3 moment = Zero();
  for (const std::uint32_t slot : mSlots) {
    const Body& body = *mBodies.bodies[slot];
    const float mass = body.settings.mass;
    const btVector3 arm = body.transform.getOrigin() - mBodies.bodies[mSlots[0]]->transform.getOrigin();
    census.mass += mass;
    census.lightest = std::min(census.lightest, mass);
    census.heaviest = std::max(census.heaviest, mass);
    census.inertia += mass * (arm.length2() + body.geometry->outerRadius * body.geometry->outerRadius);
    moment += arm * mass;
    census.disturbed = census.disturbed || mDisturbed[slot] || body.drive != nullptr || !body.torque.isZero();
    census.touched += mTouched[slot] ? 1 : 0;
  }
  census.inertia = std::max(census.inertia - (moment / census.mass).dot(moment), 1e-30F);
  for (const std::uint32_t member : mOrder) {
    const Joint& joint = *mJoints[member].joint;
    census.opening = std::max(census.opening, joint.opening);
    census.squaredTension = std::max(census.squaredTension, joint.force.LengthSquared());
    census.wasStiffened = census.wasStiffened || joint.stiffened;
    census.welds += joint.IsStiff() ? 1 : 0;
  }
  return census;
}

// Stiff joints would make the soft contacts of a heap of chain shiver. Its tension may come from links that are wedged,
// so that alone does not tell.
bool LinkageSolver::LiesSlack(const Census& census) const {
  const float give = mHeavySoftness.impulseScale / (mHeavySoftness.massScale * mHeavySoftness.biasRate) * mSubStep;
  const bool unloaded =
      std::sqrt(census.squaredTension) / census.lightest * give < (census.wasStiffened ? 0.5F : 1) * MOST_SLACK_SAG;
  const bool mostlyLies = 2 * census.touched >= mSlots.size();
  if (census.heaviest > HEAVIEST_SWEPT_LINKAGE * census.lightest) {
    return mostlyLies && census.opening < STRAINED_OPENING && (unloaded || !census.wasStiffened);
  }
  return mostlyLies || (census.touched > 0 && unloaded);
}

LinkageSolver::Plan LinkageSolver::ChoosePlan() {
  const Census census = TakeCensus();
  const bool disturbed = census.disturbed || census.touched > 0;
  const bool heavy =
      (census.mass > HEAVIEST_SWEPT_LINKAGE * census.lightest || census.welds > MOST_JOINTS_OF_A_PENDULUM) &&
      !LiesSlack(census);
  Plan plan;
  if (mOrder.size() > 1) {
    const bool worthFactoring =
        heavy || census.opening > TORN_OPENING || (mOrder.size() <= MOST_JOINTS_OF_A_PENDULUM && !disturbed);
    plan.method = worthFactoring && AddColumns() ? Method::TOGETHER : Method::SWEEPS;
  }
  const bool stiffened = heavy && plan.method == Method::TOGETHER;
  const Softness& softness = stiffened ? mHeavySoftness : mSoftness;
  plan.biasRate = softness.biasRate;
  plan.softShare = softness.impulseScale / softness.massScale;
  if (stiffened) {
    plan.inverseMass = 1 / census.mass;
    plan.inverseInertia = 1 / census.inertia;
  }
  plan.keepsEnergy =
      plan.method != Method::SWEEPS && census.opening <= (mOrder.size() > 1 ? STRAINED_OPENING : TORN_OPENING);
  plan.swingsFreely = plan.keepsEnergy && !disturbed;
  return plan;
}

// In reverse Cuthill-McKee order, which fills nothing in a tree.
bool LinkageSolver::AddColumns() {
  const std::uint32_t first = mFactors.Size();
  std::uint32_t end = first;
  for (const std::uint32_t joint : mOrder | std::views::reverse) {
    mJoints[joint].plan.firstRow = std::exchange(end, end + mJoints[joint].rows);
  }
  const std::size_t budget = FACTORING_FOR_ANY_LINKAGE + FACTORING_FOR_EACH_ROW * (end - first);
  std::size_t work = 0;
  for (const std::uint32_t joint : mOrder | std::views::reverse) {
    const Member& own = mJoints[joint];
    mLaterRows.clear();
    const auto addRows = [this](std::uint32_t from, std::uint32_t to) {
      for (; from < to; ++from) {
        mLaterRows.push_back(from);
      }
    };
    addRows(own.plan.firstRow + 1, own.plan.firstRow + own.rows);
    for (const std::uint32_t slot : own.slots) {
      for (const std::uint32_t other : JointsAt(slot)) {
        if (const Member& later = mJoints[other]; later.plan.firstRow > own.plan.firstRow) {
          addRows(later.plan.firstRow, later.plan.firstRow + later.rows);
        }
      }
    }
    // Its other rows inherit these from the first.
    for (std::uint32_t row = 0; row < own.rows; ++row) {
      const std::size_t filled = mFactors.AddColumn(row == 0 ? mLaterRows : std::span<const std::uint32_t>());
      work += filled * filled;
    }
    if (work > budget) {
      mFactors.Truncate(first);
      return false;
    }
  }
  mLinkages.push_back({{first, end}});
  return true;
}

void LinkageSolver::MakePlans() {
  ListJointsBySlot();
  mGathered.assign(mBodies.bodies.size(), false);
  for (std::uint32_t first = 0; first < mJoints.size(); ++first) {
    if (mJoints[first].planned) {
      continue;
    }
    Gather(first);
    Plan plan = ChoosePlan();
    for (const std::uint32_t joint : mOrder) {
      plan.firstRow = mJoints[joint].plan.firstRow;
      mJoints[joint].plan = plan;
      mJoints[joint].joint->stiffened = plan.inverseMass < UNBOUNDED;
    }
    if (plan.swingsFreely) {
      mSwinging.insert(mSwinging.end(), mSlots.begin(), mSlots.end());
    }
  }
  mRows.resize(mFactors.Size());
  mChanges.resize(mFactors.Size());
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/linkage-solver.h>

#include <numeric>
#include <ranges>

// Finds the linkages of a step, and the order in which their joints are eliminated.
namespace DaliDynamics::Internal {

void LinkageSolver::Begin(const Softness& softness, const Softness& heavySoftness, bool anyJoints) {
  mSoftness = softness;
  mHeavySoftness = heavySoftness;
  Clear(mJoints, mLinkages, mSwinging);
  mFactors.Truncate(0);
  mDisturbed.assign(anyJoints ? mBodies.bodies.size() : 0, false);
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

LinkageSolver::Plan LinkageSolver::ChoosePlan() {
  float mass = 0;
  float inertia = 0;
  float lightest = UNBOUNDED;
  btVector3 moment = Zero();
  bool disturbed = false;
  for (const std::uint32_t slot : mSlots) {
    const Body& body = *mBodies.bodies[slot];
    const btVector3 arm = body.transform.getOrigin() - mBodies.bodies[mSlots[0]]->transform.getOrigin();
    mass += body.settings.mass;
    lightest = std::min(lightest, body.settings.mass);
    inertia += body.settings.mass * (arm.length2() + body.geometry->outerRadius * body.geometry->outerRadius);
    moment += arm * body.settings.mass;
    disturbed = disturbed || mDisturbed[slot] || body.drive || !body.torque.isZero();
  }
  float opening = 0;
  std::size_t welds = 0;
  for (const std::uint32_t member : mOrder) {
    opening = std::max(opening, mJoints[member].joint->opening);
    welds += mJoints[member].joint->IsStiff() ? 1 : 0;
  }

  Plan plan;
  const bool heavy = mass > HEAVIEST_SWEPT_LINKAGE * lightest || welds > MOST_JOINTS_OF_A_PENDULUM;
  if (mOrder.size() > 1) {
    const bool worthFactoring =
        heavy || opening > TORN_OPENING || (mOrder.size() <= MOST_JOINTS_OF_A_PENDULUM && !disturbed);
    plan.method = worthFactoring && AddColumns() ? Method::TOGETHER : Method::SWEEPS;
  }
  const bool stiffened = heavy && plan.method == Method::TOGETHER;
  const Softness& softness = stiffened ? mHeavySoftness : mSoftness;
  plan.biasRate = softness.biasRate;
  plan.softShare = softness.impulseScale / softness.massScale;
  if (stiffened) {
    plan.inverseMass = 1 / mass;
    plan.inverseInertia = 1 / std::max(inertia - (moment / mass).dot(moment), 1e-30F);
  }
  plan.keepsEnergy = plan.method != Method::SWEEPS && opening <= (mOrder.size() > 1 ? STRAINED_OPENING : TORN_OPENING);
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

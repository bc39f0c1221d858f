#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/linkage-solver.h>

namespace DaliDynamics::Internal {
namespace {

// The speed along one row that a unit of impulse along the other gives, through the bodies that they share.
template <typename Space>
float GetCoupling(const ScalarRow<Space>& one, const ScalarRow<Space>& two) {
  const auto through = [&two](Slot slot, const typename Space::Twist& jacobian) {
    if (slot == two.slotA) {
      return Dot(jacobian, two.responseA);
    }
    return slot == two.slotB ? Dot(jacobian, two.responseB) : 0;
  };
  return through(one.slotA, one.onA) + through(one.slotB, one.onB);
}

}  // namespace

template <typename Space>
auto LinkageSolver<Space>::TakeCensus(const Linkage& linkage) const -> Census {
  Census census;
  for (const BodyIndex body : mPlan.GetBodies(linkage)) {
    const std::uint8_t traits = mMotions.traits[mMotions.SlotOf(body)];
    census.disturbed = census.disturbed || (traits & (DISTURBED | DRIVEN)) != 0 ||
                       mMotions.accelerations[mMotions.SlotOf(body)].GetAngularSquared() > 0;
    census.touched += (traits & TOUCHED) != 0 ? 1 : 0;
  }
  for (const std::uint32_t place : mPlan.GetJoints(linkage)) {
    const Joint& joint = *mPlan.joints[place].joint;
    census.opening = std::max(census.opening, joint.opening);
    census.squaredTension = std::max(census.squaredTension, joint.force.LengthSquared());
    census.wasStiffened = census.wasStiffened || joint.stiffened;
  }
  return census;
}

template <typename Space>
float LinkageSolver<Space>::MeasureInertia(const Linkage& linkage) const {
  const std::span<const BodyIndex> bodies = mPlan.GetBodies(linkage);
  btVector3 moment = Zero();
  float inertia = 0;
  for (const BodyIndex index : bodies) {
    const Body& body = mMotions.GetBody(index);
    const btVector3 arm = mMotions.GetWayBetween(bodies[0], index).GetLinear();
    inertia += body.settings.mass * (arm.length2() + body.geometry->outerRadius * body.geometry->outerRadius);
    moment += arm * body.settings.mass;
  }
  return std::max(inertia - (moment / linkage.mass).dot(moment), 1e-30F);
}

// Whether a linkage lies loose on something, where stiff joints would make its soft contacts shiver. Tension alone does
// not tell, because wedged links can cause tension in a heap of chain.
template <typename Space>
bool LinkageSolver<Space>::LiesSlack(const Linkage& linkage, const Census& census) const {
  const float give = mHeavySoftness.impulseScale / (mHeavySoftness.massScale * mHeavySoftness.biasRate) * mSubStep;
  const bool unloaded =
      std::sqrt(census.squaredTension) / linkage.lightest * give < (census.wasStiffened ? 0.5F : 1) * DEEPEST_SAG;
  const bool mostlyLies = 2 * census.touched >= mPlan.GetBodies(linkage).size();
  if (linkage.heaviest > HEAVIEST_SWEPT_LINKAGE * linkage.lightest) {
    return mostlyLies && census.opening < VISIBLE_DISTANCE && (unloaded || !census.wasStiffened);
  }
  return mostlyLies || (census.touched > 0 && unloaded);
}

template <typename Space>
Linkage::Approach LinkageSolver<Space>::ChooseApproach(Linkage& linkage) {
  using enum Linkage::Method;
  if (linkage.tangled) {
    return {.method = SWEEPS, .keepsEnergy = false, .biasRate = mSoftness.biasRate};
  }
  const Census census = TakeCensus(linkage);
  const std::size_t joints = mPlan.GetJoints(linkage).size();
  const bool disturbed = census.disturbed || census.touched > 0;
  const bool heavy =
      (linkage.mass > HEAVIEST_SWEPT_LINKAGE * linkage.lightest || linkage.welds > MOST_JOINTS_OF_A_PENDULUM) &&
      !LiesSlack(linkage, census);

  Linkage::Approach approach;
  if (joints > 1) {
    const bool worthFactoring =
        heavy || census.opening > TORN_OPENING || (joints <= MOST_JOINTS_OF_A_PENDULUM && !disturbed);
    approach.method = worthFactoring && mPlan.GiveColumns(linkage) ? TOGETHER : SWEEPS;
  }
  const bool stiffened = heavy && approach.IsExact();
  const Softness& softness = stiffened ? mHeavySoftness : mSoftness;
  approach.biasRate = softness.biasRate;
  approach.softShare = softness.impulseScale / softness.massScale;
  if (stiffened) {
    approach.inverseMass = 1 / linkage.mass;
    approach.inverseInertia = 1 / MeasureInertia(linkage);
  }
  approach.keepsEnergy = approach.method != SWEEPS && census.opening <= (joints > 1 ? VISIBLE_DISTANCE : TORN_OPENING);
  approach.swingsFreely = approach.keepsEnergy && !disturbed;
  return approach;
}

template <typename Space>
void LinkageSolver<Space>::Prepare(std::size_t tier, const Softness& softness, const Softness& heavySoftness,
                                   float subStep) {
  mSoftness = softness;
  mHeavySoftness = heavySoftness;
  mSubStep = subStep;
  Clear(mExact, mSwinging);
  for (Linkage& linkage : mPlan.linkages) {
    if (mMotions.Of(mPlan.GetBodies(linkage)[0]).tier != tier) {
      continue;
    }
    linkage.approach = ChooseApproach(linkage);
    if (linkage.approach.IsExact()) {
      mExact.push_back({*linkage.columns});
    }
    if (linkage.approach.swingsFreely) {
      for (const BodyIndex body : mPlan.GetBodies(linkage)) {
        mSwinging.push_back(mMotions.SlotOf(body));
      }
    }
  }
  mColumns.resize(mPlan.factors.Size());
  mRows.resize(mPlan.factors.Size());
  mChanges.resize(mPlan.factors.Size());
}

template <typename Space>
void LinkageSolver<Space>::NoteMoved() {
  for (Exact& linkage : mExact) {
    linkage.read = linkage.factored = false;
  }
}

template <typename Space>
void LinkageSolver<Space>::Factor(Exact& linkage) {
  const auto entry = [this](std::uint32_t row, std::uint32_t column) -> double {
    if (!mColumns[row].active || !mColumns[column].active) {
      return row == column ? 1 : 0;
    }
    return double{GetCoupling(mRows[row], mRows[column])} + (row == column ? mColumns[row].compliance : 0);
  };
  mPlan.factors.Factor(linkage.columns, entry, [this](std::uint32_t row) { return mColumns[row].compliance; });
  linkage.factored = true;
}

template <typename Space>
bool LinkageSolver<Space>::SolveActiveRows(Exact& linkage, bool biased) {
  const auto [first, end] = linkage.columns;
  for (std::uint32_t at = first; at < end; ++at) {
    Column& column = mColumns[at];
    linkage.factored = std::exchange(column.factoredActive, column.active) == column.active && linkage.factored;
    // Without bias, compliance only regularises the change in impulse, which a linkage with redundant constraints
    // needs.
    const float allowed =
        mLanes.GetTarget(column.place) - (biased ? column.compliance * mLanes.Impulse(column.place) : 0);
    mChanges[at] = column.active ? allowed - mMotions.GetSpeed(mRows[at]) : 0;
  }
  if (!linkage.factored) {
    Factor(linkage);
  }
  mPlan.factors.Solve(linkage.columns, mChanges);

  bool feasible = true;
  for (std::uint32_t at = first; at < end && linkage.hasLimits; ++at) {
    Column& column = mColumns[at];
    if (const float impulse = mLanes.Impulse(column.place); column.side * (impulse + mChanges[at]) < 0) {
      AddImpulse(at, -impulse);
      feasible = column.active = false;
    }
  }
  for (std::uint32_t at = first; at < end && feasible; ++at) {
    AddImpulse(at, static_cast<float>(mChanges[at]));
    if (float& impulse = mLanes.Impulse(mColumns[at].place); mColumns[at].side * impulse < 0) {
      impulse = 0;
    }
  }
  return feasible;
}

template <typename Space>
void LinkageSolver<Space>::Solve(bool biased) {
  for (Exact& linkage : mExact) {
    const auto [first, end] = linkage.columns;
    const std::span<Column> columns = std::span(mColumns).subspan(first, end - first);
    linkage.hasLimits = false;
    for (std::uint32_t at = first; at < end; ++at) {
      Column& column = mColumns[at];
      if (!linkage.read) {
        mRows[at] = mLanes.Read(column.place);
      }
      linkage.hasLimits = linkage.hasLimits || column.side != 0;
      if (!biased) {
        const float before = mLanes.Impulse(column.place);
        if (column.active && (column.side == 0 || (before != 0 && column.side * (before + column.relaxation) > 0))) {
          AddImpulse(at, column.relaxation);
        }
        column.relaxation = -before;
      }
    }
    linkage.read = true;

    for (int round = 1; !SolveActiveRows(linkage, biased); ++round) {
      for (Column& column : columns) {
        column.active = column.active && (column.side == 0 || round < MOST_LIMIT_ROUNDS);
      }
    }
    if (!biased) {
      for (Column& column : columns) {
        column.relaxation += mLanes.Impulse(column.place);
      }
    }
  }
}

template class LinkageSolver<Planar>;
template class LinkageSolver<Spatial>;

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/contact-solver.h>

namespace DaliDynamics::Internal {

template <typename Space>
void ContactSolver<Space>::Plan(std::size_t tier) {
  Clear(mPlan, mStages);
  mGraph.Plan(tier, mPlan, mStages);
}

template <typename Space>
void ContactSolver<Space>::NoteTouchedBodies() {
  for (const PlannedBatch<Space>& planned : mPlan) {
    const ContactBatch<Space>& batch = *planned.batch;
    for (std::size_t lane = 0; lane < planned.count; ++lane) {
      const std::uint8_t trait = (batch.flags[lane] & TOUCHING) != 0 ? TOUCHED : 0;
      mMotions.traits[mMotions.SlotOf(static_cast<BodyIndex>(batch.bodyA[lane]))] |= trait;
      mMotions.traits[mMotions.SlotOf(static_cast<BodyIndex>(batch.bodyB[lane]))] |= trait;
    }
  }
}

template <typename Space>
void ContactSolver<Space>::Run(ContactPass pass) const {
  constexpr std::size_t LEAST = LEAST_BATCHES_IN_A_CHUNK / Space::ANGULAR;  // a 3D batch takes longer
  if (mWorkers.CountChunks(mPlan.size(), LEAST) == 1) {
    mKernels.runContacts(mWork, pass, 0, mPlan.size());
    return;
  }
  for (const auto& stage : mStages) {
    mWorkers.Run(stage.count, stage.shared ? 1 : mWorkers.CountChunks(stage.count, LEAST), [&](const Chunk& chunk) {
      mKernels.runContacts(mWork, pass, stage.first + chunk.begin, stage.first + chunk.end);
    });
  }
}

template <typename Space>
void ContactSolver<Space>::RunAtOnce(ContactPass pass) const {
  mWorkers.ForEachChunk(mPlan.size(), LEAST_BATCHES_IN_A_CHUNK,
                        [&](const Chunk& chunk) { mKernels.runContacts(mWork, pass, chunk.begin, chunk.end); });
}

template <typename Space>
void ContactSolver<Space>::AimFriction(std::size_t number, std::size_t lane, const Surfaces& surfaces) {
  const ContactBatch<Space>& batch = *mPlan[number].batch;
  ContactRows<Space>& rows = mRows[number];
  const std::uint32_t flags = batch.flags[lane];
  const auto [velocity, twist] = surfaces.GetSlide(mGraph.GetPair(batch, lane), (flags & GRIPS) != 0);
  const std::array components{velocity.x, velocity.y, velocity.z};
  const auto ofB = Vec<float, Space::LINEAR>::From([&components](std::size_t axis) { return components[axis]; }) *
                   ((flags & FLIPPED) != 0 ? -1 : 1);
  for (std::size_t at = 0; at < rows.TANGENTS; ++at) {
    rows.tangents[at].targetSpeed[lane] = Dot(ofB, rows.GetTangent(at, lane));
  }
  if constexpr (!Space::IS_PLANAR) {
    rows.twist.targetSpeed[lane] = twist;
  }
}

template <typename Space>
void ContactSolver<Space>::Prepare(const Solver::Job& job, float subStep, float leastPressure) {
  if (mPlan.size() > mRoom) {
    mRoom = mPlan.size() + mPlan.size() / 2 + LANE_COUNT;
    mRows.reset();
    mRows = std::make_unique_for_overwrite<ContactRows<Space>[]>(mRoom);
  }
  mWork = {mMotions.GetArrays(),
           mPlan.data(),
           mRows.get(),
           Softness::Of(CONTACT_DAMPING_RATIO, STIFFNESS_SHARE, subStep),
           subStep,
           leastPressure,
           job.startsTick};
  Run(ContactPass::PREPARE);

  mMayHit = mResistsRolling = false;
  for (std::size_t number = 0; number < mPlan.size(); ++number) {
    const PlannedBatch<Space>& planned = mPlan[number];
    mMayHit = mMayHit || planned.watched != 0;
    mResistsRolling = mResistsRolling || planned.rolling != 0;
    for (std::uint32_t lanes = planned.sliding; lanes != 0; lanes &= lanes - 1) {
      AimFriction(number, static_cast<std::size_t>(std::countr_zero(lanes)), job.surfaces);
    }
  }
}

template <typename Space>
void ContactSolver<Space>::Finish(Solver::Outcome& outcome) const {
  RunAtOnce(ContactPass::FINISH);
  for (const PlannedBatch<Space>& planned : mPlan) {
    mGraph.ListPairs(*planned.batch, planned.changed, outcome.changed);
    if (planned.fixed || mStages[planned.stage].shared) {
      mGraph.ListPairs(*planned.batch, planned.squeezed, outcome.squeezed);
    }
  }
}

template class ContactSolver<Planar>;
template class ContactSolver<Spatial>;

}  // namespace DaliDynamics::Internal

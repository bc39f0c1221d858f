#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/stiffness.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A point's spring constant is its effective mass times the stiffness.
template <typename Space>
float SumMasses(const PlannedBatch<Space>& planned, const ContactRows<Space>& rows, std::size_t lane) {
  float mass = 0;
  for (const auto& point : std::span(rows.points).first(planned.points)) {
    mass += point.row.mass[lane];
  }
  return mass;
}

}  // namespace

// The stiffness may only quadruple in a step, so that the brief force of a knock does not raise the tier far.
template <typename Space>
void StiffnessGauge<Space>::NotePressure(const PlannedBatch<Space>& planned, const ContactRows<Space>& rows,
                                         std::size_t lane) {
  float force = 0;
  for (const auto& point : std::span(planned.batch->points).first(planned.points)) {
    force += point.force[lane];
  }
  AwakeBody& body = mMotions[rows.slotB[lane]];
  const Island& island = mIslands.Of(body);
  const float needed = force / (SumMasses(planned, rows, lane) * DEEPEST_SAG);
  const float next = std::max(4 * island.stiffness, mIslands.GetStiffness(0));
  body.stiffness = std::max(body.stiffness, std::min({needed, next, mIslands.GetStiffness(GetAffordableTier(island))}));
}

template <typename Space>
void StiffnessGauge<Space>::AddStorey(std::uint32_t batch, std::uint32_t lane) {
  const ContactRows<Space>& rows = mRows[batch];
  const Slot a = rows.slotA[lane];
  const Slot b = rows.slotB[lane];
  const auto& pull = mMotions.accelerations[b];
  const float along = FromBullet(pull.GetLinear()).Dot(ReadLane(rows.normal, lane));
  if (2 * along * along > pull.GetLinearSquared() && mMotions[a].dynamic) {
    mStoreys.push_back({along < 0 ? b : a, along < 0 ? a : b, batch, lane});
  }
}

template <typename Space>
void StiffnessGauge<Space>::DropBracedStoreys() {
  mStandings.assign(mMotions.GetEndSlot(), 0);
  for (const Storey& storey : mStoreys) {
    mStandings[storey.upper] = mStandings[storey.lower] = IN_A_STOREY;
  }
  for (std::size_t batch = 0; batch < mPlan.size() && !mPlan[batch].fixed; ++batch) {
    for (std::uint32_t lanes = mPlan[batch].loaded; lanes != 0; lanes &= lanes - 1) {
      std::uint8_t& a = mStandings[mRows[batch].slotA[std::countr_zero(lanes)]];
      std::uint8_t& b = mStandings[mRows[batch].slotB[std::countr_zero(lanes)]];
      const auto braced = static_cast<std::uint8_t>(((a ^ b) & IN_A_STOREY) * BRACED);
      a |= braced;
      b |= braced;
    }
  }
  std::erase_if(mStoreys, [this](const Storey& storey) { return (mStandings[storey.upper] & BRACED) != 0; });
}

template <typename Space>
Slot StiffnessGauge<Space>::FindColumn(Slot slot) {
  Slot top = slot;
  while (mColumns[top].parent != RESTING_SLOT) {
    top = mColumns[top].parent;
  }
  while (slot != top) {
    slot = std::exchange(mColumns[slot].parent, top);
  }
  return top;
}

template <typename Space>
void StiffnessGauge<Space>::AddToColumn(const Storey& storey) {
  const auto [upper, lower, batch, lane] = storey;
  const auto& points = mPlan[batch].batch->points;
  const Vector3 arm = ReadLane(upper == mRows[batch].slotB[lane] ? points[0].onB : points[0].onA, lane);
  float halfWidth = (ReadLane(points[1].onB, lane) - ReadLane(points[0].onB, lane)).Length() / 2;
  if constexpr (!Space::IS_PLANAR) {
    // In 3D the points come in no order, and the first two may be close together.
    for (std::size_t at = 2; at < mPlan[batch].points; ++at) {
      if ((mPlan[batch].batch->flags[lane] & FIRST_POINT << at) != 0) {
        halfWidth = std::max(halfWidth, (ReadLane(points[at].onB, lane) - ReadLane(points[0].onB, lane)).Length() / 2);
      }
    }
    halfWidth = std::min(halfWidth, mMotions[upper].body->geometry->innerRadius);  // it falls over its narrowest side
  }
  const float sinking = 1 / SumMasses(mPlan[batch], mRows[batch], lane);
  Column& column = mColumns[FindColumn(upper)];
  column.weight +=
      std::sqrt(mMotions.accelerations[upper].GetLinearSquared()) / mMotions.GetOwnInverseMass(upper).GetLinear();
  column.height += 2 * std::abs(arm.Dot(ReadLane(mRows[batch].normal, lane)));
  column.sinking += sinking;
  column.rocking += sinking / std::max(halfWidth * halfWidth, 1.0F);
}

// By Dunkerley's bound, a column of equal storeys does not buckle while weight × height × rocking / 6 is less than the
// stiffness.
template <typename Space>
void StiffnessGauge<Space>::WeighColumns(std::vector<Slot>& buckling) {
  for (const Storey& storey : mStoreys) {
    const Slot upper = FindColumn(storey.upper);
    if (const Slot lower = FindColumn(storey.lower); lower != upper) {
      mColumns[upper].parent = lower;
    }
  }
  mStoreyCounts.assign(mIslands.All().size(), 0);
  for (const Storey& storey : mStoreys) {
    AddToColumn(storey);
    ++mStoreyCounts[mMotions[storey.upper].island];
  }
  for (const Storey& storey : mStoreys) {
    const Column& column = mColumns[FindColumn(storey.upper)];
    const double needed = column.weight * std::max(BUCKLING_MARGIN * column.height * column.rocking / 6,
                                                   column.sinking / (2 * VISIBLE_DISTANCE));
    AwakeBody& body = mMotions[storey.upper];
    const bool inHeap = 3 * mStoreyCounts[body.island] < 2 * mIslands.Of(body).count;
    const float most = inHeap ? body.stiffness / KEPT_STIFFNESS : mIslands.GetStiffness(TIER_COUNT);
    body.stiffness = std::max(body.stiffness, static_cast<float>(std::min<double>(needed, most)));
    if (!inHeap && body.tier + 1U < TIER_COUNT && needed > mIslands.GetStiffness(body.tier)) {
      buckling.push_back(storey.upper);
    }
  }
  for (const Storey& storey : mStoreys) {
    mColumns[storey.upper] = mColumns[storey.lower] = {};
  }
}

template <typename Space>
void StiffnessGauge<Space>::Measure(std::span<const PlannedBatch<Space>> plan, const ContactRows<Space>* rows,
                                    std::vector<Slot>& buckling) {
  mPlan = plan;
  mRows = rows;
  ClearWithRoom(mStoreys, mMotions.GetEndSlot());
  ClearWithRoom(mStandings, mMotions.GetEndSlot());
  ClearWithRoom(mStoreyCounts, mMotions.GetEndSlot());
  mColumns.resize(mMotions.GetEndSlot());
  for (std::uint32_t batch = 0; batch < plan.size(); ++batch) {
    for (std::uint32_t lanes = plan[batch].pressed; lanes != 0; lanes &= lanes - 1) {
      NotePressure(plan[batch], rows[batch], static_cast<std::size_t>(std::countr_zero(lanes)));
    }
    for (std::uint32_t lanes = plan[batch].stacked; lanes != 0; lanes &= lanes - 1) {
      AddStorey(batch, static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
  }
  if (mStoreys.size() > 1) {
    DropBracedStoreys();
    WeighColumns(buckling);
  }
}

template class StiffnessGauge<Planar>;
template class StiffnessGauge<Spatial>;

}  // namespace DaliDynamics::Internal

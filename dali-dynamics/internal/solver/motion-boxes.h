#pragma once

#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/solver/space-motions.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

// A body has two boxes. The path box is tight, and is computed in each step. The proxy box, which the broadphase sees,
// has a margin, and changes only when the path box no longer fits it.

template <typename Space>
void SpaceMotions<Space>::SetRestingPath(const Body& body) {
  const Geometry& geometry = *body.geometry;
  mPaths[Number(body.index)] =
      Bounds::From(geometry.IsEnclosure() ? Box::FromCE(Zero(), Splat(ENDLESS))
                                          : Grown(geometry.BoundsAt(GetTransform(body)), SPECULATIVE_DISTANCE));
}

template <typename Space>
auto SpaceMotions<Space>::Pad(const Body& body, const Box& region, btVector3 motion) const -> Bounds {
  if (body.geometry->IsEnclosure()) {
    return Bounds::From(Box::FromCE(Zero(), Splat(ENDLESS)));
  }
  motion *= STEPS_AHEAD;
  motion.setMin(Splat(FARTHEST_AHEAD));
  motion.setMax(Splat(-FARTHEST_AHEAD));
  const float slack =
      std::min(Space::IS_PLANAR ? PLANAR_BOX_SLACK : SPATIAL_BOX_SLACK, BOX_SLACK_SHARE * body.geometry->outerRadius);
  return Bounds::From(region).Swept(body.motion == Motion::STATIC ? 0 : slack, Twist::From(motion, Zero()));
}

// A box that is far too large, because its body has slowed down, does not fit either: it would keep idle pairs alive.
template <typename Space>
inline bool SpaceMotions<Space>::FitsBox(BodyIndex body, const Bounds& region, const Twist& motion) const {
  return mBoxes[Number(body)].Fits(region, 4 * PLANAR_BOX_SLACK, motion * (2 * STEPS_AHEAD));
}

template <typename Space>
bool SpaceMotions<Space>::Cover(const Body& body, const Box& region, const btVector3& motion) {
  if (FitsBox(body.index, Bounds::From(region), Twist::From(motion, Zero()))) {
    return false;
  }
  mBoxes[Number(body.index)] = Pad(body, region, motion);
  return true;
}

template <typename Space>
void SpaceMotions<Space>::CoverPath(const Body& body) {
  Box region = mPaths[Number(body.index)].ToBox();
  if (body.FindAhead() != nullptr) {
    Merge(region, body.geometry->BoundsAt(body.GetQueryTransform()), region);
  }
  mBoxes[Number(body.index)] = Pad(body, region, mExpected[SlotOf(body.index)].GetLinear());
}

template <typename Space>
void SpaceMotions<Space>::ListPartedPairs(const Body& body, std::vector<PairIndex>& parted) const {
  const Bounds own = mBoxes[Number(body.index)];
  for (const auto [other, pair] : body.GetEdges()) {
    if (!own.Meets(mBoxes[Number(other)])) {
      parted.push_back(pair);
    }
  }
}

template <typename Space>
bool SpaceMotions<Space>::CoverTakenPath(const Body& body) {
  const Slot slot = SlotOf(body.index);
  const Record& record = mRecords[slot];
  const float margin = record.half[3] + SPECULATIVE_DISTANCE;
  const Twist toBounce = mAwake[slot].bounced ? Twist::From(ToBullet(mAwake[slot].toBounce), Zero()) : Twist();
  Bounds& path = mPaths[Number(body.index)];
  path = Bounds::Around(record.startPlace, record.middle, record.half)
             .Swept(margin, toBounce)
             .With(Bounds::Around(GetPlace(body.index), record.middle, record.half).Swept(margin, {}));
  if (mBoxes[Number(body.index)].Fits(path, UNBOUNDED, {})) {
    return false;
  }
  mBoxes[Number(body.index)] = Pad(body, path.ToBox(), velocities[slot].GetLinear() * mStep);
  return true;
}

// The loop has no branch for each pair, because that would often be mispredicted.
template <typename Space>
void SpaceMotions<Space>::ListNearPairs(std::span<const WatchedPair> pairs, std::vector<PairIndex>& near) const {
  std::size_t count = near.size();
  near.resize(count + pairs.size());
  for (const auto& [a, b, pair] : pairs) {
    near[count] = pair;
    count += PathsMeet(a, b) ? 1 : 0;
  }
  near.resize(count);
}

template <typename Space>
float SpaceMotions<Space>::GetExpectedTravel(BodyIndex a, BodyIndex b) const {
  const Twist& one = mExpected[SlotOf(a)];
  const Twist& two = mExpected[SlotOf(b)];
  return std::sqrt((two - one).GetLinearSquared()) + one.GetSpare() + two.GetSpare();
}

template <typename Space>
float SpaceMotions<Space>::GetTravel(BodyIndex a, BodyIndex b) const {
  const auto rimTravel = [this](Slot slot) {
    return std::min(moved[slot].GetAngle(), 2.0F) * inverseMasses[slot].GetSpinRadius();
  };
  const Slot one = SlotOf(a);
  const Slot two = SlotOf(b);
  return std::sqrt((moved[two] - moved[one]).GetLinearSquared()) + rimTravel(one) + rimTravel(two);
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/collision/collide.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

bool SweepsInto(const Geometry& a, const btTransform& poseA, const Geometry& b, const btTransform& poseB,
                const btVector3& motion, Manifold& manifold) {
  bool hit = false;
  ForEachPartPair(a, poseA, b, poseB, motion, TOUCH_SEPARATION, [&](std::uint32_t partA, std::uint32_t partB) {
    hit = hit || Sweep({a.parts[partA], poseA, b.parts[partB], poseB}, motion, {}, manifold).value_or(0) > 0;
  });
  return hit;
}

float MeasureSeparationAt(const Geometry& a, const btTransform& poseA, const Geometry& b, const btTransform& poseB,
                          float distance, float search, Manifold& nearest) {
  float separation = a.IsOnePart() && b.IsOnePart() ? UNBOUNDED : search;
  Manifold manifold;
  ForEachPartPair(a, poseA, b, poseB, Zero(), search, [&](std::uint32_t partA, std::uint32_t partB) {
    Collide({a.parts[partA], poseA, b.parts[partB], poseB}, distance, manifold);
    if (manifold.separation < separation) {
      separation = manifold.separation;
      nearest = manifold;
    }
  });
  return separation;
}

// Follows both through the step with their turns, each time by as much as their separation allows.
bool TurnsInto(const Body& a, const Body& b, float motion, Manifold& manifold) {
  const auto poseAt = [](const Body& body, float fraction) {
    return btTransform(ToBullet(Quaternion::Slerp(body.startOrientation, body.orientation, fraction)),
                       body.startCentre + body.GetDisplacement() * fraction);
  };
  const auto rimWay = [](const Body& body) {
    return (body.orientation * body.startOrientation.Inverse()).ToRotationVector().Length() * body.geometry->spinRadius;
  };
  const float way = motion + rimWay(a) + rimWay(b);
  const float shortest = std::max(PARTING_SEPARATION, way / MOST_TURNING_STEPS);
  for (float gone = shortest; gone < way;) {
    const float separation = MeasureSeparationAt(*a.geometry, poseAt(a, gone / way), *b.geometry, poseAt(b, gone / way),
                                                 TOUCH_SEPARATION, way / 4, manifold);
    if (separation <= TOUCH_SEPARATION) {
      return true;
    }
    gone += std::max(separation, shortest);
  }
  return false;
}

}  // namespace

float FindManifolds(const Body& bodyA, const Body& bodyB, Manifold& scratch, std::vector<Manifold>& found) {
  const Geometry& a = *bodyA.geometry;
  const Geometry& b = *bodyB.geometry;
  const btVector3 motion = bodyB.expectedMotion - bodyA.expectedMotion;
  const float turning = bodyA.rotationTravel + bodyB.rotationTravel;
  const float speculativeDistance = SPECULATIVE_DISTANCE + turning + motion.length();
  const bool seesAll = (a.IsOnePart() && b.IsOnePart()) || a.IsEnclosure() || b.IsEnclosure();
  float separation = seesAll ? UNBOUNDED : SPECULATIVE_DISTANCE + SEARCH_SLACK;
  found.clear();
  const auto collide = [&](std::uint32_t partA, std::uint32_t partB) {
    const PartPair parts(a.parts[partA], bodyA.transform, b.parts[partB], bodyB.transform);
    Collide(parts, speculativeDistance, scratch);
    separation = std::min(separation, scratch.separation);
    if (scratch.count > 0 &&
        (scratch.separation <= SPECULATIVE_DISTANCE || LookAhead(parts, motion, turning, scratch))) {
      Manifold& kept = found.emplace_back(scratch);
      kept.partA = partA;
      kept.partB = partB;
    }
  };
  ForEachPartPair(a, bodyA.transform, b, bodyB.transform, motion, SPECULATIVE_DISTANCE + turning + SEARCH_SLACK,
                  collide);
  return separation;
}

float MeasureSeparation(const Body& a, const Body& b, float distance, Manifold& nearest) {
  return MeasureSeparationAt(*a.geometry, a.transform, *b.geometry, b.transform, distance, distance + SEARCH_SLACK,
                             nearest);
}

bool MetOnTheWay(const Body& a, const Body& b, Manifold& manifold) {
  const btVector3 motion = b.GetDisplacement() - a.GetDisplacement();
  if (a.rotationTravel + b.rotationTravel > SPECULATIVE_DISTANCE && TurnsInto(a, b, motion.length(), manifold)) {
    return true;
  }
  const btVector3 bend = b.bounced == a.bounced ? motion / 2 : ToBullet(b.bounced ? b.toBounce : -a.toBounce);
  if (bend.length() + motion.distance(bend) <= PARTING_SEPARATION) {
    return false;
  }
  const btTransform startA = a.GetStartTransform();
  const btTransform startB = b.GetStartTransform();
  return SweepsInto(*a.geometry, startA, *b.geometry, startB, bend, manifold) ||
         SweepsInto(*a.geometry, startA, *b.geometry, Moved(startB, bend), motion - bend, manifold);
}

}  // namespace DaliDynamics::Internal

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

float FindManifoldsAt(const Body& bodyA, const btTransform& poseA, const Body& bodyB, const btTransform& poseB,
                      Manifold& scratch, std::vector<Manifold>& found) {
  const Geometry& a = *bodyA.geometry;
  const Geometry& b = *bodyB.geometry;
  const btVector3 motion = bodyB.expectedMotion - bodyA.expectedMotion;
  const float turning = bodyA.rotationTravel + bodyB.rotationTravel;
  const float speculativeDistance = SPECULATIVE_DISTANCE + turning + motion.length();
  const bool seesAll = (a.IsOnePart() && b.IsOnePart()) || a.IsEnclosure() || b.IsEnclosure();
  float separation = seesAll ? UNBOUNDED : SPECULATIVE_DISTANCE + SEARCH_SLACK;
  found.clear();
  const auto collide = [&](std::uint32_t partA, std::uint32_t partB) {
    const PartPair parts(a.parts[partA], poseA, b.parts[partB], poseB);
    Collide(parts, speculativeDistance, scratch);
    separation = std::min(separation, scratch.separation);
    if (scratch.count > 0 &&
        (scratch.separation <= SPECULATIVE_DISTANCE || LookAhead(parts, motion, turning, scratch))) {
      Manifold& kept = found.emplace_back(scratch);
      kept.partA = partA;
      kept.partB = partB;
    }
  };
  ForEachPartPair(a, poseA, b, poseB, motion, SPECULATIVE_DISTANCE + turning + SEARCH_SLACK, collide);
  return separation;
}

// The turn that changes a body's outline in that time: none for a ball.
Vector3 GetTurn(const Body& body, float seconds) {
  return body.rotationTravel > 0 ? body.GetAngularVelocity() * seconds : Vector3::ZERO;
}

btTransform GetPoseAhead(const Body& body, const btVector3& moved, const Vector3& turn) {
  return btTransform(
      turn == Vector3::ZERO ? body.transform.getBasis() : GetBasis(Turned(body.orientation, turn), body.planar),
      body.transform.getOrigin() + moved);
}

}  // namespace

float FindManifolds(const Body& a, const Body& b, Manifold& scratch, std::vector<Manifold>& found) {
  return FindManifoldsAt(a, a.transform, b, b.transform, scratch, found);
}

float FindMidwayManifolds(const Body& a, const Body& b, float step, Manifold& scratch, std::vector<Manifold>& found) {
  const float way = a.velocity.distance(b.velocity) * step + a.rotationTravel + b.rotationTravel;
  const float share = std::min(0.5F, FARTHEST_LEAD / std::max(way, FARTHEST_LEAD));
  const Vector3 turnA = GetTurn(a, share * step);
  const Vector3 turnB = GetTurn(b, share * step);
  const btTransform poseA = GetPoseAhead(a, Zero(), turnA);
  const btTransform poseB = GetPoseAhead(b, (b.velocity - a.velocity) * (share * step), turnB);
  const Vector3 moved = FromBullet(poseB.getOrigin() - b.transform.getOrigin());  // as rounding has left it
  const float midway = FindManifoldsAt(a, poseA, b, poseB, scratch, found);
  float separation = found.empty() ? midway - share * way : UNBOUNDED;
  for (Manifold& manifold : found) {
    const float nearest = manifold.GetNearestSeparation();
    for (ContactPoint& point : manifold.Points()) {
      point.separation -= manifold.normal.Dot(moved + turnB.Cross(point.onB) - turnA.Cross(point.onA));
    }
    manifold.separation += manifold.GetNearestSeparation() - nearest;
    separation = std::min(separation, manifold.separation);
  }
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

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

// A body's translation and rotation over the step that has just been solved.
struct Way {
  explicit Way(const Body& source)
      : geometry(*source.geometry),
        awake(source.GetAwake()),
        path(source.motions->GetTakenPath(source)),
        end(source.GetOrientation()) {}

  btTransform GetPoseAt(float fraction) const {
    return btTransform(ToBullet(Quaternion::Slerp(path.start.orientation, end, fraction)),
                       ToBullet(path.start.centre) + path.displacement * fraction);
  }

  float GetRimTravel() const {
    const bool turns = geometry.spinRadius > 0 && end != path.start.orientation;
    return turns ? (end * path.start.orientation.Inverse()).ToRotationVector().Length() * geometry.spinRadius : 0;
  }

  const Geometry& geometry;
  const AwakeBody& awake;
  TakenPath path;
  Quaternion end;
};

// Whether two rotating bodies touch during the step, by conservative advancement: each iteration advances as far as
// their separation allows.
bool TouchesWhileRotating(const Way& a, const Way& b, float way, Manifold& manifold) {
  const float shortest = std::max(PARTING_SEPARATION, way / MOST_TURNING_STEPS);
  for (float gone = shortest; gone < way;) {
    const float separation = MeasureSeparationAt(a.geometry, a.GetPoseAt(gone / way), b.geometry,
                                                 b.GetPoseAt(gone / way), TOUCH_SEPARATION, way / 4, manifold);
    if (separation <= TOUCH_SEPARATION) {
      return true;
    }
    gone += std::max(separation, shortest);
  }
  return false;
}

// Works with A at the origin, where a float is precise enough to include the remainders of the bodies' positions.
float FindManifoldsAt(const ExpectedPath& pathA, const btMatrix3x3& basisA, const ExpectedPath& pathB,
                      const btTransform& poseB, Manifold& scratch, Manifolds& found) {
  const Geometry& a = *pathA.geometry;
  const Geometry& b = *pathB.geometry;
  const btTransform poseA(basisA, Zero());
  const btVector3 motion = pathB.motion - pathA.motion;
  const float turning = pathA.rotationTravel + pathB.rotationTravel;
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

btVector3 GetWayBetween(const ExpectedPath& a, const ExpectedPath& b) {
  return (b.transform.getOrigin() - a.transform.getOrigin()) + (b.remainder - a.remainder);
}

btMatrix3x3 GetBasisAhead(const ExpectedPath& path, const Vector3& turn) {
  return turn == Vector3::ZERO ? path.transform.getBasis() : ToBullet(GetTurn(turn)) * path.transform.getBasis();
}

}  // namespace

float FindManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found) {
  return FindManifoldsAt(a, a.transform.getBasis(), b, btTransform(b.transform.getBasis(), GetWayBetween(a, b)),
                         scratch, found);
}

float FindMidwayManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found) {
  const float way = a.motion.distance(b.motion) + a.rotationTravel + b.rotationTravel;
  const float share = std::min(0.5F, SPECULATIVE_DISTANCE / std::max(way, SPECULATIVE_DISTANCE));
  const Vector3 turnA = FromBullet(a.turn * share);
  const Vector3 turnB = FromBullet(b.turn * share);
  const btVector3 between = GetWayBetween(a, b);
  const btTransform poseB(GetBasisAhead(b, turnB), between + (b.motion - a.motion) * share);
  const Vector3 moved = FromBullet(poseB.getOrigin() - between);  // the shift after rounding
  const float midway = FindManifoldsAt(a, GetBasisAhead(a, turnA), b, poseB, scratch, found);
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
  return MeasureSeparationAt(*a.geometry, a.GetTransform(), *b.geometry, b.GetTransform(), distance,
                             distance + SEARCH_SLACK, nearest);
}

bool Contains(const Body& body, const Geometry& dot, const btVector3& place) {
  Manifold nearest;
  return MeasureSeparationAt(*body.geometry, body.GetTransform(), dot, btTransform(btMatrix3x3::getIdentity(), place),
                             0, TOUCH_SEPARATION, nearest) <= 0;
}

bool MetOnTheWay(const Body& a, const Body& b, Manifold& manifold) {
  const Way one(a);
  const Way two(b);
  const btVector3 motion = two.path.displacement - one.path.displacement;
  if (const float rims = one.GetRimTravel() + two.GetRimTravel();
      rims > SPECULATIVE_DISTANCE && TouchesWhileRotating(one, two, motion.length() + rims, manifold)) {
    return true;
  }
  btVector3 bend = motion / 2;
  if (one.awake.bounced != two.awake.bounced) {
    bend = ToBullet(two.awake.bounced ? two.awake.toBounce : -one.awake.toBounce);
  }
  if (bend.length() + motion.distance(bend) <= PARTING_SEPARATION) {
    return false;
  }
  const btTransform startA = one.path.GetStartTransform();
  const btTransform startB = two.path.GetStartTransform();
  return SweepsInto(*a.geometry, startA, *b.geometry, startB, bend, manifold) ||
         SweepsInto(*a.geometry, startA, *b.geometry, Moved(startB, bend), motion - bend, manifold);
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/continuous-collision.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/collision/collide.h>

namespace DaliDynamics::Internal {
namespace {

bool HasManifold(const Pair& pair, std::uint32_t partA, std::uint32_t partB) {
  return std::ranges::any_of(pair.manifolds.All(), [&](const Manifold& manifold) {
    return manifold.partA == partA && manifold.partB == partB;
  });
}

}  // namespace

ContinuousCollision::ContinuousCollision(const WorldSettings& settings, BodyStore& bodies, PairCache& pairs,
                                         Broadphase& broadphase)
    : mBodies(bodies), mPairs(pairs), mBroadphase(broadphase) {
  mCore.kind = settings.planar ? Convex::POLYGON : Convex::ROUND;
  mCore.corners.resize(1);
}

void ContinuousCollision::Run(Findings& findings, float step) {
  for (const BodyIndex index : findings.uncovered) {
    if (Body& body = mBodies[index]; body.IsDynamic()) {
      body.course = std::max(body.course, Course::DEVIATED);
    }
  }
  const PairIndex known = mPairs.CountLive();
  ClearWithRoom(mSwept, mBodies.Awake().size());
  for (Body& body : mBodies.Awake()) {
    if (body.course != Course::AS_EXPECTED) {
      mSwept.push_back(body.index);
      FindPairsOnPath(body, step);
    }
  }
  for (PairIndex pair = known; pair < mPairs.CountLive(); ++pair) {
    if (!mPairs[pair].IsSolid()) {
      findings.notSolid.push_back(pair);
    }
  }
  for (const BodyIndex index : mSwept) {
    Body& body = mBodies[index];
    StopAtFirstObstacle(body);
    if (body.course == Course::SWUNG && body.FindSoft() == nullptr) {
      LiftOutOfFixedBodies(body);
    }
  }
}

void ContinuousCollision::FindPairsOnPath(Body& body, float step) {
  const Box start = Grown(body.geometry->BoundsAt(body.GetStartTransform()), SPECULATIVE_DISTANCE);
  Box path = Grown(body.geometry->BoundsAt(body.transform), SPECULATIVE_DISTANCE);
  Merge(path, body.bounced ? Swept(start, ToBullet(body.toBounce)) : start, path);
  if (Broadphase::Cover(body, path, body.velocity * step)) {
    mBroadphase.MoveAndFindPairs(body.index);
  }
}

// Contacts follow a turning body's points along straight lines, so its corners may have swung into something.
void ContinuousCollision::LiftOutOfFixedBodies(Body& body) {
  Manifold nearest;
  for (const auto [index, place] : mBodies.EdgesOf(body.index)) {
    const Body& other = mBodies[index];
    const Pair& pair = mPairs[place];
    if (other.IsDynamic() || !pair.IsSolid() || pair.passing || pair.initialPenetration > 0 || pair.IsAimed()) {
      continue;
    }
    for (int pass = 0; pass < SQUEEZE_PASSES; ++pass) {
      const float separation = MeasureSeparation(mBodies[pair.a], mBodies[pair.b], 0, nearest);
      const Vector3 outward = body.index == pair.b ? nearest.normal : -nearest.normal;
      if (separation > -PARTING_SEPARATION || !AreSolidAlong(other, body, outward)) {
        break;
      }
      Rewind(body, ToBullet(outward) * -separation);
    }
  }
}

// It gives back the speed that it gained on the way that it did not go.
void ContinuousCollision::Rewind(Body& body, const btVector3& way) {
  Shift(body, way, mBodies, mPairs);
  const float before = body.velocity.length2();
  const float squared = before + 2 * body.acceleration.dot(way);
  if (body.ballistic && squared > 0 && before > squared / 2) {
    body.velocity *= std::sqrt(squared / before);
  }
}

// The fraction of its motion that keeps the middle of each of its parts out of the other, however it turned.
float ContinuousCollision::SweepCore(const Body& body, const Body& other) {
  const Geometry& own = *body.geometry;
  const btTransform& pose = other.transform;
  const btTransform start = body.GetStartTransform();
  mCore.radius = std::max(own.innerRadius / 2, PARTING_SEPARATION);
  float earliest = 1;
  Manifold manifold;
  for (std::size_t part = 0; part < own.parts.size(); ++part) {
    const btVector3 middle =
        own.IsOnePart() && own.FindBulletShape() == nullptr ? Zero() : own.parts[part].bounds.Center();
    const btTransform from(btMatrix3x3::getIdentity(), start * middle + other.GetDisplacement());
    const btVector3 motion = body.transform * middle - from.getOrigin();
    const Box ball = Box::FromCR(pose.invXform(from.getOrigin()) * body.GetLinearFactor(), mCore.radius);
    other.geometry->ForEachPart(Swept(ball, motion * pose.getBasis()), [&](std::uint32_t theirs) {
      const auto fraction =
          Sweep({other.geometry->parts[theirs], pose, mCore, from}, motion, {0, IMPACT_TOLERANCE}, manifold);
      if (fraction && motion.dot(ToBullet(manifold.normal)) < -mCore.radius / 2 &&
          AreSolidAlong(other, body, manifold.normal)) {
        earliest = std::min(earliest, *fraction);
      }
    });
  }
  return earliest;
}

bool ContinuousCollision::MustSweep(const Body& body, const Body& other, const Pair& pair) const {
  // One that is on its way out of the other passes its inner faces.
  if (pair.IsAimed()) {
    return false;
  }
  if (!pair.IsSolid() || pair.passing || other.IsLost() || body.travel + other.travel < pair.validUntil) {
    return false;
  }
  // Soft contacts are found with room to spare, which only a bounce uses up.
  if (pair.kind == PairKind::SOFT && (!body.bounced || body.FindSoft() != nullptr)) {
    return false;
  }
  if (!other.IsDynamic()) {
    return true;
  }
  // Dynamic bodies that overlap a little sort themselves out, and stopping one link of a chain at another would tear
  // it.
  const bool far = body.bounced || body.course == Course::SWUNG ||
                   body.GetDisplacement().distance(body.expectedMotion) > body.geometry->innerRadius / 2 ||
                   (pair.algorithm == Algorithm::BULLETS && !pair.IsTouching());
  return far && (body.jointCount == 0 || other.jointCount == 0);
}

// It keeps its velocity, so that the next step sees the hit at its full speed.
void ContinuousCollision::StopAtFirstObstacle(Body& body) {
  const btVector3 motion = body.GetDisplacement();
  const Geometry& own = *body.geometry;
  const bool isFar = motion.length() > own.innerRadius / 4 && body.FindSoft() == nullptr;
  float earliest = 1;
  Manifold manifold;
  for (const ContactEdge& edge : mBodies.EdgesOf(body.index)) {
    const Body& other = mBodies[edge.other];
    const Pair& pair = mPairs[edge.pair];
    if (!MustSweep(body, other, pair)) {
      continue;
    }
    if (isFar && (body.course == Course::SWUNG || !other.IsDynamic())) {
      earliest = std::min(earliest, SweepCore(body, other));
    }
    // As the other saw it, so that bodies which fly together do not stop each other.
    const btTransform start = Moved(body.GetStartTransform(), other.GetDisplacement());
    const btVector3 way = motion - other.GetDisplacement();
    ForEachPartPair(
        *other.geometry, other.transform, own, start, way, 0, [&](std::uint32_t theirs, std::uint32_t ours) {
          const bool solved = body.index == pair.b ? HasManifold(pair, theirs, ours) : HasManifold(pair, ours, theirs);
          if (solved && !other.IsSleeping()) {
            return;
          }
          const auto fraction = Sweep({other.geometry->parts[theirs], other.transform, own.parts[ours], start}, way,
                                      {-PARTING_SEPARATION / 2, IMPACT_TOLERANCE}, manifold);
          if (fraction.value_or(0) > 0 && AreSolidAlong(other, body, manifold.normal)) {
            earliest = std::min(earliest, *fraction);
          }
        });
  }
  if (earliest < 1) {
    Rewind(body, motion * (earliest - 1));
  }
}

}  // namespace DaliDynamics::Internal

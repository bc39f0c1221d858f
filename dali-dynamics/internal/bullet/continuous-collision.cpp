#include <dali-dynamics/internal/bullet/continuous-collision.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {

ContinuousCollision::ContinuousCollision(const WorldSettings& settings, const Clock& clock, BodyStore& bodies,
                                         PairStore& pairs, Broadphase& broadphase)
    : mClock(clock), mBodies(bodies), mPairs(pairs), mBroadphase(broadphase) {
  mCore.kind = settings.planar ? Convex::POLYGON : Convex::ROUND;
  mCore.corners.resize(1);
}

void ContinuousCollision::Run(std::span<const BodyIndex> uncovered) {
  Motions& motions = mBodies.motions;
  for (const BodyIndex index : uncovered) {
    if (AwakeBody& body = motions.Of(index); body.dynamic) {
      body.course = std::max(body.course, Course::UNCOVERED);
    }
  }
  ClearWithRoom(mSwept, mBodies.CountAwake());
  for (const AwakeBody& body : motions.Awake()) {
    if (body.course != Course::AS_EXPECTED) {
      mSwept.push_back(body.index);
      mBroadphase.CoverTakenPath(*body.body);
    }
  }
  for (const BodyIndex index : mSwept) {
    const Body& body = mBodies[index];
    StopAtFirstObstacle(body);
    if (motions.Of(index).course == Course::SWUNG && body.FindSoft() == nullptr) {
      LiftOutOfFixedBodies(body);
    }
  }
}

// Contacts assume that a rotating body's points move in straight lines, so its corners may have swung into a static or
// kinematic body.
void ContinuousCollision::LiftOutOfFixedBodies(const Body& body) {
  boost::container::small_vector<std::pair<std::uint32_t, PairIndex>, 8> fixed;
  for (const auto [other, index] : body.GetEdges()) {
    if (!mBodies.motions.Of(other).dynamic && !mBodies[other].IsDynamic() &&
        mBodies.motions.PathsMeet(body.index, other)) {
      fixed.emplace_back(mBodies[other].serial, index);
    }
  }
  Sort(fixed);
  Manifold nearest;
  for (const auto& [serial, index] : fixed) {
    const Pair& pair = mPairs[index];
    for (int pass = 0; pass < DEPENETRATION_PASSES && pair.IsSolid() && !pair.passing && !pair.penetrating; ++pass) {
      const float separation = MeasureSeparation(mBodies[pair.a], mBodies[pair.b], 0, nearest);
      const Vector3 outward = body.index == pair.b ? nearest.normal : -nearest.normal;
      if (separation > -PARTING_SEPARATION || !AreSolidAlong(mBodies[pair.Other(body.index)], body, outward)) {
        break;
      }
      Rewind(body, ToBullet(outward) * -separation);
    }
  }
}

// Moves the body by `way`, and removes the speed that it gained in free flight over the distance that is undone.
void ContinuousCollision::Rewind(const Body& body, const btVector3& way) {
  Shift(body, {way, Zero()}, mPairs);
  const auto [linear, angular] = body.GetVelocity();
  const float before = linear.length2();
  const float squared = before + 2 * mBodies.motions.GetTakenPath(body).flight.dot(way);
  if (squared > 0 && before > squared / 2) {
    mBodies.motions.SetVelocity(mBodies.motions.SlotOf(body.index), {linear * std::sqrt(squared / before), angular});
  }
}

// Returns the fraction of the swept body's motion that keeps the middle of each of its parts out of `other`, however
// the swept body rotated.
float ContinuousCollision::SweepCore(const SweptBody& swept, const Body& other, const btVector3& wayOfOther) {
  const Body& body = swept.body;
  const Geometry& own = *body.geometry;
  const btTransform pose = other.GetTransform();
  const btTransform start = swept.path.GetStartTransform();
  const btTransform end = body.GetTransform();
  mCore.radius = std::max(own.innerRadius / 2, PARTING_SEPARATION);
  float earliest = 1;
  Manifold manifold;
  for (std::size_t part = 0; part < own.parts.size(); ++part) {
    const btVector3 middle =
        own.IsOnePart() && own.FindBulletShape() == nullptr ? Zero() : own.parts[part].bounds.Center();
    const btTransform from(btMatrix3x3::getIdentity(), start * middle + wayOfOther);
    const btVector3 motion = end * middle - from.getOrigin();
    const Box ball = Box::FromCR(pose.invXform(from.getOrigin()) * body.GetLinearFactor(), mCore.radius);
    other.geometry->ForEachPart(Swept(ball, motion * pose.getBasis()), [&](std::uint32_t theirs) {
      const auto fraction =
          Sweep({other.geometry->parts[theirs], pose, mCore, from}, motion, {0, UNSEEN_DISTANCE}, manifold);
      if (fraction && motion.dot(ToBullet(manifold.normal)) < -mCore.radius / 2 &&
          AreSolidAlong(other, body, manifold.normal)) {
        earliest = std::min(earliest, *fraction);
      }
    });
  }
  return earliest;
}

// Returns the fraction of the swept body's motion at which it first hits `other`, considering only the pairs of parts
// that had no contact. The sweep uses the motion relative to `other`, so that bodies which fly together do not stop
// each other.
float ContinuousCollision::SweepParts(const SweptBody& swept, const Body& other, const Pair& pair,
                                      const btVector3& wayOfOther) const {
  const Geometry& own = *swept.body.geometry;
  const Manifolds solved = pair.linked ? mPairs.ReadContacts(pair) : Manifolds();
  const btTransform pose = other.GetTransform();
  const btTransform start = Moved(swept.path.GetStartTransform(), wayOfOther);
  const btVector3 way = swept.path.displacement - wayOfOther;
  float earliest = 1;
  Manifold manifold;
  ForEachPartPair(*other.geometry, pose, own, start, way, 0, [&](std::uint32_t theirs, std::uint32_t ours) {
    const auto parts = swept.body.index == pair.b ? std::pair(theirs, ours) : std::pair(ours, theirs);
    if (std::ranges::any_of(solved, [&](const Manifold& each) { return std::pair(each.partA, each.partB) == parts; })) {
      return;
    }
    const auto fraction = Sweep({other.geometry->parts[theirs], pose, own.parts[ours], start}, way,
                                {-PARTING_SEPARATION / 2, UNSEEN_DISTANCE}, manifold);
    if (fraction.value_or(0) > 0 && AreSolidAlong(other, swept.body, manifold.normal)) {
      earliest = std::min(earliest, *fraction);
    }
  });
  return earliest;
}

bool ContinuousCollision::MustSweep(const SweptBody& swept, const ContactEdge& edge) const {
  const Motions& motions = mBodies.motions;
  // A small overlap between dynamic bodies is left to the solver.
  const bool mindsLooseBodies = swept.far || swept.awake.course == Course::UNCOVERED;
  if ((!mindsLooseBodies && motions[motions.SlotOf(edge.other)].dynamic) ||
      !motions.PathsMeet(swept.body.index, edge.other)) {
    return false;
  }
  // A body that is being led out of the other (`aimed`) must be able to pass the other's inner faces.
  const Pair& pair = mPairs[edge.pair];
  if (!pair.IsSolid() || pair.passing || pair.aimed ||
      (!pair.HasContacts() && pair.GetClearance(mClock.step) > motions.GetTravel(pair.a, pair.b))) {
    return false;
  }
  // The contacts of soft bodies are found with a wide margin, which only a bounce can exceed.
  const Body& other = mBodies[edge.other];
  if (other.IsLost() || (pair.kind == PairKind::SOFT && (!swept.awake.bounced || swept.body.FindSoft() != nullptr))) {
    return false;
  }
  // Stopping one link of a chain at another would tear it.
  return !other.IsDynamic() || ((swept.far || (pair.algorithm == Algorithm::BULLETS && !pair.IsTouching())) &&
                                (!swept.body.IsJointed() || !other.IsJointed()));
}

// The body keeps its velocity, apart from the correction in Rewind(), so that the next step sees the hit at full speed.
void ContinuousCollision::StopAtFirstObstacle(const Body& body) {
  const Motions& motions = mBodies.motions;
  const Geometry& own = *body.geometry;
  SweptBody swept{body, body.GetAwake(), motions.GetTakenPath(body), true};
  const btVector3& motion = swept.path.displacement;
  const bool swung = swept.awake.course == Course::SWUNG;
  swept.far =
      swept.awake.bounced || swung || motion.distance(motions.GetExpectedPath(body).motion) > own.innerRadius / 2;
  const bool leavesItsPlace = motion.length() > own.innerRadius / 4 && body.FindSoft() == nullptr;
  float earliest = 1;
  for (const ContactEdge& edge : body.GetEdges()) {
    if (!MustSweep(swept, edge)) {
      continue;
    }
    const Body& other = mBodies[edge.other];
    const Pair& pair = mPairs[edge.pair];
    const bool sweepsCore = leavesItsPlace && (swung || !other.IsDynamic());
    const bool covered = pair.IsSolved() && pair.algorithm == Algorithm::OURS && own.IsOnePart() &&
                         other.geometry->IsOnePart() && mPairs.graph.HasPoints(pair.contacts);
    if (covered && !sweepsCore) {
      continue;
    }
    const btVector3 wayOfOther = motions.GetTakenPath(other).displacement;
    if (sweepsCore) {
      earliest = std::min(earliest, SweepCore(swept, other, wayOfOther));
    }
    if (!covered) {
      earliest = std::min(earliest, SweepParts(swept, other, pair, wayOfOther));
    }
  }
  if (earliest < 1) {
    Rewind(body, motion * (earliest - 1));
  }
}

}  // namespace DaliDynamics::Internal

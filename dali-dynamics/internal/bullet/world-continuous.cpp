#include <dali-dynamics/internal/bullet/world.h>

// Contacts are found along the path that a body is expected to take. This file deals with those that took another.
namespace DaliDynamics::Internal {
namespace {

constexpr float DEEPEST_SQUEEZE = 1;  // px into a static body
constexpr int SQUEEZE_PASSES = 4;

bool WasSolved(const Pair& pair, std::uint32_t partA, std::uint32_t partB) {
  const auto manifolds = pair.manifolds.All();
  return !pair.a->IsSleeping() && !pair.b->IsSleeping() &&
         std::any_of(manifolds.begin(), manifolds.end(),
                     [&](const Manifold& manifold) { return manifold.partA == partA && manifold.partB == partB; });
}

// None, unless the body is wider than the boundary: then as much beyond one wall as beyond the opposite one.
float FindBestSeparation(const Pair& pair, const Manifold& wall) {
  float best = 0;
  for (const Manifold& opposite : pair.manifolds.All()) {
    best =
        opposite.normal.Dot(wall.normal) < -0.99F ? std::min(best, (opposite.separation + wall.separation) / 2) : best;
  }
  return best;
}

}  // namespace

// Soft contacts give way under enough force. Static bodies must not, and a boundary also takes in what lies beyond it.
void World::KeepOutOfFixedBodies() {
  bool shifted = true;
  for (int pass = 0; pass < SQUEEZE_PASSES && std::exchange(shifted, false); ++pass) {
    for (std::size_t i = 0; i < mFixedContacts.size(); ++i) {
      const Pair& pair = *mFixedContacts[i].pair;
      const Manifold& manifold = *mFixedContacts[i].manifold;
      Body& body = pair.a->IsDynamic() ? *pair.a : *pair.b;
      const Body& fixed = pair.Other(body);
      const float allowed = -std::min(DEEPEST_SQUEEZE, std::max(body.geometry->innerRadius / 2, PARTING_SEPARATION));
      if (manifold.separation >= allowed - TOUCH_SEPARATION || fixed.motion != Motion::STATIC || body.lost) {
        continue;
      }
      const float best = fixed.geometry->IsEnclosure() ? FindBestSeparation(pair, manifold) : -UNBOUNDED;
      const bool outside = mFixedSeparations[i] < best + allowed - 2 * TOUCH_SEPARATION;
      const float excess = (outside ? best : std::min(allowed, mFixedSeparations[i])) - manifold.separation;
      if (excess > TOUCH_SEPARATION) {
        Shift(body, ToBullet(manifold.normal) * (&body == pair.b ? excess : -excess));
        shifted = true;
        body.stillSteps = outside ? 0 : body.stillSteps;

        if (outside) {
          // It was put there, and did not travel.
          body.setInterpolationWorldTransform(body.getWorldTransform());
          NoteDisplaced(body);
        }
      }
    }
  }
}

void World::CatchStrays() {
  for (Body* body : mStrays) {
    const Box start = Grown(body->geometry->BoundsAt(body->GetStartTransform()), SPECULATIVE_DISTANCE);
    Box path = Grown(body->geometry->BoundsAt(body->getWorldTransform()), SPECULATIVE_DISTANCE);
    Merge(path, body->bounced ? Swept(start, body->ToBounce()) : start, path);
    if (broadphase.Cover(*body, path, body->getLinearVelocity() * mStep)) {
      mRefitted.push_back(body);
    }
  }
  for (Body* body : mRefitted) {
    const std::size_t known = body->links.size();
    broadphase.FindPairs(*body);
    for (const Body::Link& link : std::span(body->links.data() + known, body->links.size() - known)) {
      if (!link.pair->solid) {
        mOverlapPairs.push_back(link.pair);
      }
    }
  }
  for (Body* body : mStrays) {
    StopAtFirstObstacle(*body);
    if (body->whirled && body->FindSoft() == nullptr) {
      LiftOutOfFixedBodies(*body);
    }
  }
}

// Contacts follow a turning body's points along straight lines, so its corners may have swung into something.
void World::LiftOutOfFixedBodies(Body& body) {
  Manifold nearest;
  for (const auto [other, pair] : body.links) {
    if (other->IsDynamic() || !pair->solid || pair->passing || pair->givenOverlap > 0) {
      continue;
    }
    for (int pass = 0; pass < SQUEEZE_PASSES; ++pass) {
      const float separation = Narrowphase::MeasureSeparation(*pair, 0, nearest);
      const Vector3 outward = &body == pair->b ? nearest.normal : -nearest.normal;
      if (separation > -PARTING_SEPARATION || !AreSolidAlong(*other, body, outward)) {
        break;
      }
      TakeBack(body, ToBullet(outward) * -separation);
    }
  }
}

// It gives back the speed that it gained on the way that it did not go.
void World::TakeBack(Body& body, const btVector3& way) {
  Shift(body, way);
  const btVector3& velocity = body.getLinearVelocity();
  const float squared = velocity.length2() + 2 * body.Acceleration().dot(way);
  if (body.ballistic && squared > 0 && velocity.length2() > squared / 2) {
    body.setLinearVelocity(velocity * std::sqrt(squared / velocity.length2()));
  }
}

// The fraction of its motion that keeps the middle of each of its parts out of the other, however it turned.
float World::SweepCore(const Body& body, const Body& other) {
  const Geometry& own = *body.geometry;
  const btTransform& pose = other.getWorldTransform();
  mCore.radius = std::max(own.innerRadius / 2, PARTING_SEPARATION);
  float earliest = 1;
  Manifold manifold;
  for (const Convex& part : own.parts) {
    const btVector3 middle = own.parts.size() == 1 ? Zero() : part.bounds.Center();
    const btTransform from(btMatrix3x3::getIdentity(), body.GetStartTransform() * middle + other.GetDisplacement());
    const btVector3 motion = body.getWorldTransform() * middle - from.getOrigin();
    const Box start = Box::FromCR(pose.invXform(from.getOrigin()) * body.getLinearFactor(), mCore.radius);
    const Box path = Swept(start, motion * pose.getBasis());
    other.geometry->ForEachPart(
        [&path](const Box& box) { return Intersect(path, box); },
        [&](std::uint32_t theirs) {
          const auto fraction = Sweep({other.geometry->parts[theirs], pose, mCore, from}, motion, {0, 0.05F}, manifold);
          if (fraction && motion.dot(ToBullet(manifold.normal)) < -mCore.radius / 2 &&
              AreSolidAlong(other, body, manifold.normal)) {
            earliest = std::min(earliest, *fraction);
          }
        });
  }
  return earliest;
}

// It keeps its velocity, so that the next step sees the hit at its full speed.
void World::StopAtFirstObstacle(Body& body) {
  const btVector3 motion = body.GetDisplacement();
  const Geometry& own = *body.geometry;
  // Dynamic bodies that overlap a little sort themselves out.
  const bool mindsDynamic = body.bounced || body.whirled || motion.distance(body.Expected()) > own.innerRadius / 2;
  const bool isFar = motion.length() > own.innerRadius / 4 && body.FindSoft() == nullptr;
  float earliest = 1;
  Manifold manifold;
  for (const Body::Link& link : body.links) {
    const Body& other = *link.other;
    const Pair& pair = *link.pair;
    // Soft contacts are found with room to spare, which only a bounce uses up.
    const bool covered = pair.soft && (!body.bounced || body.FindSoft() != nullptr);
    // Stopping one link of a chain at another would tear the chain.
    const bool minds = !other.IsDynamic() || (mindsDynamic && (body.joints.empty() || other.joints.empty()));
    if (!minds || !pair.solid || covered || pair.passing || other.lost ||
        body.travel + other.travel < pair.validUntil) {
      continue;
    }
    if (isFar && (body.whirled || !other.IsDynamic())) {
      earliest = std::min(earliest, SweepCore(body, other));
    }
    // As the other saw it, so that bodies which fly together do not stop each other.
    const btTransform& pose = other.getWorldTransform();
    const btTransform start = Moved(body.GetStartTransform(), other.GetDisplacement());
    const btVector3 way = motion - other.GetDisplacement();
    ForEachPartPair(*other.geometry, pose, own, start, way, 0, [&](std::uint32_t theirs, std::uint32_t ours) {
      if (&body == pair.b ? WasSolved(pair, theirs, ours) : WasSolved(pair, ours, theirs)) {
        return;
      }
      const auto fraction = Sweep({other.geometry->parts[theirs], pose, own.parts[ours], start}, way,
                                  {-PARTING_SEPARATION / 2, 0.05F}, manifold);
      if (fraction.value_or(0) > 0 && AreSolidAlong(other, body, manifold.normal)) {
        earliest = std::min(earliest, *fraction);
      }
    });
  }
  if (earliest < 1) {
    TakeBack(body, motion * (earliest - 1));
  }
}

}  // namespace DaliDynamics::Internal

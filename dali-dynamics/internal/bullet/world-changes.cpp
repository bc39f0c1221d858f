#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/prefetch.h>

namespace DaliDynamics::Internal {
namespace {

// Bullet's manifolds and algorithms are not used, so its pools for them, 4 MB by default, can be all but empty.
btDefaultCollisionConstructionInfo WithoutPools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1;
  return info;
}

bool Supports(const Pair& pair) { return pair.solid && pair.touching; }

}  // namespace

WorldParts::WorldParts(const WorldSettings& source) : settings(source), configuration(WithoutPools()) {
  pairs.setOverlapFilterCallback(&filter);
}

World::World(const WorldSettings& source, InterruptionListener& listener)
    : WorldParts(source),
      btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration),
      mListener(listener) {
  m_gravity = ToBullet(settings.gravity) / settings.unit;
  mCore.kind = settings.planar ? Convex::POLYGON : Convex::ROUND;
  mCore.corners.resize(1);
  mGround.settings.mass = 0;
  mGround.ApplySettings(settings.planar);
}

void World::Add(Body& body, const Pose& pose) {
  body.ApplySettings(settings.planar);
  body.SetPose(pose);
  body.lost = body.supported = false;
  body.setWorldArrayIndex(m_collisionObjects.size());
  m_collisionObjects.push_back(&body);
  broadphase.Insert(body);
  mDisturbed.Add(body);
  if (body.IsDynamic()) {
    Activate(body);
  }
}

void World::Remove(Body& body) {
  // In a large scene all of these are far from the cache.
  Prefetch(body.leaf.parent);
  Prefetch(&m_collisionObjects[body.getWorldArrayIndex()]);
  for (const auto [other, pair] : body.links) {
    Prefetch(pair);
    Prefetch(other->links.back().pair);
  }
  broadphase.Erase(body);
  WakeNeighbours(body);
  while (!body.links.empty()) {
    Pair& pair = *body.links.back().pair;
    Interrupt(pair);
    pairs.Remove(pair);
  }
  body.awake = false;
  awake.Remove(body);
  sleepChanges.Remove(body);
  mDisturbed.Remove(body);
  // Bullet's own removal searches every body.
  btCollisionObject* last = m_collisionObjects[m_collisionObjects.size() - 1];
  last->setWorldArrayIndex(body.getWorldArrayIndex());
  m_collisionObjects[body.getWorldArrayIndex()] = last;
  m_collisionObjects.pop_back();
  body.setWorldArrayIndex(-1);
  body.clearForces();
  if (body.steering) {
    body.steering->ahead.reset();
  }
}

void World::Place(Body& body, const Pose& pose, std::shared_ptr<const Geometry> geometry) {
  if (geometry->IsEnclosure()) {
    WakeBehindMovedWalls(body, *geometry);
  } else {
    WakeNeighbours(body);
  }
  for (const Body::Link& link : body.links) {
    link.pair->affirmed = link.pair->affirmed && pose == body.GetPose();
    if (link.pair->touching) {
      link.pair->lastTouch = link.pair->GetTouch();
    }
    if (geometry->parts.size() != body.geometry->parts.size()) {
      link.pair->manifolds.Assign({});
    }
  }
  if (body.IsDynamic() && geometry->outerRadius > body.geometry->outerRadius) {
    // Its rim keeps its speed, or a speck that spins would grow into a blade.
    body.setAngularVelocity(body.getAngularVelocity() * (body.geometry->outerRadius / geometry->outerRadius));
  }
  body.geometry = std::move(geometry);
  body.SetPose(pose);
  body.lost = false;
  for (Joint* joint : body.joints) {
    joint->Refresh();
  }
  broadphase.CoverInPlace(body);
  Disturb(body);
}

// A window that grows sideways leaves what rests on its floor asleep.
void World::WakeBehindMovedWalls(const Body& enclosure, const Geometry& next) {
  for (const auto [other, pair] : enclosure.links) {
    for (const Manifold& manifold : pair->manifolds.All()) {
      const Convex& wall = enclosure.geometry->parts[pair->a == other ? manifold.partB : manifold.partA];
      const auto isSame = [&wall](const Convex& candidate) {
        return candidate.half.distance2(wall.half) < 1e-12F &&
               std::abs((candidate.frame.getOrigin() - wall.frame.getOrigin()).dot(wall.half)) < TOUCH_SEPARATION;
      };
      if (pair->soft || std::none_of(next.parts.begin(), next.parts.end(), isSame)) {
        Wake(*other);
      }
    }
  }
}

void World::Reconfigure(Body& body) {
  WakeNeighbours(body);
  const Motion previous = body.motion;
  body.ApplySettings(settings.planar);
  if (body.motion != previous) {
    // A body that was being moved by hand keeps its speed, and so is thrown.
    const auto [linear, angular] = std::pair(body.GetLinearVelocity(), body.GetAngularVelocity());
    PutToSleep(body);
    body.SetVelocity(linear, angular);
    body.lost = false;
    if (body.steering) {
      body.steering->ahead.reset();
    }
  }
  broadphase.Erase(body);
  broadphase.Insert(body);
  Disturb(body);
}

void World::Disturb(Body& body) {
  mDisturbed.Add(body);
  Wake(body);
}

void World::ShowAhead(Body& body, const std::optional<Pose>& pose) {
  if (pose) {
    body.EditSteering().ahead = body.TransformFor(*pose);
    // The step finds the pairs only of a box that it changes itself.
    if (broadphase.CoverInPlace(body)) {
      broadphase.DropDistantPairs(body);
      broadphase.FindPairs(body);
    }
  } else if (body.steering) {
    body.steering->ahead.reset();
  }
}

void World::MoveKinematic(Body& body, const Pose& target) { mKinematicMoves.push_back({&body, target}); }

void World::Activate(Body& body) {
  body.awake = true;
  body.stillSteps = 0;
  awake.Add(body);
  mMostAwake = std::max(mMostAwake, awake.Count());
  for (const Body::Link& link : body.links) {
    pairs.live.Add(*link.pair);
  }
}

void World::Wake(Body& body) {
  if (!body.IsDynamic()) {
    Alert(body);
    return;
  }
  body.stillSteps = 0;
  const auto wakeOne = [this](Body& sleeper) {
    if (sleeper.IsSleeping() && !sleeper.lost) {
      Activate(sleeper);
      sleepChanges.Add(sleeper);
      mWaking.push_back(&sleeper);
    }
  };
  wakeOne(body);
  while (!mWaking.empty()) {
    const Body& woken = *mWaking.back();
    mWaking.pop_back();
    for (const auto [other, pair] : woken.links) {
      if (Supports(*pair)) {
        wakeOne(*other);
      }
    }
    for (const Joint* joint : woken.joints) {
      wakeOne(joint->Other(woken));
    }
  }
}

void World::WakeNeighbours(const Body& body) {
  for (const auto [other, pair] : body.links) {
    if (Supports(*pair) || other->watchful) {
      Wake(*other);
    }
  }
  for (const Joint* joint : body.joints) {
    Wake(joint->Other(body));
  }
}

void World::WakeAll() {
  for (std::size_t index = 0; index < GetBodyCount(); ++index) {
    Wake(GetBody(index));
  }
}

void World::SetGravity(const Vector3& metresPerSecondSquared) {
  if (std::exchange(settings.gravity, metresPerSecondSquared) != metresPerSecondSquared) {
    m_gravity = ToBullet(settings.gravity) / settings.unit;
    WakeAll();
  }
}

void World::SetSleepSuspended(bool suspended) {
  if (!std::exchange(mSleepSuspended, suspended) && suspended) {
    WakeAll();
  }
}

void World::AddJoint(Joint& joint) {
  for (Body* body : {&joint.a, &joint.b}) {
    if (body != &mGround) {
      body->joints.push_back(&joint);
    }
  }
  ++mJointCount;
  ReconfigureJoint(joint);
}

void World::RemoveJoint(Joint& joint) {
  std::erase(joint.a.joints, &joint);
  std::erase(joint.b.joints, &joint);
  brokenJoints.Remove(joint);
  --mJointCount;
  ReconfigureJoint(joint);
}

void World::ReconfigureJoint(Joint& joint) {
  joint.Refresh();
  Wake(joint.a);
  // The filter callback runs only when a pair is made, so the pair must be looked at again.
  Disturb(joint.b);
}

void World::Interrupt(Pair& pair) {
  if (pair.reported) {
    --mContactCount;
    mListener.OnInterrupted(pair);
  }
  pair.reported = pair.touching = pair.touched = false;
  pairs.changed.Remove(pair);
}

void World::RecheckPairs(Body& body) {
  for (std::size_t place = body.links.size(); place-- > 0;) {
    Pair& pair = *body.links[place].pair;
    if (!pairs.Admits(*pair.a, *pair.b)) {
      if (Supports(pair)) {
        Wake(*pair.a);
        Wake(*pair.b);
      }
      Interrupt(pair);
      pairs.Remove(pair);
      continue;
    }
    const bool wasSolid = pair.solid;
    pairs.Refresh(pair);
    Manifold nearest;
    if (pair.touching && !pair.affirmed &&
        Narrowphase::MeasureSeparation(pair, PARTING_SEPARATION, nearest) > PARTING_SEPARATION) {
      pair.manifolds.Assign({});
      Interrupt(pair);
    } else if (pair.touching && pair.solid != wasSolid) {
      Wake(*pair.a);
      Wake(*pair.b);
    }
  }
  broadphase.DropDistantPairs(body);
  broadphase.FindPairs(body);
  NoteDisplaced(body);
  mHasFreshPairs = mHasFreshPairs || !body.links.empty();
  for (const Body::Link& link : body.links) {
    Alert(*link.other);
  }
}

void World::SettleChanges() {
  mDisturbed.Drain([this](Body& body) { RecheckPairs(body); });
}

}  // namespace DaliDynamics::Internal

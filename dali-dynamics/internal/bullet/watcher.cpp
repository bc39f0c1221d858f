#include <dali-dynamics/internal/bullet/guests.h>
#include <dali-dynamics/internal/bullet/watcher.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {

Watcher::Watcher(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const JointStore& joints,
                 Editor& editor, Sleep& sleep, Guests& guests, ChangeLock& changeLock)
    : mSettings(settings),
      mClock(clock),
      mBodies(bodies),
      mJoints(joints),
      mEditor(editor),
      mSleep(sleep),
      mGuests(guests),
      mChangeLock(changeLock) {}

void Watcher::Watch(BodyIndex body) {
  mBodies.WriteBackInFull();
  mBodies.OwnObjectOf(body)->Watch();
  mWatched.Add(body);
}

void Watcher::WatchAll() {
  mBodies.WriteBackInFull();
  mWatchesAll = true;
  ReadAll();
}

void Watcher::Forget(BodyIndex body) {
  mWatched.Remove(body);
  mPutToSleep.Remove(body);
  mHooks.erase(body);
  mFrameForces.erase(body);
}

void Watcher::Refuse(const RefusedSetting& setting) const {
  mChangeLock.listener.RunGuarded([&setting] { Call(setting.setter).Refuse(setting.why); });
}

void Watcher::ReadAll() {
  if (mWatchesAll) {
    mReading.clear();
    for (const Body& body : mBodies.motions.GetBodies()) {
      mReading.push_back(body.index);
    }
  } else {
    mReading.assign(mWatched.Items().begin(), mWatched.Items().end());
  }
  for (const BodyIndex body : mReading) {
    Read(body);
  }
  WakeThoseJointedToAwake();
}

void Watcher::WakeThoseJointedToAwake() {
  mPutToSleep.MoveInto(mReading);
  std::erase_if(mReading, [this](BodyIndex index) {
    return std::ranges::none_of(mBodies[index].GetJoints(),
                                [&](JointIndex joint) { return mBodies.IsAwake(mJoints[joint].Other(index)); });
  });
  mSleep.Rouse(mReading);
}

void Watcher::Read(BodyIndex index) {
  const Body& body = mBodies[index];
  if (body.role == Role::GROUND) {
    return;
  }
  UndoRefusedSettings(body);
  ReadHooks(body);
  if (body.role == Role::GUEST) {
    mGuests.Read(index);
  }
  if (body.IsDynamic()) {
    ReadMotion(index, static_cast<btRigidBody&>(*body.object));
  } else if (body.role != Role::GUEST) {
    if (!(body.object->getWorldTransform() == GetBulletTransform(body))) {
      Refuse({"btRigidBody::setWorldTransform", "a static or kinematic body follows its actor; move that"});
    }
    mBodies.WriteBack(body);
  }
}

void Watcher::UndoRefusedSettings(const Body& body) const {
  if (RigidBody* own = mBodies.OwnObjectOf(body.index).get()) {
    if (const std::optional<RefusedSetting> change = own->UndoChanges()) {
      Refuse(*change);
    }
    btBroadphaseProxy& proxy = *own->getBroadphaseHandle();
    const auto bits = GetProxyBits(body.settings.filter);
    if (std::pair(proxy.m_collisionFilterGroup, proxy.m_collisionFilterMask) != bits) {
      std::tie(proxy.m_collisionFilterGroup, proxy.m_collisionFilterMask) = bits;
      Refuse({"btBroadphaseProxy",
              "an actor's body takes its group and mask from its handle; call "
              "DynamicsBody::SetCollisionGroup or SetCollisionMask"});
    }
  }
  if (const auto unheeded = mSettings.IsTuned() ? FindStockSetting(*body.object, mSettings.planar) : std::nullopt) {
    ClearStockSettings(*body.object, mSettings.planar);
    Refuse(*unheeded);
  }
}

void Watcher::ReadHooks(const Body& body) {
  Hooks now{{}, HasMaterialCallback(body)};
  for (int at = 0; at < body.object->getNumObjectsWithoutCollision(); ++at) {
    now.ignored.push_back(body.object->getObjectWithoutCollision(at));
  }
  const auto known = mHooks.find(body.index);
  if (known != mHooks.end() ? known->second != now : now != Hooks()) {
    mHooks[body.index] = std::move(now);
    mEditor.MarkChanged(body.index);
  }
}

void Watcher::ReadMotion(BodyIndex index, btRigidBody& object) {
  Body& body = mBodies[index];
  const btTransform transform = object.getWorldTransform();
  const Velocity velocity{object.getLinearVelocity(), object.getAngularVelocity()};
  const Velocity wrench{object.getTotalForce(), object.getTotalTorque()};
  const bool moved = !(transform == GetBulletTransform(body));
  const bool pushed = velocity.linear != body.GetVelocity().linear || velocity.angular != body.GetVelocity().angular;
  const bool forced = !wrench.linear.isZero() || !wrench.angular.isZero();
  const bool deactivated = body.IsAwake() && object.getActivationState() == ISLAND_SLEEPING;
  // Detects a call of activate(), which makes a sleeping body active, and resets an awake body's deactivation time to
  // 0.
  const bool activated =
      object.getActivationState() == DISABLE_DEACTIVATION ||
      (body.IsAwake() ? object.getDeactivationTime() == 0 && body.GetAwake().slowSteps > 0 : object.isActive());
  if (!moved && !pushed && !forced && !activated && !deactivated) {
    return;
  }
  object.clearForces();
  if (moved || (body.IsLost() && (pushed || forced))) {
    mEditor.Place(index, ToPose(body, transform).value_or(body.GetPose()), nullptr);
  }
  if (deactivated) {
    mSleep.PutToSleep(body);
    mPutToSleep.Add(index);
    return;
  }
  // As in Bullet, what an action does to an awake body does not keep it awake by itself.
  if (activated || !body.IsAwake()) {
    mSleep.Wake(index);
  }
  if (body.IsAwake()) {
    mBodies.SetVelocity(body, velocity);
    body.disturbedAt = mClock.tick;
    if (mInFrame) {
      mBodies.AddForce(body, wrench);
    } else if (forced) {
      mFrameForces[index].linear += wrench.linear;
      mFrameForces[index].angular += wrench.angular;
    }
  }
  mBodies.WriteBack(body);
}

void Watcher::ApplyFrameForces() {
  for (const auto& [index, wrench] : mFrameForces) {
    if (mBodies[index].IsDynamic()) {
      mBodies.AddForce(mBodies[index], wrench);
    }
  }
}

void Watcher::EndFrame() {
  if (std::exchange(mInFrame, false)) {
    mFrameForces.clear();
  }
}

void Watcher::Serialize(BodyArchive& bodies) {
  Archive& archive = bodies.archive;
  const auto isSaved = [&bodies](const auto& entry) { return bodies.IsSaved(entry.first); };
  std::vector<std::pair<BodyIndex, Velocity>> forces;
  if (!mInFrame) {
    std::ranges::copy_if(mFrameForces, std::back_inserter(forces), isSaved);
    Sort(forces, {}, [this](const auto& entry) { return mBodies[entry.first].id; });
  }
  archive.Groups("frameForces", forces, [&](auto& entry) {
    bodies.Index("body", entry.first);
    archive.Number("force", entry.second.linear);
    archive.Number("torque", entry.second.angular);
  });
  if (archive.IsLoading()) {
    std::erase_if(mFrameForces, isSaved);
    mFrameForces.insert(forces.begin(), forces.end());
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

// Reads the program's changes through Bullet first, since writing the body back would overwrite them.
template <typename Edit>
void EditMotion(Engine& engine, BodyStore& bodies, BodyIndex index, const Edit& edit) {
  engine.ReadProgramChanges(index);
  edit(bodies[index]);
  bodies.WriteBack(bodies[index]);
}

}  // namespace

std::shared_ptr<const Geometry> Engine::ShareGeometry(BodyIndex body) const {
  return mWorld->bodies.ShareGeometry(body);
}

BodyIndex Engine::FindGuest(BodyId id) const { return mWorld->guests.Find(id); }

BodyIndex Engine::Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                      const Pose& pose) {
  const BodyIndex body = mWorld->editor.Add(id, role, settings, std::move(geometry), pose);
  mWorld->sleep.changes.Add(body);  // it may have been asleep when it last left a world
  return body;
}

std::pair<Vector3, Vector3> Engine::Remove(BodyIndex body) {
  const std::pair velocities(GetBody(body).GetLinearVelocity(), GetBody(body).GetAngularVelocity());
  mWorld->guests.Forget(body);
  mWorld->editor.Remove(body);
  return velocities;
}

void Engine::Place(BodyIndex body, const Pose& pose, std::shared_ptr<const Geometry> geometry) {
  ReadProgramChanges(body);
  mWorld->editor.Place(body, pose, std::move(geometry));
}

void Engine::Align(BodyIndex body, const Pose& pose) {
  EditMotion(*this, mWorld->bodies, body, [&](Body& own) { mWorld->bodies.SetPose(own, pose); });
}

void Engine::Configure(BodyIndex body, const BodySettings& settings) {
  ReadProgramChanges(body);
  mWorld->editor.Configure(body, settings);
}

void Engine::SetAside(BodyIndex body) {
  mWorld->sleep.WakeNeighbours(body);
  const auto [linear, angular] = std::pair(GetBody(body).GetLinearVelocity(), GetBody(body).GetAngularVelocity());
  mWorld->editor.Lose(body);
  if (GetBody(body).IsDynamic()) {
    SetVelocity(body, linear, angular);
  }
}

bool Engine::FollowWalls() { return mWorld->editor.FollowWalls(); }

void Engine::ShowAhead(BodyIndex body, const std::optional<Pose>& pose) {
  mWorld->bodies[body].EditExtras().ahead = pose;
  // A step searches for pairs only when it changes a box itself, so the search for this box must be done here.
  if (pose && mWorld->broadphase.CoverInPlace(mWorld->bodies[body])) {
    mWorld->cache.RemoveDistantPairs(GetBody(body));
    mWorld->broadphase.MoveAndFindPairs(body);
  }
}

void Engine::MoveKinematic(BodyIndex body, const Pose& target) { mWorld->kinematics.Add(body, target); }

void Engine::SetVelocity(BodyIndex body, const Vector3& linear, const Vector3& angular) {
  EditMotion(*this, mWorld->bodies, body,
             [&](Body& own) { mWorld->bodies.SetVelocity(own, {ToBullet(linear), ToBullet(angular)}); });
}

void Engine::AddImpulse(BodyIndex body, const Vector3& linear, const Vector3& angular) {
  EditMotion(*this, mWorld->bodies, body,
             [&](Body& own) { mWorld->bodies.AddImpulse(own, {ToBullet(linear), ToBullet(angular)}); });
}

void Engine::AddForce(BodyIndex body, const Vector3& force, const Vector3& torque) {
  mWorld->bodies.AddForce(GetBody(body), {ToBullet(force), ToBullet(torque)});
}

void Engine::SetDrive(BodyIndex index, const std::optional<Drive>& drive) {
  Body& body = mWorld->bodies[index];
  body.EditExtras().drive = drive;
  mWorld->bodies.Refresh(body);
  if (!mWorld->settings.IsTuned()) {
    mWorld->editor.WriteSettings(index);
  }
}

void Engine::SetWeightless(BodyIndex body, bool weightless) {
  if (Body& own = mWorld->bodies[body]; std::exchange(own.weightless, weightless) != weightless) {
    mWorld->bodies.Refresh(own);
  }
}

void Engine::SetFieldAcceleration(BodyIndex body, const Vector3& acceleration, bool swarms) {
  Body& own = mWorld->bodies[body];
  own.swarms = swarms;
  if (std::exchange(own.fieldAcceleration, acceleration) != acceleration) {
    mWorld->bodies.Refresh(own);
  }
}

void Engine::Wake(BodyIndex body) { mWorld->sleep.Wake(body); }

void Engine::WakeFor(BodyIndex cause, BodyIndex body) {
  mWorld->bodies[body].disturbedAt = std::max(GetBody(body).disturbedAt, GetBody(cause).disturbedAt);
  // A character that only shifts between two footings must not keep them awake. So unless the cause was disturbed in
  // this tick or the last, an awake body restarts only its count of slow steps.
  if (GetBody(body).IsAwake() && GetBody(cause).disturbedAt + 1 < mWorld->clock.tick) {
    mWorld->motions->Of(body).slowSteps = 0;
  } else {
    mWorld->sleep.Rouse(body);
  }
}

void Engine::WakeNeighbours(BodyIndex body) { mWorld->sleep.WakeNeighbours(body); }

JointIndex Engine::AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings) {
  return mWorld->editor.AddJoint(a, b, settings);
}

void Engine::RemoveJoint(JointIndex joint) { mWorld->editor.RemoveJoint(joint); }

void Engine::ConfigureJoint(JointIndex joint, const JointSettings& settings) {
  mWorld->editor.ConfigureJoint(joint, settings);
}

const Joint& Engine::GetJoint(JointIndex joint) const { return mWorld->joints[joint].joint; }

float Engine::ReadJointPosition(JointIndex joint, std::size_t axis) {
  JointRecord& record = mWorld->joints[joint];
  return record.joint.Read(GetBody(record.a).GetTransform(), GetBody(record.b).GetTransform()).positions[axis];
}

}  // namespace DaliDynamics::Internal

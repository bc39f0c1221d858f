#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {

std::shared_ptr<const Geometry> BodyStore::ShareGeometry(BodyIndex body) const {
  return OwnObjectOf(body) ? OwnObjectOf(body)->GetShape()->geometry : mGuestGeometries.at(body);
}

BodyIndex BodyStore::Find(const btCollisionObject& object) const {
  const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
  const Body* body = proxy != nullptr ? motions.FindBody(IndexOf(*proxy)) : nullptr;
  return body != nullptr && body->object == &object ? body->index : BodyIndex::NONE;
}

void BodyStore::SortById(std::vector<BodyIndex>& bodies) const {
  Sort(bodies, {}, [this](BodyIndex body) { return (*this)[body].id; });
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
}

Body& BodyStore::Add() {
  Body& body = motions.Add();
  body.serial = mSerialsGiven++;
  if (static_cast<std::size_t>(body.index) == mOwn.size()) {
    AppendSparingly(mOwn);
  }
  return body;
}

void BodyStore::SetOwnObject(Body& body, std::shared_ptr<RigidBody> object) {
  body.object = object.get();
  body.geometry = object->GetShape()->geometry.get();
  mOwn[static_cast<std::size_t>(body.index)] = std::move(object);
}

void BodyStore::SetGuestGeometry(Body& body, std::shared_ptr<const Geometry> geometry) {
  body.geometry = geometry.get();
  mGuestGeometries[body.index] = std::move(geometry);
}

void BodyStore::Remove(BodyIndex body) {
  motions.Remove(body);
  if (!std::exchange(mOwn[static_cast<std::size_t>(body)], nullptr)) {
    mGuestGeometries.erase(body);
  }
}

void BodyStore::SetActivity(Body& body, Activity activity) {
  // A lost body returns only through Editor::Place(), which makes it RESTING first.
  DALI_ASSERT(activity != Activity::AWAKE || !body.IsLost());
  const bool wasAwake = std::exchange(body.activity, activity) == Activity::AWAKE;
  if (wasAwake && !body.IsAwake()) {
    motions.Rest(body);
  } else if (!wasAwake && body.IsAwake()) {
    motions.Wake(body);
  }
}

void BodyStore::Refresh(Body& body) {
  const Drive* drive = body.FindDrive();
  const float mass = drive != nullptr && drive->mass ? *drive->mass : body.settings.mass;
  body.inverseMass = body.IsDynamic() ? 1 / mass : 0;
  motions.Refresh(body);
}

void BodyStore::SetPose(Body& body, const Pose& pose) {
  motions.Teleport(body, {pose.centre + pose.orientation.Rotate(body.geometry->centreOfMass), pose.orientation});
}

void BodyStore::SetVelocity(Body& body, const Velocity& velocity) {
  const Velocity free{velocity.linear * body.GetLinearFactor(), velocity.angular * body.GetAngularFactor()};
  if (body.IsAwake()) {
    motions.SetVelocity(motions.SlotOf(body.index), free);
  } else if (body.extras || !free.linear.isZero() || !free.angular.isZero()) {
    body.EditExtras().kept = free;
  }
}

void BodyStore::AddImpulse(Body& body, const Velocity& impulse) {
  const auto [linear, angular] = body.GetVelocity();
  SetVelocity(body, {linear + impulse.linear * body.inverseMass, angular + body.GetInverseInertia() * impulse.angular});
}

void BodyStore::AddForce(const Body& body, const Velocity& wrench) {
  if (const Slot slot = motions.SlotOf(body.index); slot != RESTING_SLOT) {
    const auto [force, torque] = motions.GetWrench(slot);
    motions.SetWrench(slot, {force + wrench.linear, torque + wrench.angular * body.GetAngularFactor()});
  }
}

void BodyStore::WriteBack(const Body& body) const {
  // Only the program moves its own static objects, so there is nothing to write.
  if (body.role == Role::GUEST && body.motion == Motion::STATIC) {
    return;
  }
  auto& object = static_cast<btRigidBody&>(*body.object);
  motions.WriteBack(body, object);
  WriteActivity(body);
  if (mWritesInFull) {
    object.setWorldTransform(GetBulletTransform(body));
    object.setInterpolationWorldTransform(object.getWorldTransform());
    object.setInterpolationLinearVelocity(object.getLinearVelocity());
    object.setInterpolationAngularVelocity(object.getAngularVelocity());
    object.updateInertiaTensor();
  }
}

void BodyStore::WriteActivity(const Body& body) const {
  body.object->setActivationState(body.IsAwake() ? ACTIVE_TAG : ISLAND_SLEEPING);
  body.object->setDeactivationTime(static_cast<float>(body.GetAwake().slowSteps) * motions.GetStep());
}

void BodyStore::WriteBackInFull() {
  if (!std::exchange(mWritesInFull, true)) {
    for (const Body& body : motions.GetBodies()) {
      WriteBack(body);
    }
  }
}

// The awake bodies are listed first, in slot order, so that loading gives them slots in the same order.
void BodyStore::Serialize(BodyArchive& bodies) {
  Archive& archive = bodies.archive;
  std::vector<BodyIndex> order;
  std::vector<BodyIndex> awakeGuests;
  order.reserve(motions.CountBodies());
  for (const AwakeBody& body : motions.Awake()) {
    (bodies.IsSaved(body.index) ? order : awakeGuests).push_back(body.index);
  }
  const auto awakeCount = std::ssize(order);
  std::uint32_t pastGuests = 0;
  for (const Body& body : motions.GetBodies()) {
    if (!bodies.IsSaved(body.index)) {
      pastGuests = std::max(pastGuests, body.serial + 1);
    } else if (!body.IsAwake()) {
      order.push_back(body.index);
    }
  }
  if (archive.IsFile()) {
    Sort(std::span(order).subspan(awakeCount), {}, [this](BodyIndex body) { return (*this)[body].id; });
  }
  while (archive.IsLoading() && CountAwake() > 0) {
    Body& body = *motions.Awake().back().body;
    const Velocity velocity = body.GetVelocity();
    SetActivity(body, Activity::RESTING);
    if (body.role == Role::GUEST) {
      SetVelocity(body, velocity);
    }
  }
  IndexSet<BodyIndex> listed;
  archive.ForEach("motions", order, [&](BodyIndex index) {
    bodies.Index("body", index);
    if (archive.IsReadingFile()) {
      archive.Require(!listed.Contains(index), "body", "is listed twice");
      listed.Add(index);
    }
    SerializeMotion(archive, (*this)[index]);
  });
  archive.Warm([&] { archive.Counts(mSerialsGiven); });
  if (archive.IsLoading()) {
    mSerialsGiven = std::max(mSerialsGiven, pastGuests);
    for (const BodyIndex guest : awakeGuests) {
      SetActivity((*this)[guest], Activity::AWAKE);
    }
  }
}

void BodyStore::SerializeMotion(Archive& archive, Body& body) {
  Activity activity = body.activity;
  Velocity velocity = body.GetVelocity();
  Velocity wrench = motions.GetWrench(motions.SlotOf(body.index));
  if (!archive.CopiesAll(activity, body.depth, velocity, wrench, body.fieldAcceleration, body.swarms, body.putToSleep,
                         body.disturbedAt, body.restGravity)) {
    Pose pose = body.GetPose();
    archive.Choice("activity", activity, {"resting", "awake", "lost"});
    archive.Require(activity != Activity::AWAKE || body.motion != Motion::STATIC, "activity",
                    "is awake for a static body");
    Internal::Serialize(archive, "pose", pose);
    archive.Number("velocity", velocity.linear);
    archive.Number("spin", velocity.angular);
    archive.Require(body.motion != Motion::STATIC || (velocity.linear.isZero() && velocity.angular.isZero()),
                    "velocity", "is not zero for a static body");
    archive.Number("force", wrench.linear);
    archive.Number("torque", wrench.angular);
    archive.Number("fieldAcceleration", body.fieldAcceleration);
    archive.Flag("swarms", body.swarms);
    archive.Flag("putToSleep", body.putToSleep);
    archive.Count("disturbedAt", body.disturbedAt);
    archive.Number("restGravity", body.restGravity, Ranges::Within(Limits::GRAVITY));
    if (archive.IsLoading()) {
      SetPose(body, {pose.centre, body.planar ? TurnAboutZ(pose.orientation) : pose.orientation});
    }
  }
  if (archive.IsLoading()) {
    if (body.extras) {
      body.extras->ahead.reset();
      body.extras->drive.reset();
      body.extras->spared.clear();
    }
    body.overcrowded = false;
    body.activity = Activity::RESTING;
    SetVelocity(body, {});
    Refresh(body);
    SetActivity(body, activity);
    SetVelocity(body, velocity);
    AddForce(body, wrench);
  }
  archive.Warm([&] {
    archive.Counts(body.serial, body.recoversUntil);
    motions.SerializeStepState(archive, body);
  });
  archive.Maybe("kinematic", body.extras && (body.extras->ahead || !body.extras->spared.empty()), [&] {
    archive.Optional("shownAt", body.EditExtras().ahead,
                     [&](Pose& pose) { Internal::Serialize(archive, "pose", pose); });
    archive.Items("spared", body.extras->spared, [&archive](BodyId& id) { archive.Count(ITEM, id); });
  });
}

void BodyStore::Validate() const {
  for (const Body& body : motions.GetBodies()) {
    DALI_ASSERT(body.IsAwake() == IsAwake(body.index));
    DALI_ASSERT(!body.IsAwake() || (body.GetAwake().body == &body && body.GetAwake().dynamic == body.IsDynamic()));
    DALI_ASSERT(body.role == Role::GROUND || Find(*body.object) == body.index);
  }
}

}  // namespace DaliDynamics::Internal

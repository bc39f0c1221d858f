#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/common/assert.h>

namespace DaliDynamics::Internal {

btTransform BodyStore::GetQueryTransform(BodyIndex index) const {
  const Body& body = (*this)[index];
  const Pose* ahead = body.motion == Motion::KINEMATIC ? mLinks[index].FindAhead() : nullptr;
  return ahead != nullptr ? body.TransformFor(*ahead) : body.transform;
}

BodyIndex BodyStore::Find(const btCollisionObject& object) const {
  if (object.getBroadphaseHandle() == nullptr) {
    return BodyIndex::NONE;
  }
  const BodyIndex index = IndexOf(*object.getBroadphaseHandle());
  const bool known = static_cast<std::size_t>(index) < mPlaces.size() && PlaceOf(index) != NO_PLACE;
  return known && &ObjectOf(index) == &object ? index : BodyIndex::NONE;
}

void BodyStore::SortById(std::vector<BodyIndex>& bodies) const {
  std::ranges::sort(bodies, {}, [this](BodyIndex body) { return (*this)[body].id; });
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
}

Body& BodyStore::Add() {
  const BodyIndex index = mLinks.Add();
  mPlaces.resize(mLinks.Extent());
  mPlaces[static_cast<std::size_t>(index)] = static_cast<std::uint32_t>(mBodies.size());
  mObjects.push_back(nullptr);
  Body& body = AppendSparingly(mBodies);
  body.index = index;
  return body;
}

void BodyStore::Remove(BodyIndex body) {
  DALI_ASSERT(!IsAwake(body) && mLinks[body].edges.empty() && JointsOf(body).empty());
  const std::uint32_t place = PlaceOf(body);
  mBodies[place] = mBodies.back();
  mObjects[place] = mObjects.back();
  mPlaces[static_cast<std::size_t>(mBodies[place].index)] = place;
  mPlaces[static_cast<std::size_t>(body)] = NO_PLACE;
  mBodies.pop_back();
  mObjects.pop_back();
  mLinks.Remove(body);
}

void BodyStore::SetActivity(BodyIndex index, Activity activity) {
  Body& body = (*this)[index];
  // A lost body comes back only by being placed, and so at rest.
  DALI_ASSERT(activity != Activity::AWAKE || (!body.IsLost() && body.motion != Motion::STATIC));
  const bool wasAwake = std::exchange(body.activity, activity) == Activity::AWAKE;
  if (wasAwake != body.IsAwake()) {
    Swap(PlaceOf(index), wasAwake ? --mAwakeCount : mAwakeCount++);
  }
}

void BodyStore::Swap(std::uint32_t one, std::uint32_t two) {
  if (one != two) {
    std::swap(mBodies[one], mBodies[two]);
    std::swap(mObjects[one], mObjects[two]);
    mPlaces[static_cast<std::size_t>(mBodies[one].index)] = one;
    mPlaces[static_cast<std::size_t>(mBodies[two].index)] = two;
  }
}

void BodyStore::WriteBack(const Body& body) const {
  // The program alone moves its static objects.
  if (body.role == Role::GUEST && body.motion == Motion::STATIC) {
    return;
  }
  auto& object = static_cast<btRigidBody&>(*mObjects[static_cast<std::size_t>(&body - mBodies.data())]);
  object.setWorldTransform(body.transform);
  if (IsFlattened(body)) {
    object.getWorldTransform().getOrigin().setZ(0);  // in place, which spares a copy
  }
  object.setLinearVelocity(body.velocity);
  object.setAngularVelocity(body.spin);
  if (const int state = body.IsAwake() ? ACTIVE_TAG : ISLAND_SLEEPING; object.getActivationState() != state) {
    object.setActivationState(state);
  }
  if (mWritesInFull) {
    object.setDeactivationTime(static_cast<float>(body.stillness.slowSteps) * mStep);
    object.setInterpolationWorldTransform(object.getWorldTransform());
    object.setInterpolationLinearVelocity(body.velocity);
    object.setInterpolationAngularVelocity(body.spin);
    object.updateInertiaTensor();
  }
}

void BodyStore::WriteActivity(const Body& body) const {
  ObjectOf(body.index).setActivationState(body.IsAwake() ? ACTIVE_TAG : ISLAND_SLEEPING);
  ObjectOf(body.index).setDeactivationTime(static_cast<float>(body.stillness.slowSteps) * mStep);
}

void BodyStore::WriteBackInFull() {
  if (!std::exchange(mWritesInFull, true)) {
    for (const Body& body : mBodies) {
      WriteBack(body);
    }
  }
}

void BodyStore::Validate() const {
  DALI_ASSERT(mBodies.size() == mLinks.Count() && mBodies.size() == mObjects.size());
  for (std::uint32_t place = 0; place < mBodies.size(); ++place) {
    const Body& body = mBodies[place];
    DALI_ASSERT(PlaceOf(body.index) == place);
    DALI_ASSERT(body.IsAwake() == (place < mAwakeCount));
    DALI_ASSERT(body.jointCount == JointsOf(body.index).size());
    DALI_ASSERT(body.role == Role::GROUND || Find(*mObjects[place]) == body.index);
  }
}

}  // namespace DaliDynamics::Internal

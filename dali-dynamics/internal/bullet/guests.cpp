#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <dali-dynamics/internal/bullet/guests.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/common/assert.h>

namespace DaliDynamics::Internal {
namespace {

BodySettings ReadSettings(const btCollisionObject& object, int group, int mask) {
  BodySettings settings;
  settings.filter = {static_cast<std::uint32_t>(group), static_cast<std::uint32_t>(mask), 0};
  settings.mass = 0;
  settings.friction = std::fmax(object.getFriction(), 0.0F);
  settings.elasticity = std::fmax(object.getRestitution(), 0.0F);
  settings.sensor = !object.hasContactResponse();
  if (const btRigidBody* body = btRigidBody::upcast(&object)) {
    const bool moves = body->getActivationState() != DISABLE_SIMULATION;
    settings.kinematic = moves && body->isKinematicObject();
    settings.mass = moves && body->getInvMass() > 0 && !body->isStaticObject() ? 1 / body->getInvMass() : 0;
    settings.linearDamping = body->getLinearDamping();
    settings.angularDamping = body->getAngularDamping();
    settings.gravityScale = 0;  // a btRigidBody has its own gravity
    settings.linearSleepVelocity = std::fmax(body->getLinearSleepingThreshold(), 0.0F);
    settings.rotationLocked = body->getAngularFactor().isZero();
  }
  return settings;
}

// Returns a number that changes whenever a compound's child does, at any depth.
int ReadRevision(const btCollisionShape& shape) {
  if (!shape.isCompound()) {
    return 0;
  }
  const auto& compound = static_cast<const btCompoundShape&>(shape);
  int revision = compound.getUpdateRevision();
  for (int child = 0; child < compound.getNumChildShapes(); ++child) {
    revision += ReadRevision(*compound.getChildShape(child));
  }
  return revision;
}

// The inertia for a mass of 1 kg. It is 0 about an axis that the body may not rotate about.
btVector3 ReadInertia(const btCollisionObject& object) {
  btVector3 inertia = Zero();
  const btRigidBody* body = btRigidBody::upcast(&object);
  for (int axis = 0; axis < 3 && body != nullptr; ++axis) {
    const float inverse = body->getInvInertiaDiagLocal()[axis] * body->getAngularFactor()[axis];
    inertia[axis] = inverse > 0 ? body->getInvMass() / inverse : 0;
  }
  return inertia;
}

}  // namespace

Guests::Guests(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, Editor& editor, Sleep& sleep,
               KinematicMoves& kinematics, Watcher& watcher, ChangeLock& changeLock)
    : mSettings(settings),
      mBodies(bodies),
      mJoints(joints),
      mEditor(editor),
      mSleep(sleep),
      mKinematics(kinematics),
      mWatcher(watcher),
      mChangeLock(changeLock) {}

std::shared_ptr<const Geometry> Guests::MakeGeometry(const char* call, btCollisionObject& object, Known& known) const {
  // The program owns the shape.
  const std::shared_ptr<btCollisionShape> shape(std::shared_ptr<btCollisionShape>(), object.getCollisionShape());
  auto geometry =
      std::make_shared<Geometry>(GeometryRecipe{WrapBulletShape(call, shape), {}, Vector3::ONE}, mSettings.planar);
  known = {shape.get(), GetBounds(*shape), ReadInertia(object), object.getWorldTransform(), ReadRevision(*shape)};
  geometry->SetInertia(known.inertia, mSettings.planar);
  return geometry;
}

void Guests::Add(const char* name, btCollisionObject* object, int group, int mask) {
  const Call call(name);
  mChangeLock.RequireUnlocked(name);
  if (object == nullptr || object->getCollisionShape() == nullptr) {
    call.Refuse("the object is null or has no shape; it must have one");
  }
  if (object->getBroadphaseHandle() != nullptr || dynamic_cast<const RigidBody*>(object) != nullptr) {
    call.Refuse("the object is in a world already, or is an actor's; it must be the program's own, and in none");
  }
  constexpr int SIMULATED_ELSEWHERE = btCollisionObject::CO_SOFT_BODY | btCollisionObject::CO_FEATHERSTONE_LINK;
  if ((object->getInternalType() & SIMULATED_ELSEWHERE) != 0) {
    call.Refuse("the object is a btSoftBody or a link of a btMultiBody, which a btDiscreteDynamicsWorld cannot move");
  }
  if (const auto unheeded = mSettings.IsTuned() ? FindStockSetting(*object, mSettings.planar) : std::nullopt) {
    call.Refuse(std::string("the object has had ") + unheeded->setter + ", but " + unheeded->why);
  }
  Body blank;
  blank.role = Role::GUEST;
  blank.planar = mSettings.planar;
  const std::optional<Pose> pose = ToPose(blank, object->getWorldTransform());
  if (!pose) {
    call.Refuse("the object's transform is not finite, or is past Limits::COORDINATE");
  }
  Known known{};
  std::shared_ptr<const Geometry> geometry = MakeGeometry(name, *object, known);
  btRigidBody* body = btRigidBody::upcast(object);
  const btVector3 velocity = body != nullptr ? body->getLinearVelocity() : Zero();
  const btVector3 spin = body != nullptr ? body->getAngularVelocity() : Zero();
  const bool asleep = object->getActivationState() == ISLAND_SLEEPING;
  const auto id = static_cast<BodyId>(++mLastId);
  const BodyIndex index =
      mEditor.Add(id, Role::GUEST, ReadSettings(*object, group, mask), std::move(geometry), *pose, object);
  mGuests.emplace(id, index);
  mKnown.emplace(index, known);
  if (mBodies[index].IsDynamic() && asleep) {
    mSleep.PutToSleep(mBodies[index]);
  } else if (mBodies[index].IsDynamic()) {
    mBodies.SetVelocity(mBodies[index], {velocity, spin});
    mBodies.WriteBack(mBodies[index]);
  }
  Unpark(*object);
  mChangeLock.listener.OnFrameNeeded();
}

// In Bullet, the way to change a body's mass or filter is to remove it and add it again, and its constraints survive
// that. So they are remembered here until Unpark().
void Guests::Park(BodyIndex guest) {
  for (const JointIndex joint : mBodies[guest].GetJoints()) {
    btTypedConstraint* constraint = mJoints[joint].constraint;
    mParked.push_back({constraint,
                       {&constraint->getRigidBodyA(), &constraint->getRigidBodyB()},
                       !mJoints[joint].joint.settings.collide});
  }
}

void Guests::Unpark(const btCollisionObject& guest) {
  const auto isReady = [this](const btCollisionObject* end) {
    return mBodies.Find(*end) != BodyIndex::NONE || end->isStaticObject();
  };
  for (const Parked& parked : std::exchange(mParked, {})) {
    if (std::ranges::count(parked.ends, &guest) > 0 && std::ranges::all_of(parked.ends, isReady)) {
      AddConstraint("btDiscreteDynamicsWorld::addRigidBody", parked.constraint, parked.apart);
    } else {
      mParked.push_back(parked);
    }
  }
}

void Guests::Remove(const char* call, const btCollisionObject* object) {
  const BodyIndex index = object != nullptr ? mBodies.Find(*object) : BodyIndex::NONE;
  if (index == BodyIndex::NONE) {
    return;
  }
  mChangeLock.RequireUnlocked(call);
  if (mBodies[index].role != Role::GUEST) {
    Call(call).Refuse("the object is an actor's body; take the actor off the stage, or call DisableDynamics");
  }
  Park(index);
  Forget(index);
  mEditor.Remove(index);
  mChangeLock.listener.OnFrameNeeded();
}

void Guests::Refresh(const char* call, const btCollisionObject* object) {
  if (const BodyIndex index = object != nullptr ? mBodies.Find(*object) : BodyIndex::NONE; index != BodyIndex::NONE) {
    mChangeLock.RequireUnlocked(call);
    if (mBodies[index].role == Role::GUEST) {
      mKnown.at(index).shape = nullptr;
    }
    mWatcher.Read(index);
    mEditor.MarkChanged(index);
    mChangeLock.listener.OnFrameNeeded();
  }
}

// A static body that is in no world, such as btTypedConstraint::getFixedBody(), is treated as our ground body.
BodyIndex Guests::FindEnd(const Call& call, const btRigidBody& end) const {
  const BodyIndex index = mBodies.Find(end);
  if (index == BodyIndex::NONE && (end.getInvMass() != 0 || end.isKinematicObject())) {
    call.Refuse("a body of the constraint is not in this world; add it first");
  }
  if (index != BodyIndex::NONE && mBodies[index].geometry->soft != nullptr) {
    call.Refuse("a body of the constraint is soft; hold it with DynamicsBody::AddAnchor");
  }
  return index != BodyIndex::NONE ? index : GROUND_INDEX;
}

void Guests::AddConstraint(const char* name, btTypedConstraint* constraint, bool apart) {
  const Call call(name);
  mChangeLock.RequireUnlocked(name);
  if (constraint == nullptr || mConstraints.contains(constraint) ||
      dynamic_cast<OwnConstraint*>(constraint) != nullptr) {
    call.Refuse("the constraint is null, or is in the world already");
  }
  const BodyIndex a = FindEnd(call, constraint->getRigidBodyA());
  const BodyIndex b = FindEnd(call, constraint->getRigidBodyB());
  if (a == b) {
    call.Refuse("the constraint joins a body to itself, or has no body in this world; it must join two");
  }
  std::erase_if(mParked, [constraint](const Parked& parked) { return parked.constraint == constraint; });
  JointSettings settings;
  settings.collide = !apart;
  mConstraints.emplace(constraint, mEditor.AddJoint(a, b, settings, constraint));
  mChangeLock.listener.OnFrameNeeded();
}

void Guests::RemoveConstraint(const char* call, const btTypedConstraint* constraint) {
  if (dynamic_cast<const OwnConstraint*>(constraint) != nullptr) {
    Call(call).Refuse("the constraint is a DynamicsJoint; call Actor::RemoveDynamicsJoint");
  }
  std::erase_if(mParked, [constraint](const Parked& parked) { return parked.constraint == constraint; });
  if (const auto known = mConstraints.find(constraint); known != mConstraints.end()) {
    mChangeLock.RequireUnlocked(call);
    mEditor.RemoveJoint(known->second);
    mConstraints.erase(known);
    mChangeLock.listener.OnFrameNeeded();
  }
}

void Guests::Forget(BodyIndex body) {
  mWatcher.Forget(body);
  while (mBodies[body].IsJointed()) {
    const JointIndex joint = mBodies[body].GetJoints().back();
    DALI_ASSERT(mJoints[joint].IsGuest());
    mConstraints.erase(mJoints[joint].constraint);
    mEditor.RemoveJoint(joint);
  }
  if (mBodies[body].role == Role::GUEST) {
    mGuests.erase(mBodies[body].id);
    mKnown.erase(body);
  } else {
    std::erase_if(mParked,
                  [&](const Parked& parked) { return std::ranges::count(parked.ends, &mBodies.ObjectOf(body)) > 0; });
  }
}

void Guests::RemoveAll() {
  mParked.clear();
  for (const auto& [constraint, joint] : std::exchange(mConstraints, {})) {
    mEditor.RemoveJoint(joint);
  }
  while (!mGuests.empty()) {
    const BodyIndex body = mGuests.begin()->second;
    Forget(body);
    mEditor.Remove(body);
  }
}

BodyIndex Guests::Find(BodyId id) const {
  const auto guest = mGuests.find(id);
  return guest != mGuests.end() ? guest->second : BodyIndex::NONE;
}

bool Guests::IsChangedShape(const btCollisionObject& object, const Known& known) const {
  const btCollisionShape* shape = object.getCollisionShape();
  return shape != known.shape || ReadRevision(*shape) != known.revision || NotEqual(GetBounds(*shape), known.bounds) ||
         ReadInertia(object) != known.inertia;
}

void Guests::Read(BodyIndex index) {
  btCollisionObject& object = mBodies.ObjectOf(index);
  Known& known = mKnown.at(index);
  const btRigidBody* rigid = btRigidBody::upcast(&object);
  const btBroadphaseProxy& proxy = *object.getBroadphaseHandle();
  // The calls below overwrite the Bullet object, so first copy everything that the program may have set.
  const btTransform transform = object.getWorldTransform();
  const btVector3 velocity = rigid != nullptr ? rigid->getLinearVelocity() : Zero();
  const btVector3 spin = rigid != nullptr ? rigid->getAngularVelocity() : Zero();
  const int state = object.getActivationState();
  bool changed = false;
  if (const BodySettings settings = ReadSettings(object, proxy.m_collisionFilterGroup, proxy.m_collisionFilterMask);
      settings != mBodies[index].settings) {
    mEditor.Configure(index, settings);
    changed = true;
  }
  // A dynamic body's new pose is read by Watcher::ReadMotion(), and a kinematic body's at the start of a tick. A
  // kinematic body that was moved between the steps of a tick has missed that, and so is teleported.
  const bool jumped = mBodies[index].motion == Motion::KINEMATIC &&
                      mChangeLock.moment == ChangeLock::Moment::BETWEEN_STEPS &&
                      !(transform == mBodies[index].GetTransform());
  if (jumped) {
    mKinematics.Forget(index);
    mSleep.Deactivate(mBodies[index]);
  }
  const bool moved = jumped || (mBodies[index].motion == Motion::STATIC && !(transform == known.transform));
  if (const bool reshaped = IsChangedShape(object, known); reshaped || moved) {
    const Body& body = mBodies[index];
    const Pose pose = moved ? ToPose(body, transform).value_or(body.GetPose()) : body.GetPose();
    mEditor.Place(index, pose,
                  reshaped ? MakeGeometry("btCollisionObject::setCollisionShape", object, known) : nullptr);
    changed = true;
  }
  known.transform = transform;
  if (rigid == nullptr) {
    return;
  }
  if (changed) {
    auto& body = static_cast<btRigidBody&>(object);
    body.setWorldTransform(jumped ? mBodies[index].GetTransform() : transform);
    body.setLinearVelocity(velocity);
    body.setAngularVelocity(spin);
    body.setActivationState(mBodies.IsAwake(index) ? ACTIVE_TAG : state);
  }
  if (const Vector3 gravity = FromBullet(rigid->getGravity());
      std::exchange(mBodies[index].fieldAcceleration, gravity) != gravity) {
    mBodies.Refresh(mBodies[index]);
  }
}

void Guests::PlanKinematicMoves() {
  for (const auto& [id, index] : mGuests) {
    const Body& body = mBodies[index];
    if (body.motion != Motion::KINEMATIC) {
      continue;
    }
    auto& object = static_cast<btRigidBody&>(mBodies.ObjectOf(index));
    btTransform target = object.getWorldTransform();
    if (const btMotionState* state = object.getMotionState()) {
      mChangeLock.RunLocked([&] { state->getWorldTransform(target); });
    }
    const std::optional<Pose> pose = ToPose(body, target);
    if (pose && !IsSameButForRounding(*pose, body.GetPose())) {
      mKinematics.Add(index, *pose);
    }
  }
}

void Guests::CoverKinematicBodies(btCollisionWorld& world) const {
  for (const auto& [id, index] : mGuests) {
    if (mBodies[index].motion == Motion::KINEMATIC &&
        ToPose(mBodies[index], mBodies.ObjectOf(index).getWorldTransform())) {
      world.updateSingleAabb(&mBodies.ObjectOf(index));
    }
  }
}

void Guests::WriteMotionStates() {
  for (const auto& [id, index] : mGuests) {
    if (const Body& body = mBodies[index]; body.IsDynamic() && body.IsAwake()) {
      if (btMotionState* state = static_cast<btRigidBody&>(mBodies.ObjectOf(index)).getMotionState()) {
        mChangeLock.RunLocked([&] { state->setWorldTransform(body.GetTransform()); });
      }
    }
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/rigid-body.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/finite.h>

namespace DaliDynamics::Internal {

RigidBody::RigidBody(EngineListener& owner, BodyIndex own, std::shared_ptr<const BodyShape> shape)
    : btRigidBody(0, nullptr, &shape->Get()), listener(owner), index(own), mShape(std::move(shape)) {}

void RigidBody::SetShape(std::shared_ptr<const BodyShape> shape) {
  setCollisionShape(&shape->Get());
  mShape = std::move(shape);
  NoteWritten();
}

void RigidBody::Watch() {
  if (!mWritten) {
    mWritten = std::make_unique<HandleSettings>(*this);
  }
}

void RigidBody::NoteWritten() {
  if (mWritten) {
    const std::pair<float, float> thresholds = mWritten->sleepingThresholds;  // which the library never writes
    *mWritten = HandleSettings(*this);
    mWritten->shape = &mShape->Get();
    mWritten->sleepingThresholds = thresholds;
  }
}

std::optional<RefusedSetting> RigidBody::UndoChanges() {
  Watch();
  std::optional<RefusedSetting> change = mWritten->FindChange(*this);
  if (change) {
    mWritten->Restore(*this);
    NoteWritten();
  }
  return change;
}

void RigidBody::TakeSettings(const Body& body, const btVector3& gravity, bool tuned) {
  const BodySettings& settings = body.settings;
  const float mass = body.IsDynamic() ? 1 / body.inverseMass : 0;
  // Bullet keeps only the diagonal, and takes 0 for an axis that does not turn.
  btVector3 inertia = Zero();
  for (int axis = 0; axis < 3 && !settings.rotationLocked; ++axis) {
    const float inverse = body.geometry->inverseInertia[axis][axis];
    inertia[axis] = inverse > 0 ? mass / inverse : 0;
  }
  setMassProps(mass, inertia);
  const int ofProgram = getCollisionFlags() & ~(CF_STATIC_OBJECT | CF_KINEMATIC_OBJECT | CF_NO_CONTACT_RESPONSE);
  const int motion = body.IsDynamic() ? 0 : (body.motion == Motion::KINEMATIC ? CF_KINEMATIC_OBJECT : CF_STATIC_OBJECT);
  setCollisionFlags(ofProgram | motion | (settings.sensor ? CF_NO_CONTACT_RESPONSE : 0));
  setFlags(inertia[inertia.minAxis()] > 0 ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0);
  setLinearFactor(body.GetLinearFactor());
  setAngularFactor(body.GetAngularFactor());
  setFriction(settings.friction);
  setRestitution(settings.elasticity);
  setDamping(settings.linearDamping, settings.angularDamping);
  setGravity(gravity * settings.gravityScale);
  if (!tuned) {
    setCcdSweptSphereRadius(STOCK_SWEPT_SHARE * body.geometry->innerRadius);
    setCcdMotionThreshold(getCcdSweptSphereRadius());
  }
  NoteWritten();
}

std::optional<Pose> ToPose(const Body& body, const btTransform& transform) {
  const Quaternion turn = FromBullet(transform.getRotation());
  const btVector3 distances = transform.getOrigin().absolute();
  if (!IsFinite(distances.length2() + turn.w + turn.x + turn.y + turn.z) ||
      distances[distances.maxAxis()] > Limits::COORDINATE) {
    return std::nullopt;
  }
  const Quaternion orientation = body.planar ? TurnAboutZ(turn.Normalized()) : turn.Normalized();
  Vector3 centre = FromBullet(transform.getOrigin());
  if (body.role != Role::GUEST) {
    centre.z = body.planar ? body.GetCentreOfMass().z : centre.z;
    centre -= orientation.Rotate(body.geometry->centreOfMass);
  }
  return Pose{centre, orientation};
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/body.h>

namespace DaliDynamics::Internal {

Body::Body() : btRigidBody(1, nullptr, nullptr) { leaf.data = this; }

Pose Body::GetPose() const {
  const Vector3& offset = geometry->centreOfMass;
  return {offset == Vector3::ZERO ? GetCentreOfMass() : GetCentreOfMass() - orientation.Rotate(offset), orientation};
}

btTransform Body::TransformFor(const Pose& pose) const {
  return btTransform(ToBullet(pose.orientation),
                     ToBullet(pose.centre + pose.orientation.Rotate(geometry->centreOfMass)));
}

btMatrix3x3 Body::GetInverseInertia() const {
  const float share = settings.rotationLocked ? 0 : getInvMass();
  if (planar || geometry->spinRadius == 0) {
    return geometry->inverseInertia * share;
  }
  const btMatrix3x3& basis = getWorldTransform().getBasis();
  return (basis * geometry->inverseInertia).timesTranspose(basis) * share;
}

Steering& Body::EditSteering() {
  if (!steering) {
    steering = std::make_unique<Steering>();
  }
  return *steering;
}

void Body::SetVelocity(const Vector3& linear, const Vector3& angular) {
  setLinearVelocity(ToBullet(linear) * getLinearFactor());
  setAngularVelocity(ToBullet(angular) * getAngularFactor());
}

void Body::AddImpulse(const Vector3& linear, const Vector3& angular) {
  const Vector3 spin = geometry ? FromBullet(GetInverseInertia() * ToBullet(angular)) : Vector3::ZERO;
  SetVelocity(GetLinearVelocity() + linear * getInvMass(), GetAngularVelocity() + spin);
}

void Body::AddForce(const Vector3& force, const Vector3& torque) {
  applyCentralForce(ToBullet(force));
  applyTorque(ToBullet(torque));
}

void Body::ApplySettings(bool inPlane) {
  planar = inPlane;
  const Motion previous = motion;
  motion = settings.kinematic ? Motion::KINEMATIC : (settings.mass > 0 ? Motion::DYNAMIC : Motion::STATIC);
  setMassProps(IsDynamic() ? settings.mass : 0, Zero());
  setCollisionFlags(IsDynamic() ? 0 : (settings.kinematic ? CF_KINEMATIC_OBJECT : CF_STATIC_OBJECT));
  setLinearFactor({1, 1, planar ? 0.0F : 1.0F});
  setAngularFactor(IsDynamic() && settings.rotationLocked ? Zero() : btVector3(planar ? 0 : 1, planar ? 0 : 1, 1));
  if (motion != previous && !IsDynamic()) {
    SetVelocity({}, {});
    clearForces();
  } else {
    SetVelocity(GetLinearVelocity(), GetAngularVelocity());
  }
}

void Body::SetPose(const Pose& pose) {
  orientation = pose.orientation;
  setWorldTransform(TransformFor(pose));
  Remainder().setZero();
  MarkStart();
}

void Body::SetTransform(const btVector3& centreOfMass, const Quaternion& turn) {
  orientation = turn;
  btTransform& transform = getWorldTransform();
  transform.setOrigin(centreOfMass);
  if (planar) {
    const float cosine = 1 - 2 * turn.z * turn.z;
    const float sine = 2 * turn.z * turn.w;
    transform.getBasis().setValue(cosine, -sine, 0, sine, cosine, 0, 0, 0, 1);
  } else {
    transform.setBasis(ToBullet(turn));
  }
}

void Body::MarkStart() {
  m_interpolationWorldTransform = m_worldTransform;
  m_interpolationLinearVelocity = getLinearVelocity();
  m_interpolationAngularVelocity = getAngularVelocity();
  Expected().setZero();
  reach = rotationTravel = 0;
  bounced = strayed = whirled = false;
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/solver/body.h>

#include <type_traits>

namespace DaliDynamics::Internal {

static_assert(std::is_trivially_destructible_v<Body>, "a body is copied as it wakes and sleeps, and owns nothing");

bool IsSameButForRounding(const Pose& a, const Pose& b) {
  const Quaternion turn = a.orientation.Inverse() * b.orientation;
  return (a.centre - b.centre).Length() <= 1e-3F + 1e-6F * a.centre.Length() &&
         Vector3(turn.x, turn.y, turn.z).LengthSquared() < 1e-12F;
}

btTransform Body::TransformFor(const Pose& pose) const {
  return btTransform(ToBullet(pose.orientation),
                     ToBullet(pose.centre + pose.orientation.Rotate(geometry->centreOfMass)));
}

btTransform Body::GetStartTransform() const { return btTransform(GetBasis(startOrientation, planar), startCentre); }

btMatrix3x3 Body::GetInverseInertia() const {
  const float share = settings.rotationLocked ? 0 : inverseMass;
  if (planar || geometry->spinRadius == 0) {
    return geometry->inverseInertia * share;
  }
  const btMatrix3x3& basis = transform.getBasis();
  return (basis * geometry->inverseInertia).timesTranspose(basis) * share;
}

float Body::GetKineticEnergy(const btVector3& linear, const btVector3& angular) const {
  const btVector3 own = planar ? angular : angular * transform.getBasis();
  return settings.mass * (linear.length2() + own.dot(geometry->inertia * own)) / 2;
}

void Body::SetVelocity(const Vector3& linear, const Vector3& angular) {
  velocity = ToBullet(linear) * GetLinearFactor();
  spin = ToBullet(angular) * GetAngularFactor();
}

void Body::AddImpulse(const Vector3& linear, const Vector3& angular) {
  SetVelocity(GetLinearVelocity() + linear * inverseMass,
              GetAngularVelocity() + FromBullet(GetInverseInertia() * ToBullet(angular)));
}

void Body::AddForce(const Vector3& linear, const Vector3& angular) {
  force += linear * FromBullet(GetLinearFactor());
  torque += ToBullet(angular) * GetAngularFactor();
}

void Body::ApplySettings() {
  const Motion previous = std::exchange(motion, GetMotion(settings));
  inverseMass = IsDynamic() ? 1 / (drive != nullptr && drive->mass ? *drive->mass : settings.mass) : 0;
  if (motion != previous && !IsDynamic()) {
    SetVelocity({}, {});
    ClearForces();
  } else {
    SetVelocity(GetLinearVelocity(), GetAngularVelocity());
  }
}

void Body::SetPose(const Pose& pose) {
  orientation = pose.orientation;
  transform = TransformFor(pose);
  remainder = {};
  MarkStart();
}

void Body::SetTransform(const btVector3& centreOfMass, const Quaternion& turn) {
  orientation = turn;
  transform.setOrigin(centreOfMass);
  transform.setBasis(GetBasis(turn, planar));
}

void Body::MarkStart() {
  startCentre = transform.getOrigin();
  startOrientation = orientation;
  startVelocity = GetLinearVelocity();
  startSpin = GetAngularVelocity();
  expectedMotion.setZero();
  expectedTravel = rotationTravel = 0;
  course = Course::AS_EXPECTED;
  bounced = false;
}

}  // namespace DaliDynamics::Internal

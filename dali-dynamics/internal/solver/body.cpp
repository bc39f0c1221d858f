#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

bool IsSameButForRounding(const Pose& a, const Pose& b) {
  const Quaternion turn = a.orientation.Inverse() * b.orientation;
  return (a.centre - b.centre).Length() <= 1e-3F + 1e-6F * a.centre.Length() &&
         Vector3(turn.x, turn.y, turn.z).LengthSquared() < 1e-12F;
}

void Serialize(Archive& archive, Key key, Pose& pose) {
  archive.Record(key, pose, [&] {
    archive.Number("center", pose.centre, Ranges::PLACE);
    archive.Turn("orientation", pose.orientation);
  });
}

Body::Extras& Body::EditExtras() {
  if (!extras) {
    extras = std::make_unique<Extras>();
  }
  return *extras;
}

const AwakeBody& Body::GetAwake() const { return (*motions)[motions->SlotOf(index)]; }

Pose Body::GetPose() const {
  Pose pose = motions->GetCentrePose(*this);
  if (geometry->centreOfMass != Vector3::ZERO) {
    pose.centre -= pose.orientation.Rotate(geometry->centreOfMass);
  }
  return pose;
}

Quaternion Body::GetOrientation() const { return motions->GetCentrePose(*this).orientation; }
btVector3 Body::GetCentre() const { return ToBullet(motions->GetCentrePose(*this).centre); }
btTransform Body::GetTransform() const { return motions->GetTransform(*this); }

btTransform Body::TransformFor(const Pose& pose) const {
  return btTransform(ToBullet(pose.orientation),
                     ToBullet(pose.centre + pose.orientation.Rotate(geometry->centreOfMass)));
}

btTransform Body::GetQueryTransform() const {
  const Pose* ahead = motion == Motion::KINEMATIC ? FindAhead() : nullptr;
  return ahead != nullptr ? TransformFor(*ahead) : GetTransform();
}

Box Body::GetBox() const { return motions->GetBox(index); }

Velocity Body::GetVelocity() const {
  if (IsAwake()) {
    return motions->GetVelocity(motions->SlotOf(index));
  }
  return extras ? extras->kept : Velocity();
}

Vector3 Body::GetPointVelocity(const Vector3& arm) const { return GetVelocity().At(arm); }

Vector3 Body::GetForce() const { return FromBullet(motions->GetWrench(motions->SlotOf(index)).linear); }

btMatrix3x3 Body::GetInverseInertia() const {
  const float share = settings.rotationLocked ? 0 : inverseMass;
  if (planar || geometry->spinRadius == 0) {
    return geometry->inverseInertia * share;
  }
  const btMatrix3x3 basis = GetTransform().getBasis();
  return (basis * geometry->inverseInertia).timesTranspose(basis) * share;
}

}  // namespace DaliDynamics::Internal

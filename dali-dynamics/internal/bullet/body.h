#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/common/slot-list.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/public-api/ids.h>

namespace DaliDynamics::Internal {

class Body;
class Joint;
struct Pair;

enum class Motion : std::uint8_t { STATIC, KINEMATIC, DYNAMIC };

/// Where a shape's origin is, and how it is turned.
struct Pose {
  bool operator==(const Pose&) const = default;

  Vector3 centre;
  Quaternion orientation;
};

/// How behaviours and actors steer a body. Few bodies have one.
struct Steering {
  /// A velocity that the solver holds against contacts and joints, but only up to an acceleration.
  struct Drive {
    Vector3 velocity;
    float maxAcceleration = 0;
  };

  std::optional<Drive> linearDrive;  // with either, the body does not bounce
  std::optional<Drive> angularDrive;
  Vector3 acceleration;     // px/s², beside gravity; changing it wakes nothing
  bool weightless = false;  // free of gravity and of `acceleration`
  /// Where a kinematic body's actor has gone, which queries see before the simulation gets there.
  std::optional<btTransform> ahead;
  /// Dynamic bodies that a character reports, but neither pushes nor holds up.
  std::vector<BodyId> spared;
};

/// A rigid body, with what the awake-only world keeps about it. Bullet's transform is that of its centre of mass.
class Body : public btRigidBody {
 public:
  struct Link {
    Body* other;
    Pair* pair;
  };

  Body();

  bool IsDynamic() const { return motion == Motion::DYNAMIC; }
  bool IsSleeping() const { return IsDynamic() && !awake; }
  bool IsDriven() const { return steering && (steering->linearDrive || steering->angularDrive); }
  /// A soft body that is static or kinematic keeps its present shape, and counts as rigid.
  SoftBody* FindSoft() const { return IsDynamic() ? geometry->soft : nullptr; }
  bool IsInWorld() const { return getWorldArrayIndex() >= 0; }

  bool Spares(const Body& other) const {
    return steering && std::ranges::find(steering->spared, other.id) != steering->spared.end();
  }
  /// Tells a watchful body that gravity or something near it has changed. It may come in the middle of a step.
  virtual void OnAlerted() {}

  Pose GetPose() const;
  btTransform TransformFor(const Pose& pose) const;
  /// Where queries see it.
  const btTransform& GetQueryTransform() const {
    return steering && steering->ahead ? *steering->ahead : getWorldTransform();
  }
  /// Where it was when the step began.
  const btTransform& GetStartTransform() const { return getInterpolationWorldTransform(); }
  Vector3 GetCentreOfMass() const { return FromBullet(getWorldTransform().getOrigin()); }
  Vector3 GetLinearVelocity() const { return FromBullet(getLinearVelocity()); }
  Vector3 GetAngularVelocity() const { return FromBullet(getAngularVelocity()); }
  /// Of the point that lies that far from its centre of mass.
  Vector3 GetPointVelocity(const Vector3& arm) const { return GetLinearVelocity() + GetAngularVelocity().Cross(arm); }
  /// Zero unless it is dynamic and free to turn.
  btMatrix3x3 GetInverseInertia() const;
  Steering& EditSteering();

  // These keep to the body's freedoms, and do not wake it.
  void SetVelocity(const Vector3& linear, const Vector3& angular);
  void AddImpulse(const Vector3& linear, const Vector3& angular);
  void AddForce(const Vector3& force, const Vector3& torque);
  /// Takes on the mass and the kind of motion that the settings give.
  void ApplySettings(bool inPlane);
  void SetPose(const Pose& pose);
  void SetTransform(const btVector3& centreOfMass, const Quaternion& turn);
  /// Makes this the pose and velocity that the step starts from.
  void MarkStart();

  // The step's own vectors live in members that only Bullet's solvers would use, which keeps a body under 2 KB.
  btVector3& Acceleration() { return m_deltaLinearVelocity; }
  const btVector3& Acceleration() const { return m_deltaLinearVelocity; }
  /// How far it would move in this step if it met nothing.
  btVector3& Expected() { return m_pushVelocity; }
  const btVector3& Expected() const { return m_pushVelocity; }
  /// From where it started the step to where it last bounced.
  btVector3& ToBounce() { return m_turnVelocity; }
  const btVector3& ToBounce() const { return m_turnVelocity; }
  /// The part of its motion that was too small to change its position, and is carried over.
  btVector3& Remainder() { return m_deltaAngularVelocity; }
  /// The tick until which overlap is eased out of it.
  int& EasedUntil() { return m_userIndex; }
  btVector3 GetDisplacement() const { return getWorldTransform().getOrigin() - GetStartTransform().getOrigin(); }

  double travel = 0;         // the farthest that any of its points can have come, over its life
  float reach = 0;           // how much that is expected to grow in this step
  float rotationTravel = 0;  // the share of that which comes from turning
  Motion motion = Motion::DYNAMIC;
  bool awake = false;      // dynamic and not asleep, or kinematic and moving
  bool supported = false;  // in the last step something held it against its acceleration
  bool ballistic = false;  // in this step nothing does
  bool bounced = false;
  bool strayed = false;  // in this step it did not go where it was expected to
  bool whirled = false;  // in this step it turned so far that its contacts could not hold it
  bool lost = false;
  bool planar = false;
  bool watchful = false;
  std::uint32_t stillSteps = 0;
  Quaternion orientation;
  ListSlot awakeSlot = NOT_LISTED;
  std::shared_ptr<const Geometry> geometry;
  std::unique_ptr<Steering> steering;
  BodySettings settings;
  ListSlot disturbedSlot = NOT_LISTED;
  ListSlot sleepChangeSlot = NOT_LISTED;
  BodyId id = BodyId::NONE;
  btDbvtNode leaf{};       // its box is larger than the body, so that it seldom has to move
  btDbvt* tree = nullptr;  // null for an enclosure
  boost::container::small_vector<Link, 1> links;
  std::vector<Joint*> joints;  // those that are in the world
};

}  // namespace DaliDynamics::Internal

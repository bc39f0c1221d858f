#pragma once

#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/public-api/ids.h>

namespace DaliDynamics::Internal {

/// Names a body within its world, for as long as it is there. Unlike a BodyId it is small, and is used again.
enum class BodyIndex : std::uint32_t { NONE = 0xFFFFFFFF };

enum class Motion : std::uint8_t { STATIC, KINEMATIC, DYNAMIC };

enum class Activity : std::uint8_t {
  RESTING,  // static, kinematic and standing still, or asleep
  AWAKE,
  LOST,  // it blew up, left all bounds or was set aside, and takes no part until it is placed again
};

/// Whose body it is.
enum class Role : std::uint8_t {
  ACTOR,
  CHARACTER,  // it is told when something near it changes
  GUEST,      // an object that the program added to Bullet's world
  GROUND,     // what joints to a fixed point hold on to
};

/// How well a step's contacts, which were found along a body's expected path, cover the path that it took.
enum class Course : std::uint8_t {
  AS_EXPECTED,
  DEVIATED,  // it needs continuous collision
  SWUNG,     // the same, because it turned so far that its corners left their straight lines
};

/// Where a shape's origin is, and how it is turned.
struct Pose {
  bool operator==(const Pose&) const = default;

  Vector3 centre;
  Quaternion orientation;
};

/// A pose loses a few bits on its way into an actor, or into a btTransform, and back.
bool IsSameButForRounding(const Pose& a, const Pose& b);

/// Velocities that the solver holds against contacts and joints, but only up to an acceleration.
struct Drive {
  Vector3 velocity;
  Vector3 spin;
  float maxAcceleration = 0;
  float maxAngularAcceleration = 0;
  std::optional<float> mass{};  // what the body weighs to those that it pushes, if not its own mass
};

/// How long a body has looked still: by its speed, or by how far it has got.
struct Stillness {
  std::uint32_t slowSteps = 0;
  std::uint32_t heldSteps = 0;  // by the dry friction of settling, under which it may still creep
  std::uint32_t stayingSteps = 0;
  Vector3 moved{};  // in those
  Vector3 turned{};
};

/// The state of a rigid body, in px, kg and s. It is a plain value, which refers to no other body.
struct Body {
  /// What the test of a pair reads, unless it must find new contacts.
  static constexpr std::size_t HOT_BYTES = 32;

  /// As far as its orientation.
  static constexpr std::size_t POSE_BYTES = 176;

  void PrefetchPose() const { Prefetch<Body, POSE_BYTES>(this); }
  bool IsDynamic() const { return motion == Motion::DYNAMIC; }
  bool IsAwake() const { return activity == Activity::AWAKE; }
  bool IsLost() const { return activity == Activity::LOST; }
  bool IsSleeping() const { return IsDynamic() && !IsAwake(); }
  /// A soft body that is static or kinematic keeps its present shape, and counts as rigid.
  SoftBody* FindSoft() const { return IsDynamic() ? geometry->soft : nullptr; }

  Pose GetPose() const {
    const Vector3& offset = geometry->centreOfMass;
    return {offset == Vector3::ZERO ? GetCentreOfMass() : GetCentreOfMass() - orientation.Rotate(offset), orientation};
  }
  /// Of its centre of mass, if it had that pose.
  btTransform TransformFor(const Pose& pose) const;
  /// Where it was when the step began.
  btTransform GetStartTransform() const;
  btVector3 GetDisplacement() const { return transform.getOrigin() - startCentre; }
  Vector3 GetCentreOfMass() const { return FromBullet(transform.getOrigin()); }
  Vector3 GetLinearVelocity() const { return FromBullet(velocity); }
  Vector3 GetAngularVelocity() const { return FromBullet(spin); }
  /// Of the point that lies that far from its centre of mass.
  Vector3 GetPointVelocity(const Vector3& arm) const { return GetLinearVelocity() + GetAngularVelocity().Cross(arm); }
  /// From gravity, given in px/s², and its constant force. `unit` is the metres in a pixel.
  btVector3 GetSteadyAcceleration(const btVector3& gravity, float unit) const {
    return gravity * settings.gravityScale + ToBullet(settings.constantForce) * (inverseMass / unit);
  }
  /// Zero unless it is dynamic and free to turn.
  btMatrix3x3 GetInverseInertia() const;
  /// In kg·px²/s², if it had those velocities.
  float GetKineticEnergy(const btVector3& linear, const btVector3& angular) const;
  /// 1 for each of its degrees of freedom, and 0 for the others.
  btVector3 GetLinearFactor() const { return {1, 1, planar ? 0.0F : 1.0F}; }
  btVector3 GetAngularFactor() const {
    return IsDynamic() && settings.rotationLocked ? Zero() : btVector3(planar ? 0 : 1, planar ? 0 : 1, 1);
  }

  // These keep to its degrees of freedom, and do not wake it.
  void SetVelocity(const Vector3& linear, const Vector3& angular);
  void AddImpulse(const Vector3& linear, const Vector3& angular);
  void AddForce(const Vector3& linear, const Vector3& angular);
  void ClearForces() {
    force = {};
    torque = Zero();
  }
  /// Takes on the kind of motion and the mass that its settings and its drive give.
  void ApplySettings();
  void SetPose(const Pose& pose);
  void SetTransform(const btVector3& centreOfMass, const Quaternion& turn);
  /// Makes this the pose and velocity that a step starts from.
  void MarkStart();

  // First, what the test of each pair reads.
  double travel = 0;         // the farthest that any of its points can have come, over its life
  float expectedTravel = 0;  // how much that is expected to grow in this step
  float rotationTravel = 0;  // the share of that which comes from turning
  Motion motion = Motion::DYNAMIC;
  Activity activity = Activity::RESTING;
  Role role = Role::ACTOR;
  Course course = Course::AS_EXPECTED;
  bool supported = false;  // in the last step something held it against its acceleration
  bool ballistic = false;  // in this step nothing does
  bool bounced = false;    // in this step
  bool planar = false;
  const Geometry* geometry = nullptr;
  btVector3 expectedMotion = Zero();  // in this step, if it met nothing
  float inverseMass = 0;

  BodyIndex index = BodyIndex::NONE;
  BodyId id = BodyId::NONE;

  btTransform transform = btTransform::getIdentity();  // of its centre of mass
  btVector3 velocity = Zero();
  btVector3 spin = Zero();
  Quaternion orientation;
  btVector3 acceleration = Zero();  // in this step, from all but its constraints
  Vector3 force;                    // until the end of the next tick
  btVector3 torque = Zero();
  Vector3 remainder;  // of its motion, too small to change its position, and carried over
  btVector3 startCentre = Zero();
  Quaternion startOrientation;
  Vector3 startVelocity;
  Vector3 startSpin;
  Box box = Box::FromCE(Zero(), Zero());  // its proxy's, which is larger than the body so that it seldom has to move
  std::uint32_t jointCount = 0;
  Stillness stillness;
  std::uint32_t disturbedAt = 0;  // the tick of the last disturbance that has reached it
  Vector3 restGravity;            // m/s², that it fell asleep under
  BodySettings settings;
  Vector3 fieldAcceleration;
  bool ghost = false;               // a btGhostObject, which lists the static bodies that it meets too
  bool crushed = false;             // it meets no dynamic body until it has room
  bool weightless = false;          // free of gravity, fields and its constant force
  bool swarms = false;              // a field ties it to other bodies, with which it settles
  const Drive* drive = nullptr;     // only within a tick; with one it does not bounce
  Vector3 toBounce;                 // from where it started the step to where it last bounced
  float flywheel = 0;               // kg·px² of inertia that the solver adds, to keep a taut link steady
  std::uint32_t recoversUntil = 0;  // the last tick in which it is shifted out of an overlap at any price
};

inline Motion GetMotion(const BodySettings& settings) {
  const Motion free = settings.guided ? Motion::KINEMATIC : Motion::DYNAMIC;
  return settings.kinematic ? Motion::KINEMATIC : (settings.mass > 0 ? free : Motion::STATIC);
}

/// Whether one is a sensor to the other.
inline bool IsSensorPair(const BodySettings& a, const BodySettings& b) {
  return a.sensor || b.sensor || (a.sensorMask & b.filter.group) != 0 || (b.sensorMask & a.filter.group) != 0;
}

/// The pair's rolling resistance, or `least` if that is more, times the radius of the smaller of those that can roll.
inline float FindRollingLever(const Body& a, const Body& b, float least = 0) {
  const float resistance = std::max({a.settings.rollingResistance, b.settings.rollingResistance, least});
  if (resistance == 0) {
    return 0;
  }
  const float ofA = a.IsDynamic() ? a.geometry->rollingRadius : 0;
  const float ofB = b.IsDynamic() ? b.geometry->rollingRadius : 0;
  return resistance * (ofA > 0 && ofB > 0 ? std::min(ofA, ofB) : std::max(ofA, ofB));
}

inline bool IsOneWay(const Body& body) { return body.settings.oneWay != Vector3::ZERO; }

/// Whether a body is solid to something that lies in that direction from its surface.
inline bool IsSolidToward(const Body& body, const Vector3& outward) {
  return !IsOneWay(body) || body.settings.oneWay.Dot(outward) > 0.5F;
}

/// Whether each is solid to the other, where they meet along a normal from A to B.
inline bool AreSolidAlong(const Body& a, const Body& b, const Vector3& normal) {
  return IsSolidToward(a, normal) && IsSolidToward(b, -normal);
}

}  // namespace DaliDynamics::Internal

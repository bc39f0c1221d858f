#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/public-api/ids.h>

class btCollisionObject;  // NOLINT(readability-identifier-naming): Bullet's name

namespace DaliDynamics::Internal {

/// Names a body within its world, for as long as it is there. Unlike a BodyId it is small, and is used again.
enum class BodyIndex : std::uint32_t { NONE = 0xFFFFFFFF };

/// Every world's first body is its ground. A spare lane names that.
inline constexpr BodyIndex GROUND_INDEX{0};

/// These name a joint, and a pair of bodies that are near each other.
enum class JointIndex : std::uint32_t { NONE = 0xFFFFFFFF };
enum class PairIndex : std::uint32_t { NONE = 0xFFFFFFFF };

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

/// Where a shape's origin is, and how it is turned.
struct Pose {
  bool operator==(const Pose&) const = default;

  Vector3 centre;
  Quaternion orientation;
};

/// A pose loses a few bits on its way into an actor, or into a btTransform, and back.
bool IsSameButForRounding(const Pose& a, const Pose& b);

void Serialize(Archive& archive, Key key, Pose& pose);

/// Velocities that the solver holds against contacts and joints, but only up to an acceleration.
struct Drive {
  Vector3 velocity;
  Vector3 spin;
  float maxAcceleration = 0;
  float maxAngularAcceleration = 0;
  std::optional<float> mass{};  // what the body weighs to those that it pushes, if not its own mass
};

struct Velocity {
  /// Of the point that lies that far from the centre of mass.
  Vector3 At(const Vector3& arm) const { return FromBullet(linear + angular.cross(ToBullet(arm))); }

  btVector3 linear = Zero();
  btVector3 angular = Zero();
};

/// One of a body's pairs.
struct ContactEdge {
  BodyIndex other;
  PairIndex pair;
};

class Motions;
struct AwakeBody;

/// All that a rigid body has but its motion, in px, kg and s. Its pose and velocity are in the world's Motions, where a
/// step finds them side by side with the others'. The getters here fetch them for code that looks at one body.
struct Body {
  /// What few bodies have.
  struct Extras {
    std::optional<Pose> ahead;   // where a kinematic body's actor has gone
    std::vector<BodyId> spared;  // by a character, in order
    std::vector<JointIndex> joints;
    std::optional<Drive> drive;  // only within a tick; with one it does not bounce
    Velocity kept;               // while it is not awake, for when it is
  };

  bool IsDynamic() const { return motion == Motion::DYNAMIC; }
  bool IsAwake() const { return activity == Activity::AWAKE; }
  bool IsLost() const { return activity == Activity::LOST; }
  bool IsSleeping() const { return IsDynamic() && !IsAwake(); }

  /// A soft body that is static or kinematic keeps its present shape, and counts as rigid.
  SoftBody* FindSoft() const { return !IS_SLIM && IsDynamic() ? geometry->soft : nullptr; }

  Extras& EditExtras();
  const Pose* FindAhead() const { return extras && extras->ahead ? &*extras->ahead : nullptr; }
  const Drive* FindDrive() const { return extras && extras->drive ? &*extras->drive : nullptr; }
  bool Spares(BodyId other) const { return extras && std::ranges::binary_search(extras->spared, other); }
  std::span<const JointIndex> GetJoints() const { return extras ? extras->joints : std::span<const JointIndex>(); }
  bool IsJointed() const { return extras && !extras->joints.empty(); }
  std::span<const ContactEdge> GetEdges() const { return {edges.data(), edges.size()}; }

  /// One that is not awake has that of a body at rest.
  const AwakeBody& GetAwake() const;

  // Where it is.
  Pose GetPose() const;
  Quaternion GetOrientation() const;
  btVector3 GetCentre() const;       // of mass
  btTransform GetTransform() const;  // of its centre of mass
  Vector3 GetCentreOfMass() const { return FromBullet(GetCentre()); }
  /// Of its centre of mass, if it had that pose.
  btTransform TransformFor(const Pose& pose) const;
  /// Queries see a kinematic body where its actor is.
  btTransform GetQueryTransform() const;
  /// That of its proxy, which is larger than the body so that it seldom has to move.
  Box GetBox() const;

  // How it moves.
  Velocity GetVelocity() const;
  Vector3 GetLinearVelocity() const { return FromBullet(GetVelocity().linear); }
  Vector3 GetAngularVelocity() const { return FromBullet(GetVelocity().angular); }
  /// Of the point that lies that far from its centre of mass.
  Vector3 GetPointVelocity(const Vector3& arm) const;
  /// That it has been given for the next tick.
  Vector3 GetForce() const;

  /// From gravity, given in px/s², and its constant force. `unit` is the metres in a pixel.
  btVector3 GetSteadyAcceleration(const btVector3& gravity, float unit) const {
    return gravity * settings.gravityScale + ToBullet(settings.constantForce) * (inverseMass / unit);
  }

  /// Along the world's axes. Zero unless it is dynamic and free to turn.
  btMatrix3x3 GetInverseInertia() const;

  /// 1 for each of its degrees of freedom, and 0 for the others.
  btVector3 GetLinearFactor() const { return {1, 1, planar ? 0.0F : 1.0F}; }
  btVector3 GetAngularFactor() const {
    return IsDynamic() && settings.rotationLocked ? Zero() : btVector3(planar ? 0 : 1, planar ? 0 : 1, 1);
  }

  Motions* motions = nullptr;  // null in a record that holds no body
  const Geometry* geometry = nullptr;
  BodyIndex index = BodyIndex::NONE;
  std::uint32_t serial = 0;  // counts the bodies of its world, and gives them their order
  Motion motion = Motion::DYNAMIC;
  Activity activity = Activity::RESTING;
  Role role = Role::ACTOR;
  bool planar = false;
  bool ghost = false;         // a btGhostObject, which lists the static bodies that it meets too
  bool overcrowded = false;   // it meets none of its own sort until it has room
  bool weightless = false;    // free of gravity, fields and its constant force
  bool swarms = false;        // a field ties it to other bodies, with which it settles
  bool putToSleep = false;    // by the program, so that only an awake body wakes it by touch
  std::uint8_t restTier = 0;  // that it was last solved in, and wakes in
  BodyId id = BodyId::NONE;
  std::unique_ptr<Extras> extras;
  boost::container::small_vector<ContactEdge, 2> edges;
  BodySettings settings;
  float inverseMass = 0;
  float depth = 0;                  // its z in a planar world
  std::uint32_t disturbedAt = 0;    // the tick of the last disturbance that has reached it
  std::uint32_t recoversUntil = 0;  // the last tick in which it is shifted out of an overlap at any price
  float restStiffness = 0;          // that its contacts last needed, and need again once it wakes
  Vector3 restGravity;              // m/s², that it fell asleep under
  Vector3 fieldAcceleration;
  btCollisionObject* object = nullptr;
};

/// Orders pairs of bodies. In the order of their serials, each box of a wall would be pushed from the same side first,
/// and the wall would lean until it fell. So they are scattered, by the finaliser of SplitMix64, which is one to one.
inline std::uint64_t RankPair(const Body& one, const Body& two) {
  std::uint64_t mixed = std::uint64_t{std::max(one.serial, two.serial)} << 32U | std::min(one.serial, two.serial);
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31U);
}

/// The velocity of B over A at which their surfaces do not slip.
inline Vector3 GetCarryingVelocity(const Body& a, const Body& b) {
  return a.settings.surfaceVelocity - b.settings.surfaceVelocity;
}

inline Motion GetMotion(const BodySettings& settings) {
  const Motion free = settings.guided ? Motion::KINEMATIC : Motion::DYNAMIC;
  return settings.kinematic ? Motion::KINEMATIC : (settings.mass > 0 ? free : Motion::STATIC);
}

/// Whether one is a sensor to the other.
inline bool IsSensorPair(const BodySettings& a, const BodySettings& b) {
  return a.sensor || b.sensor || (a.sensorMask & b.filter.group) != 0 || (b.sensorMask & a.filter.group) != 0;
}

/// The pair's rolling resistance, times the radius of the smaller of those that can roll.
inline float FindRollingLever(const Body& a, const Body& b) {
  const float resistance = std::max(a.settings.rollingResistance, b.settings.rollingResistance);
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

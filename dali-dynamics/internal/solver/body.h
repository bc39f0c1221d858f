#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/public-api/ids.h>

class btCollisionObject;  // NOLINT(readability-identifier-naming): Bullet's name

namespace DaliDynamics::Internal {

/// Identifies a body for as long as it is in its world. Unlike a BodyId, an index is small and is reused.
enum class BodyIndex : std::uint32_t { NONE = 0xFFFFFFFF };

/// Every world's first body is its ground. The unused lanes of a contact batch refer to this body.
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
  CHARACTER,  // a character's body, which is notified when something near it changes
  GUEST,      // an object that user code added directly to Bullet's world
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

/// Target velocities toward which the solver steers a dragged or snapped body. The acceleration is bounded, so the body
/// stays dynamic and still yields to contacts and joints.
struct Drive {
  Vector3 velocity;
  Vector3 spin;
  float maxAcceleration = 0;
  float maxAngularAcceleration = 0;
  std::optional<float> mass{};  // the mass that the bodies it pushes feel, if not its own
};

struct Velocity {
  /// The velocity of the point at offset `arm` from the centre of mass.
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

/// A rigid body's state apart from its motion, in px, kg and s. Its pose and velocity are in the world's Motions, in
/// dense arrays that a step can run through. The getters here fetch them for code that looks at one body.
struct Body {
  /// State that few bodies need, allocated on demand.
  struct Extras {
    std::optional<Pose> ahead;   // where a kinematic body's actor has gone
    std::vector<BodyId> spared;  // the bodies that a character's body must not push, sorted
    std::vector<JointIndex> joints;
    std::optional<Drive> drive;  // set only within a tick; a driven body does not bounce
    Velocity kept;               // the velocity that the body will have when it wakes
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

  /// For a body that is not awake, this is the shared record of RESTING_SLOT.
  const AwakeBody& GetAwake() const;

  // Where it is.
  Pose GetPose() const;
  Quaternion GetOrientation() const;
  btVector3 GetCentre() const;       // of mass
  btTransform GetTransform() const;  // of its centre of mass
  Vector3 GetCentreOfMass() const { return FromBullet(GetCentre()); }
  /// The transform that the centre of mass would have if the body had `pose`.
  btTransform TransformFor(const Pose& pose) const;
  /// Queries see a kinematic body where its actor is.
  btTransform GetQueryTransform() const;
  /// The box of the broadphase proxy, which is larger than the body so that it seldom has to move.
  Box GetBox() const;

  // How it moves.
  Velocity GetVelocity() const;
  Vector3 GetLinearVelocity() const { return FromBullet(GetVelocity().linear); }
  Vector3 GetAngularVelocity() const { return FromBullet(GetVelocity().angular); }
  /// The velocity of the point at offset `arm` from the centre of mass.
  Vector3 GetPointVelocity(const Vector3& arm) const;
  /// The force that has been applied for the next tick.
  Vector3 GetForce() const;

  /// The acceleration from `gravity`, given in px/s², and from the body's constant force. `unit` is metres per pixel.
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
  bool ghost = false;  // a btGhostObject, which lists the static bodies that it meets too
  /// Had too many pairs, so it does not collide with others of its sort until it has room. See Overcrowding.
  bool overcrowded = false;
  bool weightless = false;    // free of gravity, fields and its constant force
  bool swarms = false;        // in the swarm: the bodies of many-body fields, which settle as one island
  bool putToSleep = false;    // by user code, so that only an awake body wakes it by touch
  std::uint8_t restTier = 0;  // the tier that it was last solved in, and wakes in
  BodyId id = BodyId::NONE;
  std::unique_ptr<Extras> extras;
  boost::container::small_vector<ContactEdge, 2> edges;
  BodySettings settings;
  float inverseMass = 0;
  float depth = 0;                  // its z in a planar world
  std::uint32_t disturbedAt = 0;    // the tick of the last disturbance that has reached it
  std::uint32_t recoversUntil = 0;  // overlap recovery runs in every tick until this one, and then only seldom
  float restStiffness = 0;          // AwakeBody::stiffness as it fell asleep, restored when it wakes
  Vector3 restGravity;              // m/s²: the gravity when it fell asleep
  Vector3 fieldAcceleration;
  btCollisionObject* object = nullptr;
};

/// A deterministic sort key for a pair of bodies. In plain serial order, each box of a wall would be pushed from the
/// same side first, and the wall would lean until it fell. So the serials are hashed by the finaliser of SplitMix64,
/// which is one to one.
inline std::uint64_t RankPair(const Body& one, const Body& two) {
  std::uint64_t mixed = std::uint64_t{std::max(one.serial, two.serial)} << 32U | std::min(one.serial, two.serial);
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31U);
}

/// The velocity of B relative to A at which their surfaces do not slip.
inline Vector3 GetCarryingVelocity(const Body& a, const Body& b) {
  return a.settings.surfaceVelocity - b.settings.surfaceVelocity;
}

inline Motion GetMotion(const BodySettings& settings) {
  const Motion free = settings.guided ? Motion::KINEMATIC : Motion::DYNAMIC;
  return settings.kinematic ? Motion::KINEMATIC : (settings.mass > 0 ? free : Motion::STATIC);
}

/// Whether either body is a sensor to the other.
inline bool IsSensorPair(const BodySettings& a, const BodySettings& b) {
  return a.sensor || b.sensor || (a.sensorMask & b.filter.group) != 0 || (b.sensorMask & a.filter.group) != 0;
}

/// The pair's rolling resistance, times the radius of the body that can roll, or the smaller radius if both can.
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

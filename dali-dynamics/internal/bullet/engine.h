#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/common/stopwatch.h>
#include <dali-dynamics/internal/common/workers.h>
#include <dali-dynamics/internal/solver/joint.h>
#include <dali-dynamics/internal/solver/load.h>
#include <dali-dynamics/internal/solver/motions.h>
#include <dali-dynamics/public-api/contact-settings.h>
#include <dali-dynamics/public-api/dynamics-statistics.h>

#include <functional>
#include <span>

// NOLINTBEGIN(readability-identifier-naming): Bullet's names
class btCollisionObject;
class btDiscreteDynamicsWorld;
class btRigidBody;
// NOLINTEND(readability-identifier-naming)

// This header is all that the higher layers see of this folder. It names bodies and joints by index, and uses plain
// values in px, kg and s. Lengths are in pixels because the tolerances are about what can be seen.
//
// Throughout this folder, "the program" is the application that uses the library, and a "guest" is an object that the
// program added directly to Bullet's world. A "tuned" world uses our narrowphase and solver, and a "stock" world uses
// Bullet's.
namespace DaliDynamics::Internal {

class World;

/// Returns the body that has an id, or NONE.
using BodyFinder = std::function<BodyIndex(BodyId)>;

/// Where two bodies touched, as reported in their events.
struct Touch {
  Vector3 point;
  Vector3 normal;  // from A to B
  Vector3 onA;     // from the shape's origin, along the body's axes
  Vector3 onB;
};

/// A pair of actors' bodies that touches or has just parted. A has the lower id.
struct PairReport {
  BodyIndex a;
  BodyIndex b;
  Touch touch;
  float impulse;  // summed over the last tick in which the pair was solved
  float impactSpeed;
  bool sensor;
  bool ended;
};

/// A body that a character found it was touching.
struct CharacterTouch {
  BodyIndex other;
  Vector3 point;
  Vector3 normal;  // points toward the character
  float speed;
};

/// A joint or a solid contact that keeps a body from moving freely.
struct Restraint {
  BodyIndex other;
  bool jointed;
  Vector3 normal{};  // points toward the restrained body
  float separation = UNBOUNDED;
};

/// A contact point, for drawing.
struct ContactMark {
  BodyIndex carrier;  // `point` is relative to this body's centre of mass, or is in simulation space if NONE
  Vector3 point;
  Vector3 normal;
};

/// The shape and filter of an overlap query or a cast.
struct Probe {
  const Geometry& geometry;
  Pose pose;
  std::uint32_t groups = 0xFFFFFFFF;
  /// If set, this is called once for each body in `groups` that is near enough to matter. It returns false to skip the
  /// body.
  std::function<bool(BodyIndex)> accept{};
  /// Whether kinematic bodies count where their actors are, rather than where the simulation has them.
  bool seesAhead = true;
};

/// One convex part of a body that a probe meets.
struct ProbeHit {
  BodyIndex body;
  BodyId id;
  std::uint32_t part;
  Vector3 point;     // on the body
  Vector3 normal;    // out of the body
  float separation;  // negative in overlap
  float fraction;    // of a cast's motion
};

using FoundBodies = boost::container::small_vector<BodyIndex, 64>;

/// The callbacks from an engine to its owner.
class EngineListener {
 public:
  virtual ~EngineListener() = default;
  /// A pair stopped touching between ticks, because a body was removed or changed.
  virtual void OnInterrupted(const PairReport& pair) = 0;
  /// A pair in which a body has a contact modifier is about to push. Called in the middle of a step.
  virtual void OnPreSolve(const PairReport& pair, ContactSettings& parameters) = 0;
  /// Gravity, or something near a character, has changed. May be called in the middle of a tick.
  virtual void OnAlerted(BodyIndex character) = 0;
  /// The program has changed something through Bullet.
  virtual void OnFrameNeeded() = 0;
  /// Runs code that calls into the program. The stage is read-only meanwhile, and an exception is kept for later.
  virtual void RunGuarded(const std::function<void()>& code) = 0;
  virtual bool IsReadOnly() const = 0;
};

/// One Bullet world, with the bodies and joints of a stage in it.
class Engine {
 public:
  Engine(const WorldSettings& settings, EngineListener& listener);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  const WorldSettings& GetSettings() const;
  /// In px/s².
  Vector3 GetGravity() const;
  void SetGravity(const Vector3& metresPerSecondSquared);
  void SetGravityTolerance(float tolerance);
  void SetSettleTime(float seconds);
  void SetSleepSuspended(bool suspended);
  /// The stopwatch that times the phases of a tick. The owner may use it for its own phases too.
  Stopwatch& GetStopwatch();
  const Workers& GetWorkers() const;
  DynamicsStatistics GetStatistics() const;
  /// Whether the engine is in a tick, or is calling the program's code. It may then be read, but not changed.
  bool IsBusy() const;

  // ---- Bodies

  /// The reference stays valid until the body is removed.
  const Body& GetBody(BodyIndex body) const { return mMotions.GetBody(body); }
  const Motions& GetMotions() const { return mMotions; }
  std::shared_ptr<const Geometry> ShareGeometry(BodyIndex body) const;
  /// The bodies of every Role, in no useful order.
  auto GetBodies() const { return mMotions.GetBodies(); }
  auto GetAwakeBodies() const { return mMotions.GetAwakeBodies(); }
  /// Returns the guest that has this id, or NONE.
  BodyIndex FindGuest(BodyId id) const;
  BodyIndex Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                const Pose& pose);
  /// The caller must have removed the body's joints. Returns the body's last linear and angular velocity.
  std::pair<Vector3, Vector3> Remove(BodyIndex body);
  /// Teleports a body, gives it another shape, or both.
  void Place(BodyIndex body, const Pose& pose, std::shared_ptr<const Geometry> geometry = nullptr);
  /// Sets a body exactly on a pose that it has almost reached, without waking anything or rechecking its pairs.
  void Align(BodyIndex body, const Pose& pose);
  void Configure(BodyIndex body, const BodySettings& settings);
  /// Freezes a body, and keeps it from colliding, until it is placed again. A dynamic body then resumes its velocity.
  void SetAside(BodyIndex body);
  /// Moves bodies out of the way of a boundary that has been placed, and wakes them. Returns whether it moved any.
  bool FollowWalls();
  /// Lets queries see a kinematic body where its actor is.
  void ShowAhead(BodyIndex body, const std::optional<Pose>& pose);
  /// Moves a kinematic body to `target` during the next tick, which must follow at once.
  void MoveKinematic(BodyIndex body, const Pose& target);

  // These setters wake nothing.
  void SetVelocity(BodyIndex body, const Vector3& linear, const Vector3& angular);
  void AddImpulse(BodyIndex body, const Vector3& linear, const Vector3& angular);
  void AddForce(BodyIndex body, const Vector3& force, const Vector3& torque);
  void SetDrive(BodyIndex index, const std::optional<Drive>& drive);
  void SetWeightless(BodyIndex body, bool weightless);
  void SetFieldAcceleration(BodyIndex body, const Vector3& acceleration, bool swarms);

  /// Wakes a body, with everything that it touches or is jointed to. Restarts its sleep timers and its settle time.
  void Wake(BodyIndex body);
  /// Wakes a body that `cause` acts on without a contact or joint. The body's settle time then runs from the last
  /// disturbance of `cause`, if that is later than its own.
  void WakeFor(BodyIndex cause, BodyIndex body);
  /// Wakes the bodies that this body touches or is jointed to.
  void WakeNeighbours(BodyIndex body);

  // ---- Joints

  JointIndex AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings);
  void RemoveJoint(JointIndex joint);
  void ConfigureJoint(JointIndex joint, const JointSettings& settings);
  const Joint& GetJoint(JointIndex joint) const;
  float ReadJointPosition(JointIndex joint, std::size_t axis);

  // ---- Pairs

  /// Brings the pairs of changed bodies up to date. Pairs that have parted are reported to OnInterrupted().
  void ApplyChanges();
  /// Whether the filter callback allows the two bodies to collide.
  bool MayMeet(BodyIndex a, BodyIndex b) const;
  /// Appends the body's pairs that have started and not ended.
  void ListContacts(BodyIndex body, std::vector<PairReport>& pairs) const;
  /// The sum of the hashes of the ids of the bodies that this body touches.
  std::uint64_t HashContacts(BodyIndex body) const;
  void ListRestraints(BodyIndex body, std::vector<Restraint>& restraints) const;
  /// Appends the contact points of the body's pairs with bodies that have higher ids.
  void ListContactMarks(BodyIndex body, std::vector<ContactMark>& marks) const;

  // ---- Characters. A character's kinematic body follows it up to a tick late.

  /// The character has moved by its own will, so the settle time restarts for the bodies that it reaches.
  void NoteCharacterMoved(BodyIndex character);
  /// Makes a character weigh on `ground` until the next call, or until LiftLoad(). Wakes nothing.
  void SetLoad(BodyIndex character, BodyIndex ground, const Load& load);
  void LiftLoad(BodyIndex character);
  /// Marks these pairs as touching until the next call, or until one body of the pair is placed.
  void SetCharacterTouches(BodyIndex character, std::span<const CharacterTouch> touches);
  /// Sets the dynamic bodies that the character reports contacts with, but neither pushes nor supports.
  void SetSpared(BodyIndex character, std::span<const BodyId> spared);
  bool Spares(BodyIndex character, BodyId other) const;
  /// Returns the body with that id if the character has a pair with it, and otherwise NONE.
  BodyIndex FindPartner(BodyIndex character, BodyId id) const;
  /// Appends the other bodies whose boxes overlap `region` and that may collide with the character, in no order.
  void FindNeighbours(BodyIndex character, const Box& region, std::vector<BodyIndex>& found) const;

  // ---- Queries

  /// Appends the bodies of those groups whose boxes pass a test, in no order. In a planar world the boxes are flat.
  void FindBodies(std::uint32_t groups, const std::function<bool(const Box&)>& test,
                  std::vector<BodyIndex>& found) const;
  /// Appends every body that the probe touches, in order of id.
  void FindOverlaps(const Probe& probe, FoundBodies& found) const;
  /// Appends, for every part in the way, the place where the moving probe first comes within `separation` px of that
  /// part, and never nearer. A part that is already that near is hit at fraction 0. Hits are in order of body id.
  void Cast(const Probe& probe, const Vector3& motion, float separation, std::vector<ProbeHit>& hits) const;
  /// Casts the probe, and passes `take` the hits on one body at a time, roughly from near to far. `take` returns the
  /// fraction beyond which it wants no more bodies.
  void CastNearFirst(const Probe& probe, const Vector3& motion,
                     const std::function<float(std::span<const ProbeHit>)>& take) const;
  /// Whether an infinite line passes through a body at its simulated pose. `dot` is the geometry of a point. In a
  /// planar world the line runs along z.
  bool IsPierced(BodyIndex index, const Geometry& dot, const Vector3& through, const Vector3& direction) const;

  // ---- A tick, in order

  /// The number of the last tick.
  std::uint32_t GetTick() const;
  bool NeedsTicks() const;
  void Tick(float seconds);
  /// The bodies that blew up or left all bounds in the last tick.
  std::span<const BodyIndex> GetLostBodies() const;
  /// Appends the pairs that started or ended in the last tick, in no order.
  void TakeTransitions(std::vector<PairReport>& pairs);
  /// Appends the pairs that have started and have a body that was awake in the last tick.
  void ListActivePairs(std::vector<PairReport>& pairs) const;
  /// Puts the islands that have come to rest to sleep.
  void UpdateSleep();
  /// Fills `bodies` with the bodies that may have fallen asleep or woken since the last call.
  void TakeSleepChanges(std::vector<BodyIndex>& bodies);
  /// Fills `joints` with the joints that broke in the last tick. They are disabled, and the caller must remove them.
  void TakeBrokenJoints(std::vector<JointIndex>& joints);
  /// Frees the step's scratch buffers once a large scene has almost come to rest. Returns whether it did.
  bool ReleaseScratchIfCalm();

  // ---- Bullet's own objects, for a program that asks for them

  /// After this call, each tick checks every body for changes that the program has made through Bullet.
  btDiscreteDynamicsWorld& HandOutWorld();
  /// After this call, each tick checks this body for changes made through Bullet. The pointer keeps the btRigidBody
  /// alive after it has left the world.
  std::shared_ptr<btRigidBody> HandOutBody(BodyIndex body);
  /// Returns the listener of the engine that created an object, and the object's index there. The listener is null if
  /// no engine created the object, or if the object has left its world.
  static std::pair<EngineListener*, BodyIndex> Identify(const btCollisionObject& object);
  /// Reads the changes that the program has made through Bullet, to everything that it was handed or to one body.
  void ReadProgramChanges();
  void ReadProgramChanges(BodyIndex body);
  /// Call these around a frame in which time passes. They set how long the forces applied through Bullet last.
  void BeginFrame();
  void EndFrame();
  /// Removes everything that the program has added to Bullet's world.
  void RemoveGuests();

  // ---- Saving and loading, in the order of a stage file. When loading, the engine must already have the right bodies
  // and joints, and no pairs.

  /// Ends every pair, and tells the listener.
  void RemovePairs();

  /// Appends every pair that has started and not ended.
  void ListContacts(std::vector<PairReport>& pairs) const;

  /// For loading, in which a body may take over another body's id.
  void SetId(BodyIndex body, BodyId id);
  void SerializeJoint(Archive& archive, JointIndex joint);
  void SerializeSettings(Archive& archive);
  void SerializeMotions(Archive& archive, const BodyFinder& find, std::uint64_t tick);

  /// `boundary` is the world's boundary body, or NONE.
  void SerializeContacts(Archive& archive, const BodyFinder& find, BodyIndex boundary);

  /// How many objects and constraints the program has added, and whether it has installed a tick, filter or near
  /// callback, or an action. None of those is saved.
  std::size_t CountGuests() const;
  bool HasProgramCode() const;

 private:
  std::unique_ptr<World> mWorld;
  const Motions& mMotions;
};

}  // namespace DaliDynamics::Internal

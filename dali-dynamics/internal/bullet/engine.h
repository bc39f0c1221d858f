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

// All that later rooms see of this one. It speaks in indices and plain values, in px, kg and s.
namespace DaliDynamics::Internal {

class World;

/// Gives the body that has an id, or NONE.
using BodyFinder = std::function<BodyIndex(BodyId)>;

/// Where two bodies met, as their events tell it.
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
  float impulse;  // over the last tick in which it was solved
  float impactSpeed;
  bool sensor;
  bool ended;
};

/// What a character found that it touches.
struct CharacterTouch {
  BodyIndex other;
  Vector3 point;
  Vector3 normal;  // at the character
  float speed;
};

/// A joint or a solid contact that keeps a body from moving freely.
struct Restraint {
  BodyIndex other;
  bool jointed;
  Vector3 normal{};  // at the body
  float separation = UNBOUNDED;
};

/// A contact point, for drawing.
struct ContactMark {
  BodyIndex carrier;  // from whose centre of mass it is measured; NONE for simulation space
  Vector3 point;
  Vector3 normal;
};

/// A shape that is held into the world, to see what it meets.
struct Probe {
  const Geometry& geometry;
  Pose pose;
  std::uint32_t groups = 0xFFFFFFFF;
  /// If set, asked once about each body of those groups that is near enough to matter.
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

/// What an engine needs of its owner.
class EngineListener {
 public:
  virtual ~EngineListener() = default;
  /// A pair stopped touching between ticks, because a body left or was changed.
  virtual void OnInterrupted(const PairReport& pair) = 0;
  /// A pair with a body that modifies its contacts is about to push. It comes in the middle of a step.
  virtual void OnPreSolve(const PairReport& pair, ContactSettings& parameters) = 0;
  /// Gravity or something near a character has changed. It may come in the middle of a tick.
  virtual void OnAlerted(BodyIndex character) = 0;
  /// The program has changed something through Bullet.
  virtual void OnFrameNeeded() = 0;
  /// Runs code that calls the program's: the stage is read-only meanwhile, and an exception is kept for later.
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
  /// It times the phases of a tick, and the owner may go on with it.
  Stopwatch& GetStopwatch();
  const Workers& GetWorkers() const;
  DynamicsStatistics GetStatistics() const;
  /// Whether it is in a tick, or calling the program's code. It may then be read, but not changed.
  bool IsBusy() const;

  // ---- Bodies

  /// It stays where it is in memory until it is removed.
  const Body& GetBody(BodyIndex body) const { return mMotions.GetBody(body); }
  const Motions& GetMotions() const { return mMotions; }
  std::shared_ptr<const Geometry> ShareGeometry(BodyIndex body) const;
  /// Of every role, in no useful order.
  auto GetBodies() const { return mMotions.GetBodies(); }
  auto GetAwakeBodies() const { return mMotions.GetAwakeBodies(); }
  /// One of the program's own objects, or NONE.
  BodyIndex FindGuest(BodyId id) const;
  BodyIndex Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                const Pose& pose);
  /// Its joints have been removed. Gives its last linear and angular velocity.
  std::pair<Vector3, Vector3> Remove(BodyIndex body);
  /// Teleports it, gives it another shape, or both.
  void Place(BodyIndex body, const Pose& pose, std::shared_ptr<const Geometry> geometry = nullptr);
  /// Sets it on a pose that it has all but reached, and disturbs nothing.
  void Align(BodyIndex body, const Pose& pose);
  void Configure(BodyIndex body, const BodySettings& settings);
  /// Keeps it where it is, and from all others, until it is placed again. It keeps its velocity for then.
  void SetAside(BodyIndex body);
  /// Moves bodies out of the way of a boundary that has been placed, and wakes them. Gives whether it moved any.
  bool FollowWalls();
  /// Lets queries see a kinematic body where its actor is.
  void ShowAhead(BodyIndex body, const std::optional<Pose>& pose);
  /// Takes a kinematic body there during the next tick, which must follow at once.
  void MoveKinematic(BodyIndex body, const Pose& target);

  // These wake nothing.
  void SetVelocity(BodyIndex body, const Vector3& linear, const Vector3& angular);
  void AddImpulse(BodyIndex body, const Vector3& linear, const Vector3& angular);
  void AddForce(BodyIndex body, const Vector3& force, const Vector3& torque);
  void SetDrive(BodyIndex index, const std::optional<Drive>& drive);
  void SetWeightless(BodyIndex body, bool weightless);
  void SetFieldAcceleration(BodyIndex body, const Vector3& acceleration, bool swarms);

  /// With all that it touches or is jointed to. It starts its wait for sleep, and its settle time, afresh.
  void Wake(BodyIndex body);
  /// Wakes a body that another acts on without a contact or joint. Its settle time then runs from the other's last
  /// disturbance, if that was later.
  void WakeFor(BodyIndex cause, BodyIndex body);
  /// Wakes what it touches or is jointed to.
  void WakeNeighbours(BodyIndex body);

  // ---- Joints

  JointIndex AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings);
  void RemoveJoint(JointIndex joint);
  void ConfigureJoint(JointIndex joint, const JointSettings& settings);
  const Joint& GetJoint(JointIndex joint) const;
  float ReadJointPosition(JointIndex joint, std::size_t axis);

  // ---- Pairs

  /// Brings the pairs of changed bodies up to date, and interrupts those that have parted.
  void ApplyChanges();
  /// What the filter callback says of the two.
  bool MayMeet(BodyIndex a, BodyIndex b) const;
  /// Appends its pairs that have started and not ended.
  void ListContacts(BodyIndex body, std::vector<PairReport>& pairs) const;
  /// The sum of the hashes of the ids of the bodies that it touches.
  std::uint64_t HashContacts(BodyIndex body) const;
  void ListRestraints(BodyIndex body, std::vector<Restraint>& restraints) const;
  /// Appends the points of its pairs with bodies of higher ids.
  void ListContactMarks(BodyIndex body, std::vector<ContactMark>& marks) const;

  // ---- Characters. The kinematic body of one follows it up to a tick late.

  /// It has moved of its own will, so the settle time starts afresh for what it reaches.
  void NoteWill(BodyIndex character);
  /// It acts until the next call, or LiftLoad(). It wakes nothing.
  void SetLoad(BodyIndex character, BodyIndex ground, const Load& load);
  void LiftLoad(BodyIndex character);
  /// These pairs touch until the next call, or until one of the two is placed.
  void SetCharacterTouches(BodyIndex character, std::span<const CharacterTouch> touches);
  /// The dynamic bodies that it reports, but neither pushes nor holds up.
  void SetSpared(BodyIndex character, std::span<const BodyId> spared);
  bool Spares(BodyIndex character, BodyId other) const;
  /// The body of that id, if it has a pair with it; otherwise NONE.
  BodyIndex FindPartner(BodyIndex character, BodyId id) const;
  /// Appends the other bodies that the filter allows it and whose boxes reach a region, in no order.
  void FindNeighbours(BodyIndex character, const Box& region, std::vector<BodyIndex>& found) const;

  // ---- Queries

  /// Appends the bodies of those groups whose boxes pass a test, in no order. In a planar world the boxes are flat.
  void FindBodies(std::uint32_t groups, const std::function<bool(const Box&)>& test,
                  std::vector<BodyIndex>& found) const;
  /// Appends every body that the probe touches, by id.
  void FindOverlaps(const Probe& probe, FoundBodies& found) const;
  /// Appends, for every part, the place where the moving probe first comes within `separation` px of it, and never
  /// nearer. One that is that near at the start is hit at fraction 0. They come by body id.
  void Cast(const Probe& probe, const Vector3& motion, float separation, std::vector<ProbeHit>& hits) const;
  /// Casts until it touches, and hands `take` the hits on one body at a time, tending from near to far. That returns
  /// the fraction beyond which it wants no more bodies.
  void CastNearFirst(const Probe& probe, const Vector3& motion,
                     const std::function<float(std::span<const ProbeHit>)>& take) const;
  /// Whether an endless line meets a body, where the simulation has it. `dot` is the geometry of a point. A planar
  /// world looks along z.
  bool IsPierced(BodyIndex index, const Geometry& dot, const Vector3& through, const Vector3& direction) const;

  // ---- A tick, in order

  /// The number of the last one.
  std::uint32_t GetTick() const;
  bool NeedsTicks() const;
  void Tick(float seconds);
  /// Those that blew up or left all bounds in it.
  std::span<const BodyIndex> GetLostBodies() const;
  /// Appends the pairs that started or ended in it, in no order.
  void TakeTransitions(std::vector<PairReport>& pairs);
  /// Appends the pairs that have started and have a body that was awake in it.
  void ListActivePairs(std::vector<PairReport>& pairs) const;
  /// Puts the islands that have come to rest to sleep.
  void UpdateSleep();
  /// Gives the bodies that may have fallen asleep or woken since the last call.
  void TakeSleepChanges(std::vector<BodyIndex>& bodies);
  /// Gives the joints that broke in it. They act no more, and wait to be removed.
  void TakeBrokenJoints(std::vector<JointIndex>& joints);
  /// Once a large scene has all but come to rest, frees what its steps needed. Returns whether it did.
  bool ReleaseScratchIfCalm();

  // ---- Bullet's own objects, for a program that asks for them

  /// From then on, each tick looks at every body for what the program has done to it.
  btDiscreteDynamicsWorld& HandOutWorld();
  /// Likewise for this body. The pointer keeps it in memory after it has left the world.
  std::shared_ptr<btRigidBody> HandOutBody(BodyIndex body);
  /// The listener of the engine that made an object, and its index there; null for any other, and for one that has
  /// left.
  static std::pair<EngineListener*, BodyIndex> Identify(const btCollisionObject& object);
  /// Takes on what the program has done to what it was handed, or to one body.
  void ReadProgramChanges();
  void ReadProgramChanges(BodyIndex body);
  /// These enclose a frame that takes time, for the forces that the program has given.
  void BeginFrame();
  void EndFrame();
  /// Takes out all that the program has added.
  void RemoveGuests();

  // ---- Saving and loading, in the order of a stage file. For loading, it has the right bodies and joints, and no
  // pairs.

  /// Ends every pair, and tells the listener.
  void RemovePairs();

  /// Appends every pair that has started and not ended.
  void ListContacts(std::vector<PairReport>& pairs) const;

  /// A body that is loaded may take another's id.
  void SetId(BodyIndex body, BodyId id);
  void SerializeJoint(Archive& archive, JointIndex joint);
  void SerializeSettings(Archive& archive);
  void SerializeMotions(Archive& archive, const BodyFinder& find, std::uint64_t tick);

  /// `boundary` is the world's, or NONE.
  void SerializeContacts(Archive& archive, const BodyFinder& find, BodyIndex boundary);

  /// How many objects and constraints the program has added, and whether it has given callbacks or actions. Those are
  /// not saved.
  std::size_t CountGuests() const;
  bool HasProgramCode() const;

 private:
  std::unique_ptr<World> mWorld;
  const Motions& mMotions;
};

}  // namespace DaliDynamics::Internal

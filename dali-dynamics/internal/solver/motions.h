#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/assert.h>
#include <dali-dynamics/internal/common/slot-array.h>
#include <dali-dynamics/internal/common/workers.h>
#include <dali-dynamics/internal/solver/body.h>

#include <ranges>

class btRigidBody;  // NOLINT(readability-identifier-naming): Bullet's name

namespace DaliDynamics::Internal {

/// The index of an awake body in the arrays that a step works on. It can change when another body falls asleep.
using Slot = std::uint32_t;

/// The slot of every body that is not awake. It has no velocity and no inverse mass.
inline constexpr Slot RESTING_SLOT = 0;

/// The first slot of a real body. Those between RESTING_SLOT and this one are dummies that unused lanes write to. There
/// is one for each size of contact, since threads may write them at once.
inline constexpr Slot FIRST_SLOT = 4;

/// The island of a body that has not been linked to another, or is not dynamic.
inline constexpr std::uint32_t NO_ISLAND = 0xFFFFFFFF;

/// How well a step's contacts, which were found along a body's expected path, cover the path that it took.
enum class Course : std::uint8_t {
  AS_EXPECTED,
  DEVIATED,   // it left the expected path, so it needs continuous collision
  UNCOVERED,  // the same, because one of Bullet's algorithms finds its contacts, and those do not look ahead
  SWUNG,      // the same, because it rotated so far that its corners did not move in straight lines
};

/// The state that a body has only while it is awake, apart from the vectors in SpaceMotions.
struct AwakeBody {
  Body* body = nullptr;
  btRigidBody* object = nullptr;
  std::uint64_t colours = 0;  // a bit for each graph colour that its contacts use
  BodyIndex index = BodyIndex::NONE;
  std::uint32_t island = NO_ISLAND;
  std::uint32_t unlinkedAt = 0;    // the first tick in which it lost a link since its island was split; 0 if none
  std::uint32_t links = 0;         // how many of its pairs have contacts
  std::uint32_t contactEnds = 0;   // one for each contact with a dynamic body, and two for each with any other
  std::uint32_t joints = 0;        // how many of its joints are in the JointPlan
  std::uint32_t slowSteps = 0;     // consecutive steps below its sleep velocities
  std::uint32_t risingSteps = 0;   // recent steps in which it gathered speed, as a toppling body does
  std::uint32_t stayingSteps = 0;  // consecutive steps in which it stayed in one place, at any speed
  float extraInertia = 0;          // kg·px² of inertia that the solver adds, to keep a taut link steady
  float stiffness = 0;             // 1/s²: the square of the frequency that its contacts have lately needed
  Vector3 toBounce;                // from where it started the step to where it last bounced
  std::uint8_t tier = 0;           // the tier that its contacts are solved in: see Islands
  Course course = Course::AS_EXPECTED;
  bool dynamic = false;
  bool plain = false;      // dynamic, rigid, undamped and not driven
  bool supported = false;  // in the last step something held it against its acceleration
  bool bounced = false;    // in this step
  bool outOfTime = false;  // it is in the swarm (see Body::swarms), whose time to settle has run out
};

/// A pair that has an awake body but no contacts. Each step checks whether its bodies come near each other.
struct WatchedPair {
  BodyIndex a;
  BodyIndex b;
  PairIndex pair;
};

/// Where a body is as a step begins, and where it is expected to go if it meets nothing.
struct ExpectedPath {
  float GetTravel() const { return motion.length() + rotationTravel; }

  const Geometry* geometry;
  btTransform transform;
  btVector3 remainder;  // the part of its position that is too small to add to the float
  btVector3 motion;
  btVector3 turn;        // a rotation vector; zero for a ball, whose outline does not change
  float rotationTravel;  // how far rotation, or a soft body's deformation, may move its surface
};

/// What a body did in the step that has just been solved.
struct TakenPath {
  btTransform GetStartTransform() const { return btTransform(ToBullet(start.orientation), ToBullet(start.centre)); }

  Pose start;  // of its centre of mass
  Velocity startVelocity;
  btVector3 displacement;
  btVector3 flight;  // its acceleration, if nothing was holding it up
};

/// How a body's kinetic energy has changed in a solve, in kg·px²/s².
struct EnergyChange {
  float before;
  float after;
  float ofDifference;  // the energy that the change of its velocities would have by itself
  float work;          // done by the external forces
  float weight;        // the magnitude of those forces, in kg·px/s²
};

/// The poses and velocities of a world's bodies. They lie in dense arrays of 16 or 32 bytes a body, by index for all
/// bodies and by slot for those that are awake. SpaceMotions has the arrays; this is what the rest of the engine sees.
class Motions {
  template <typename Self>
  static auto ViewBodies(Self& self) {
    return std::views::iota(std::size_t{0}, self.mBodies.Extent()) |
           std::views::transform(
               [&self](std::size_t at) -> auto& { return self.mBodies[static_cast<BodyIndex>(at)]; }) |
           std::views::filter([](const Body& body) { return body.motions != nullptr; });
  }

 public:
  /// The bodies that need more work after Predict() or Advance().
  struct FollowUps {
    friend void MoveToEnd(FollowUps& from, FollowUps& to) {
      MoveToEnd(from.failed, to.failed);
      MoveToEnd(from.strayed, to.strayed);
    }

    std::vector<BodyIndex> failed;   // their position or speed would exceed the Limits
    std::vector<BodyIndex> strayed;  // their paths no longer fit their proxies' boxes
  };

  static std::unique_ptr<Motions> New(const WorldSettings& settings);

  Motions(const Motions&) = delete;
  Motions& operator=(const Motions&) = delete;
  virtual ~Motions() = default;

  Body& GetBody(BodyIndex body) { return mBodies[body]; }
  const Body& GetBody(BodyIndex body) const { return mBodies[body]; }
  std::size_t CountBodies() const { return mBodies.Count(); }

  /// Above every body's index.
  std::size_t GetEndIndex() const { return mBodies.Extent(); }
  /// Null if no body has that index.
  const Body* FindBody(BodyIndex body) const {
    return static_cast<std::size_t>(body) < mBodies.Extent() && mBodies[body].motions != nullptr ? &mBodies[body]
                                                                                                 : nullptr;
  }

  /// In no useful order.
  auto GetBodies() { return ViewBodies(*this); }
  auto GetBodies() const { return ViewBodies(*this); }

  auto GetAwakeBodies() const {
    return Awake() | std::views::transform([](const AwakeBody& awake) -> const Body& { return *awake.body; });
  }

  Slot SlotOf(BodyIndex body) const { return mSlots[static_cast<std::size_t>(body)]; }
  bool IsAwake(BodyIndex body) const { return SlotOf(body) != RESTING_SLOT; }
  Slot GetEndSlot() const { return static_cast<Slot>(mAwake.size()); }
  AwakeBody& operator[](Slot slot) { return mAwake[slot]; }
  const AwakeBody& operator[](Slot slot) const { return mAwake[slot]; }
  AwakeBody& Of(BodyIndex body) { return mAwake[SlotOf(body)]; }
  std::span<AwakeBody> Awake() { return std::span(mAwake).subspan(FIRST_SLOT); }
  std::span<const AwakeBody> Awake() const { return std::span(mAwake).subspan(FIRST_SLOT); }
  float GetStep() const { return mStep; }

  // ---- One body

  /// Adds a body, at rest at the origin.
  virtual Body& Add() = 0;

  /// The body must not be awake, and must have no pairs or joints.
  void Remove(BodyIndex body) {
    DALI_ASSERT(!IsAwake(body) && mBodies[body].edges.empty() && !mBodies[body].IsJointed());
    mBodies.Remove(body);
  }

  /// Gives the body a slot, and the velocity that was stored in `Extras::kept`.
  virtual void Wake(Body& body) = 0;

  /// Stops the body and frees its slot, into which the last awake body moves.
  virtual void Rest(Body& body) = 0;

  /// Updates the arrays from the body's settings, geometry, drive and field acceleration, and the world's gravity.
  virtual void Refresh(Body& body) = 0;

  virtual Pose GetCentrePose(const Body& body) const = 0;
  virtual btTransform GetTransform(const Body& body) const = 0;

  /// Places the body as if it had begun the step there.
  virtual void Teleport(Body& body, const Pose& centrePose) = 0;

  /// Moves an awake body as a part of its step.
  virtual void Move(const Body& body, const Pose& centrePose) = 0;

  virtual Velocity GetVelocity(Slot slot) const = 0;
  virtual void SetVelocity(Slot slot, const Velocity& velocity) = 0;

  /// The force and torque that act until the end of the next tick.
  virtual Velocity GetWrench(Slot slot) const = 0;
  virtual void SetWrench(Slot slot, const Velocity& wrench) = 0;

  /// The acceleration in this step from everything but contacts and joints.
  virtual btVector3 GetAcceleration(Slot slot) const = 0;

  /// How far the solver has moved and rotated the body in this step.
  virtual Velocity GetMoved(Slot slot) const = 0;
  virtual void SetMoved(Slot slot, const Velocity& moved) = 0;

  virtual ExpectedPath GetExpectedPath(const Body& body) const = 0;
  virtual TakenPath GetTakenPath(const Body& body) const = 0;
  virtual EnergyChange GetEnergyChange(Slot slot) const = 0;

  /// Restarts the body's sleep timers.
  virtual void ResetSleepTimers(Slot slot) = 0;

  /// Writes its pose and velocity into a Bullet object, at z = 0 in a planar world.
  virtual void WriteBack(const Body& body, btRigidBody& object) const = 0;

  /// Saves or loads the internal state that one step hands to the next.
  virtual void SerializeStepState(Archive& archive, Body& body) = 0;

  // ---- Boxes

  virtual Box GetBox(BodyIndex body) const = 0;
  virtual bool BoxesMeet(BodyIndex a, BodyIndex b) const = 0;

  /// Makes the body's proxy box cover `region`, with room for a few more steps of `motion`. Returns whether the box
  /// changed.
  virtual bool Cover(const Body& body, const Box& region, const btVector3& motion) = 0;

  /// Like Cover(), for an expected path that no longer fits the box.
  virtual void CoverPath(const Body& body) = 0;

  /// Appends its pairs with bodies whose boxes do not meet its own.
  virtual void ListPartedPairs(const Body& body, std::vector<PairIndex>& parted) const = 0;

  /// Like Cover(), for the path that the body has taken. Returns whether the box changed.
  virtual bool CoverTakenPath(const Body& body) = 0;

  /// Whether the boxes around their paths meet: the expected ones, or those that CoverTakenPath() has found.
  virtual bool PathsMeet(BodyIndex a, BodyIndex b) const = 0;

  /// Appends the pairs whose paths meet.
  virtual void ListNearPairs(std::span<const WatchedPair> pairs, std::vector<PairIndex>& near) const = 0;

  /// How much nearer the two are expected to come in this step, at the most.
  virtual float GetExpectedTravel(BodyIndex a, BodyIndex b) const = 0;

  /// How much nearer the two can have come, once the step has been solved.
  virtual float GetTravel(BodyIndex a, BodyIndex b) const = 0;

  // ---- A step, in order. Each works on the slots from `first` up to `end`.

  /// Works out each body's acceleration and expected path.
  virtual void Predict(Slot first, Slot end, FollowUps& followUps) = 0;

  /// Moves the dynamic bodies as far as the solver has found.
  virtual void Advance(Slot first, Slot end, FollowUps& followUps) = 0;

  /// Applies the damping that Advance() would have, to a body that was moved some other way.
  virtual void DampHalfStep(Slot slot) = 0;

  /// Counts the step toward each body's sleep, and writes the body into its Bullet object.
  virtual void Finish(Slot first, Slot end) = 0;

  virtual void ClearWrenches() = 0;
  virtual void ReleaseScratch() = 0;

 protected:
  explicit Motions(const WorldSettings& settings) : mSettings(settings), mStep(settings.GetStep()) {}

  const WorldSettings& mSettings;
  const float mStep;
  SlotArray<Body, BodyIndex> mBodies;
  std::vector<Slot> mSlots;  // by index
  std::vector<AwakeBody> mAwake{FIRST_SLOT};
};

}  // namespace DaliDynamics::Internal

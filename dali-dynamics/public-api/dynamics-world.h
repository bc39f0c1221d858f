#pragma once

#include <dali-dynamics/public-api/debug-line.h>
#include <dali-dynamics/public-api/dynamics-body.h>
#include <dali-dynamics/public-api/dynamics-boundary.h>
#include <dali-dynamics/public-api/dynamics-query.h>
#include <dali-dynamics/public-api/dynamics-statistics.h>
#include <dali-dynamics/public-api/dynamics-world-config.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace DaliDynamics {

class CharacterContactListener;
class DynamicsField;
class RegionMonitor;

/// A stage's physics world, from Stage::InitializeDynamics(). After Stage::TerminateDynamics() it is empty: queries
/// find nothing and settings have no effect.
///
/// Points and vectors are in simulation space, and points in px. That is stage space until you call SetRootActor(), and
/// then starts at the root actor's top left corner, and moves, rotates and scales with it.
///
/// Signals fire inside Stage::Update(), after each tick (fixed time step): contacts that started, are active and ended,
/// then sleep changes, each sorted by body id. A slot may do anything but call Update().
class DALI_DYNAMICS_API DynamicsWorld : public BaseHandle {
 public:
  /// What GetDebugLines() draws, to be combined with `|`.
  enum DEBUG_MODES {
    DEBUG_MODE_NONE = 0,                 ///< nothing
    DEBUG_MODE_WIREFRAME = 1,            ///< shapes, coloured by state
    DEBUG_MODE_FAST_WIREFRAME = 2,       ///< shapes, with fewer lines
    DEBUG_MODE_AABB = 4,                 ///< bounding boxes
    DEBUG_MODE_CONTACT_POINTS = 8,       ///< contact points and their normals
    DEBUG_MODE_NO_DEACTIVATION = 16,     ///< draws nothing, and keeps this world's bodies awake
    DEBUG_MODE_CONSTRAINTS = 32,         ///< joint frames
    DEBUG_MODE_CONSTRAINTS_LIMITS = 64,  ///< joint limits
    DEBUG_MODES_NORMALS = 128            ///< face normals
  };
  /// A signal with one list for each tick. The list is valid during the call, and is never empty.
  using CollisionListSignal = Signal<void(DynamicsWorld, std::span<const DynamicsCollision>)>;
  /// DALi's name for the type of SignalCollision().
  using CollisionSignalV2 = Signal<void(DynamicsWorld, DynamicsCollision)>;
  /// DALi's name for that signal. Nothing here connects by name.
  static constexpr const char* SIGNAL_COLLISION = "collision";

  /// For DALi's pointer spelling.
  const DynamicsWorld* operator->() const { return this; }
  /// Makes it empty.
  DynamicsWorld& operator=(std::nullptr_t /*null*/) { return *this = DynamicsWorld(); }

  /// A copy of the config that it was made from.
  DynamicsWorldConfig GetConfig() const;
  /// In m/s². A change wakes every body, unless it is within SetGravityTolerance(). Default: that of the config.
  void SetGravity(const Vector3& gravity) const;
  /// See SetGravity().
  Vector3 GetGravity() const;
  /// Changes the settle time; see DynamicsWorldConfig::SetSettleTime(). For moving bodies, the wait starts again.
  void SetSettleTime(float seconds) const;
  /// See SetSettleTime().
  float GetSettleTime() const;
  /// Changes the gravity tolerance, in m/s²; see DynamicsWorldConfig::SetGravityTolerance().
  void SetGravityTolerance(float tolerance) const;
  /// See SetGravityTolerance().
  float GetGravityTolerance() const;
  /// Simulates only the descendants of this actor, and ties simulation space to it. Moving it disturbs no body, so it
  /// can serve as a camera. Default: an empty handle, which means the whole stage.
  void SetRootActor(Actor root) const;
  /// Empty until set.
  Actor GetRootActor() const;
  /// From simulation space to stage space. Use its ApplyInverse() to bring a pointer's position into simulation space.
  Transform GetSimulationTransform() const;
  /// Keeps bodies inside that actor's rectangle, with walls that follow it. Collisions with the walls report that
  /// actor. The walls are infinite planes, and stay where they were while its size is 0. An empty handle removes them.
  /// If bodies move before the actor has ever had a size, there are no walls yet, and Stage::Update throws once.
  void SetBoundary(Actor actor, const BoundarySettings& settings = {}) const;
  /// Empty until set.
  Actor GetBoundary() const;
  /// See SetBoundary().
  BoundarySettings GetBoundarySettings() const;

  /// Allocates a collision group: 2, then 4, 8 and so on. Throws once all 31 have been given out.
  std::uint32_t NextCollisionGroup() const;
  /// Allocates a collision group index, which is negative if `nonColliding`.
  std::int32_t NextCollisionGroupIndex(bool nonColliding = false) const;

  /// The first body that the segment hits. Bodies that contain `from` are ignored.
  std::optional<RayHit> RayCast(const Vector3& from, const Vector3& to, const QueryFilter& filter = {}) const;
  /// Every body that the segment hits, once each, nearest first.
  std::vector<RayHit> RayCastAll(const Vector3& from, const Vector3& to, const QueryFilter& filter = {}) const;
  /// The first body that a shape hits as its origin moves from `from` to `to`. A body that the shape overlaps at the
  /// start is hit at fraction 0.
  std::optional<RayHit> ShapeCast(DynamicsShape shape, const Vector3& from, const Vector3& to,
                                  const Quaternion& orientation = {}, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes contain a point, sorted by body id.
  std::vector<Actor> QueryPoint(const Vector3& point, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes overlap the box between two opposite corners, sorted by body id.
  std::vector<Actor> QueryBox(const Vector3& corner, const Vector3& opposite, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes overlap a shape, sorted by body id.
  std::vector<Actor> QueryShape(DynamicsShape shape, const Vector3& position, const Quaternion& orientation = {},
                                const QueryFilter& filter = {}) const;

  /// Empty once it has left the world.
  DynamicsBody FindBody(BodyId id) const;
  /// Empty once it has left the world.
  DynamicsCharacter FindCharacter(CharacterId id) const;
  /// The joints of the stage's bodies, in the order of the actor tree. Saving and loading the stage keeps that order.
  std::vector<DynamicsJoint> GetJoints() const;
  /// In the order in which they were made.
  std::vector<DynamicsField> GetFields() const;
  /// In the order in which they were made.
  std::vector<RegionMonitor> GetRegionMonitors() const;
  /// The actors that keep the stage from going idle: awake bodies, and what animations, snaps and scrollers are moving.
  std::vector<Actor> GetAwakeActors() const;
  /// A hash of poses, velocities and contacts, for checking a replay.
  std::uint64_t GetStateHash() const;
  /// Counts, and the times of the last tick. The times are 0 unless SetProfilingEnabled() is on.
  DynamicsStatistics GetStatistics() const;
  /// Whether ticks are timed, at the cost of a few clock readings each. Default: false.
  void SetProfilingEnabled(bool enabled) const;
  /// See SetProfilingEnabled().
  bool IsProfilingEnabled() const;

  /// Any set of DEBUG_MODES. Default: none.
  void SetDebugDrawMode(int modes) const;
  /// See SetDebugDrawMode().
  int GetDebugDrawMode() const;
  /// The debug drawing of this frame, for any host to draw.
  std::vector<DebugLine> GetDebugLines() const;

  /// One listener serves every character; null removes it.
  void SetCharacterContactListener(std::shared_ptr<CharacterContactListener> listener) const;
  /// See SetCharacterContactListener().
  std::shared_ptr<CharacterContactListener> GetCharacterContactListener() const;
  /// Moves a character at its velocity for that long, up to 1,000 s, sliding along what it hits. Does nothing if it is
  /// in no world.
  void UpdateCharacter(DynamicsCharacter character, float seconds, const QueryFilter& filter = {}) const;
  /// Finds a character's contacts and ground without moving it.
  void RefreshCharacterContacts(DynamicsCharacter character, const QueryFilter& filter = {}) const;

  /// Each pair of bodies, when they start to touch and when they separate. DynamicsCollision::IsEnded() tells which.
  Signal<void(DynamicsWorld, DynamicsCollision)>& SignalCollision() const;
  /// The same signal, under DALi's other name.
  Signal<void(DynamicsWorld, DynamicsCollision)>& CollisionSignal() const { return SignalCollision(); }
  /// The pairs that started to touch in this tick.
  CollisionListSignal& SignalCollisionStart() const;
  /// The pairs that touch and have an awake body, those that just started included.
  CollisionListSignal& SignalCollisionActive() const;
  /// The pairs that stopped touching.
  CollisionListSignal& SignalCollisionEnd() const;
  /// Before each tick: the place for game logic, forces and UpdateCharacter(). Having a slot does not keep the stage
  /// from going idle.
  Signal<void(DynamicsWorld, float seconds)>& SignalTick() const;
  /// A body was stopped because its position or velocity passed the Limits, or was no longer finite. It stays frozen
  /// until you set its position, orientation or velocity.
  Signal<void(DynamicsWorld, DynamicsBody)>& SignalBodyLost() const;
};

}  // namespace DaliDynamics

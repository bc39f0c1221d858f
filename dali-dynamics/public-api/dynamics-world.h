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

/// A stage's simulation. It runs in simulation space: the root actor's, measured from its top left corner, or the
/// stage's while no root actor is set. Once terminated it is empty: queries find nothing and settings have no effect.
///
/// Signals fire inside Stage::Update(), after each tick: starts, actives, ends, then sleep changes, each by body ids.
/// A slot may do anything but call Update().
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

  /// For DALi's pointer spelling.
  const DynamicsWorld* operator->() const { return this; }

  /// A copy of the config that it was made from.
  DynamicsWorldConfig GetConfig() const;
  /// In m/s². A change wakes every body. Default: (0, 10, 0).
  void SetGravity(const Vector3& gravity) const;
  /// See SetGravity().
  Vector3 GetGravity() const;
  /// Replaces that of DynamicsWorldConfig::SetSettleTime(). What is moving gets the whole of the new time.
  void SetSettleTime(float seconds) const;
  /// See SetSettleTime().
  float GetSettleTime() const;
  /// Replaces that of DynamicsWorldConfig::SetGravityTolerance().
  void SetGravityTolerance(float tolerance) const;
  /// See SetGravityTolerance().
  float GetGravityTolerance() const;
  /// Only bodies below it, at any depth, are simulated, and moving it disturbs nothing. An empty handle means the
  /// stage.
  void SetRootActor(Actor root) const;
  /// Empty until set.
  Actor GetRootActor() const;
  /// Takes a point from simulation space to the stage; ApplyInverse() takes a pointer's position the other way.
  Transform GetSimulationTransform() const;
  /// Puts walls around that actor's rectangle, which follow it and keep bodies inside. Events name that actor.
  /// The walls are endless planes, and stay where they were while its size is 0. An empty handle removes them.
  void SetBoundary(Actor actor, const BoundarySettings& settings = {}) const;
  /// Empty until set.
  Actor GetBoundary() const;
  /// See SetBoundary().
  BoundarySettings GetBoundarySettings() const;

  /// A group bit that this call has not given before, from 2 up. Throws after the 31st.
  std::uint32_t NextCollisionGroup() const;
  /// A group index that this call has not given before; negative where `nonColliding`.
  std::int32_t NextCollisionGroupIndex(bool nonColliding = false) const;

  /// The nearest body along a line. Bodies that contain `from` are passed over.
  std::optional<RayHit> RayCast(const Vector3& from, const Vector3& to, const QueryFilter& filter = {}) const;
  /// Every body along a line, once each, nearest first.
  std::vector<RayHit> RayCastAll(const Vector3& from, const Vector3& to, const QueryFilter& filter = {}) const;
  /// The first body that a shape meets on its way. One that it starts in is hit at fraction 0.
  std::optional<RayHit> ShapeCast(DynamicsShape shape, const Vector3& from, const Vector3& to,
                                  const Quaternion& orientation = {}, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes contain a point, by id.
  std::vector<Actor> QueryPoint(const Vector3& point, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes overlap the box between two opposite corners, by id.
  std::vector<Actor> QueryBox(const Vector3& corner, const Vector3& opposite, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes overlap a shape, by id.
  std::vector<Actor> QueryShape(DynamicsShape shape, const Vector3& position, const Quaternion& orientation = {},
                                const QueryFilter& filter = {}) const;

  /// Empty once it has left the world.
  DynamicsBody FindBody(BodyId id) const;
  /// Empty once it has left the world.
  DynamicsCharacter FindCharacter(CharacterId id) const;
  /// Those of the stage's bodies, in the order of the tree. A loaded stage lists them in the same order as the saved
  /// one.
  std::vector<DynamicsJoint> GetJoints() const;
  /// In the order in which they were made.
  std::vector<DynamicsField> GetFields() const;
  /// In the order in which they were made.
  std::vector<RegionMonitor> GetRegionMonitors() const;
  /// What keeps the stage drawing.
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
  /// Moves a character by its velocity for that long, up to 1,000 s. It does nothing to one that is in no world.
  void UpdateCharacter(DynamicsCharacter character, float seconds, const QueryFilter& filter = {}) const;
  /// Finds a character's contacts and ground without moving it.
  void RefreshCharacterContacts(DynamicsCharacter character, const QueryFilter& filter = {}) const;

  /// Each pair as it starts, with its impact force, and as it ends, with force 0.
  Signal<void(DynamicsWorld, DynamicsCollision)>& SignalCollision() const;
  /// The same signal, under DALi's other name.
  Signal<void(DynamicsWorld, DynamicsCollision)>& CollisionSignal() const { return SignalCollision(); }
  /// The pairs that started.
  CollisionListSignal& SignalCollisionStart() const;
  /// The pairs that touch and have an awake body, those that just started included.
  CollisionListSignal& SignalCollisionActive() const;
  /// The pairs that ended.
  CollisionListSignal& SignalCollisionEnd() const;
  /// Before each tick: the place for steady forces and hand-driven characters. A slot does not keep the stage awake.
  Signal<void(DynamicsWorld, float seconds)>& SignalTick() const;
  /// A body left the limits, or blew up, and was stopped. It rests until it is given a pose or a velocity.
  Signal<void(DynamicsWorld, DynamicsBody)>& SignalBodyLost() const;
};

}  // namespace DaliDynamics

#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/slot-list.h>

namespace DaliDynamics::Internal {

/// The poses that a kinematic body's actor was given, and the time at which the body should reach each.
struct KinematicPath {
  struct Waypoint {
    double time;
    Pose pose;
  };

  bool IsUnderWay() const { return movingSlot != NOT_LISTED; }

  /// The pose that the body should have at `time`.
  Pose GetPoseAt(double time) const;
  void Serialize(Archive& archive);

  BodyIndex body = BodyIndex::NONE;
  std::vector<Waypoint> waypoints;  // if there are none, the body reaches the goal in one tick
  Pose goal;
  bool awaitsFrame = false;  // the move to the goal takes as long as the coming frame
  ListSlot movingSlot = NOT_LISTED;
  ListSlot unshownSlot = NOT_LISTED;
};

/// Takes kinematic bodies along their paths, so that they have their actors' true speed at any frame rate.
class Kinematics {
 public:
  explicit Kinematics(Engine& engine) : mEngine(engine) {}

  /// A move that is made during a tick is completed in the next tick. Any other move is spread over the coming frame.
  void Move(KinematicPath& path, const Pose& goal, bool inTick);
  void Stop(KinematicPath& path);
  void BeginFrame(double start, double end);
  /// Makes the next tick move each body to its path's pose at `time`.
  void AimAt(double time);
  /// Lets queries see each body where its actor is.
  void ShowGoals();

  /// Empties the lists of paths, before they are loaded.
  void Clear();
  /// Serializes which paths are under way. `findPath` returns null for a body that cannot have a path.
  void Serialize(Archive& archive, const std::function<KinematicPath*(BodyId)>& findPath);

  SlotList<KinematicPath, &KinematicPath::movingSlot> moving;

 private:
  Engine& mEngine;
  SlotList<KinematicPath, &KinematicPath::unshownSlot> mUnshown;
};

}  // namespace DaliDynamics::Internal

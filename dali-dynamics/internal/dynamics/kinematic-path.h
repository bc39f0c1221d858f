#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/slot-list.h>

namespace DaliDynamics::Internal {

/// The poses that a kinematic body's actor was given, and when it is to be at each.
struct KinematicPath {
  struct Waypoint {
    double time;
    Pose pose;
  };

  bool IsUnderWay() const { return movingSlot != NOT_LISTED; }

  /// Where it is to be at that time.
  Pose GetPoseAt(double time) const;
  void Serialize(Archive& archive);

  BodyIndex body = BodyIndex::NONE;
  std::vector<Waypoint> waypoints;  // if there are none, it reaches the goal in one tick
  Pose goal;
  bool awaitsFrame = false;  // the move to the goal takes as long as the coming frame
  ListSlot movingSlot = NOT_LISTED;
  ListSlot unshownSlot = NOT_LISTED;
};

/// Takes kinematic bodies along their paths, so that they have their actors' true speed at any frame rate.
class Kinematics {
 public:
  explicit Kinematics(Engine& engine) : mEngine(engine) {}

  /// A move that is made in a tick takes the next tick; any other takes the coming frame.
  void Move(KinematicPath& path, const Pose& goal, bool inTick);
  void Stop(KinematicPath& path);
  void BeginFrame(double start, double end);
  /// Has the next tick take each body to where its path is at that time.
  void AimAt(double time);
  /// Lets queries see each body where its actor is.
  void ShowGoals();

  /// Before the paths are loaded.
  void Clear();
  /// Which paths are under way. `findPath` gives null for a body that can have none.
  void Serialize(Archive& archive, const std::function<KinematicPath*(BodyId)>& findPath);

  SlotList<KinematicPath, &KinematicPath::movingSlot> moving;

 private:
  Engine& mEngine;
  SlotList<KinematicPath, &KinematicPath::unshownSlot> mUnshown;
};

}  // namespace DaliDynamics::Internal

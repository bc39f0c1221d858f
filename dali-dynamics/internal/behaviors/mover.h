#pragma once

#include <dali-dynamics/internal/behaviors/path-planner.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

/// Takes an actor to where a finger or a spring wants it, in its working space. A dynamic body stays dynamic: the
/// solver steers its velocity with a bounded force, so that it keeps colliding. Any other actor is placed directly.
class Mover {
 public:
  /// Where the actor should be at the end of one tick.
  struct Goal {
    Pose pose;
    /// How far the holding finger moved in this tick, if a finger holds the actor. A held body resists hits, while any
    /// other body bounces.
    std::optional<float> fingerStep{};
  };

  static Pose GetPose(const Node& node);
  /// Sets the actor's pose directly, ignoring collisions.
  static void Place(Node& node, const Pose& pose, Timing timing);

  /// Frees the actor's body from gravity and fields, until LetGo().
  void Hold(const Node& node);
  /// Moves or steers the actor toward the goal. Called before the world's step.
  void Steer(Node& node, const Goal& goal, float seconds);
  /// Whether the body may grow further: it does not visibly overlap any static or kinematic body.
  bool HasRoomToGrow(const BodyState& body);
  /// Removes the drive that Steer() set. Called after the world's step.
  void EndStep();
  /// Returns the body to gravity and fields. It keeps its velocity.
  void LetGo();
  void Serialize(Archive& archive) { archive.Link("movedBody", mBody); }

 private:
  std::weak_ptr<BodyState> mBody;
  PathScratch mScratch;
};

}  // namespace DaliDynamics::Internal

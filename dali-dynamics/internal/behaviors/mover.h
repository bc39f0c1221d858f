#pragma once

#include <dali-dynamics/internal/behaviors/path-planner.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

/// Takes an actor where a finger or a spring wants it, in its working space. A dynamic body is steered there through
/// the solver, so that it keeps colliding. Any other actor is put there.
class Mover {
 public:
  /// One tick's wish.
  struct Goal {
    Pose pose;
    /// How far the finger that holds it came in this tick. A held body resists hits; any other bounces.
    std::optional<float> fingerStep{};
  };

  static Pose GetPose(const Node& node);
  /// Puts it there, colliding with nothing.
  static void Place(Node& node, const Pose& pose, Timing timing);

  /// Frees its body of gravity and fields, and keeps it where it is.
  void Hold(const Node& node);
  /// For the coming step.
  void Steer(Node& node, const Goal& goal, float seconds);
  /// Whether no fixed body is in its way.
  bool HasRoomToGrow(const BodyState& body);
  /// After that step.
  void EndStep();
  /// Gives the body back to the world, with its velocity.
  void LetGo();
  void Serialize(Archive& archive) { archive.Link("movedBody", mBody); }

 private:
  std::weak_ptr<BodyState> mBody;
  PathScratch mScratch;
};

}  // namespace DaliDynamics::Internal

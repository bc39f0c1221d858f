#pragma once

#include <dali-dynamics/internal/behaviors/drag-state.h>

namespace DaliDynamics::Internal {

/// Attached to a snap area, and watches it on behalf of all the actors that are docked at its edges. Those actors then
/// cost nothing while the area keeps its position and size.
class Dock final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::DOCK;

  Dock() : ActorBehavior(KIND) {}

  /// Adds a docked actor. The area must be on a stage.
  void Admit(DragState& drag);
  /// Makes the next tick place the docked actors again. Called when one of them may have changed its own size.
  void Invalidate() { mSeen.reset(); }
  void Drive(float seconds) override;
  bool NeedsFrames() const override { return Measure() != mSeen; }
  void OnMembershipChanged() override;
  void Serialize(StageArchive& archive) override;

 private:
  /// The area's centre and half size in simulation space, followed by the same two in stage coordinates.
  using Measures = std::array<Vector3, 4>;

  Measures Measure() const;

  std::vector<std::weak_ptr<DragState>> mDocked;
  std::optional<Measures> mSeen;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/behaviors/drag-state.h>

namespace DaliDynamics::Internal {

/// Watches an area for all that is docked at its edges, so that those cost nothing while it keeps its place and size.
class Dock final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::DOCK;

  Dock() : ActorBehavior(KIND) {}

  /// The area is on a stage.
  void Admit(DragState& drag);
  /// One of them has changed its own size.
  void Invalidate() { mSeen.reset(); }
  void Drive(float seconds) override;
  bool NeedsFrames() const override { return Measure() != mSeen; }
  void OnMembershipChanged() override;
  void Serialize(StageArchive& archive) override;

 private:
  /// Its centre and half its size, in simulation space and on the stage.
  using Measures = std::array<Vector3, 4>;

  Measures Measure() const;

  std::vector<std::weak_ptr<DragState>> mDocked;
  std::optional<Measures> mSeen;
};

}  // namespace DaliDynamics::Internal

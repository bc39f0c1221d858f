#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

Dock::Measures Dock::Measure() const {
  const Node& area = *GetNode();
  const Transform simulated = area.GetSimulationTransform();
  const Transform staged = area.GetWorldTransform({});
  return {WithinLimits(simulated.position), WithinLimits(GetHalfBounds(area, simulated)), WithinLimits(staged.position),
          WithinLimits(GetHalfBounds(area, staged))};
}

void Dock::Admit(DragState& drag) {
  std::erase_if(mDocked, [&drag](const auto& docked) { return docked.expired() || docked.lock().get() == &drag; });
  mDocked.push_back(Share(drag));
  Activate();
}

void Dock::Drive(float /*seconds*/) {
  const Measures now = Measure();
  // Docked actors stay put if the area is unchanged, or has shrunk to nothing like a minimised window.
  if (std::exchange(mSeen, now) == now || now[1].x == 0 || now[1].y == 0) {
    return;
  }
  std::erase_if(mDocked,
                [this](const auto& docked) { return docked.expired() || !docked.lock()->FollowEdge(*GetNode()); });
  if (mDocked.empty()) {
    Delist();
  }
}

void Dock::OnMembershipChanged() {
  Delist();
  if (!mDocked.empty()) {
    Activate();
  }
}

void Dock::Serialize(StageArchive& archive) {
  archive.Links("docked", mDocked);
  archive.Optional("seen", mSeen, [&](Measures& seen) {
    archive.Number("center", seen[0], Ranges::POINT);
    archive.Number("half", seen[1], Ranges::POINT);
    archive.Number("centerOnStage", seen[2], Ranges::POINT);
    archive.Number("halfOnStage", seen[3], Ranges::POINT);
  });
}

}  // namespace DaliDynamics::Internal

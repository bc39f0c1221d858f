#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

void Gesture::Serialize(StageArchive& archive) {
  bool held = holder != 0;
  archive.Flag("enabled", mEnabled);
  archive.Flag("held", held);
  archive.Require(!held || GetNode() != nullptr, "held", "is true without an actor");
  if (archive.IsLoading()) {
    holder = 0;
    mLoadedHeld = held;
  }
}

void Gesture::FinishLoading() {
  if (std::exchange(mLoadedHeld, false)) {
    Drop(std::nullopt);
  }
}

}  // namespace DaliDynamics::Internal

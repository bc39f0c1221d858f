#include <dali-dynamics/internal/behaviors/behavior-service.h>

namespace DaliDynamics::Internal {

void Behavior::Enlist(Scene& scene) {
  if (GetEnlistedScene() != &scene) {
    Delist();
    mSelf = shared_from_this();
    mService = &scene.Use<BehaviorService>();
    mService->enlisted.Add(*this);
    enlistedInFrame = scene.GetFrameMark();
  }
}

void Behavior::Delist() {
  if (mService != nullptr) {
    mService->enlisted.Remove(*this);
    std::exchange(mService, nullptr)->delisted.push_back(std::move(mSelf));
  }
}

Scene* Behavior::GetEnlistedScene() const { return mService != nullptr ? &mService->GetScene() : nullptr; }

void ActorBehavior::Activate() {
  if (Scene* scene = GetScene()) {
    Enlist(*scene);
    scene->RequestFrame();
  }
}

}  // namespace DaliDynamics::Internal

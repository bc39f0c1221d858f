#pragma once

#include <dali-dynamics/internal/behaviors/animation-state.h>

namespace DaliDynamics::Internal {

/// Which animation has each of an actor's properties, and how fast that is changing.
class AnimatedActor final : public Attachment {
 public:
  static constexpr Kind KIND = Kind::ANIMATION;

  struct Claim {
    std::shared_ptr<AnimationState> animation;
    std::size_t channel = 0;
    Vector3 velocity{};
  };

  AnimatedActor() : Attachment(KIND) {}

  Claim& GetClaim(Property property) { return mClaims[static_cast<std::size_t>(property)]; }

  void OnMembershipChanged() override {
    Scene* scene = GetNode() != nullptr ? GetNode()->GetScene() : nullptr;
    for (const Claim& claim : mClaims) {
      if (claim.animation && scene != nullptr) {
        claim.animation->OnActorStaged(*scene);
      }
    }
  }

  void OnStageDestroyed() override {
    for (const Claim& claim : std::array(mClaims)) {
      if (claim.animation) {
        claim.animation->OnShutdown();
      }
    }
  }

 private:
  friend struct Keeper;

  std::array<Claim, PROPERTY_COUNT> mClaims;
};

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/animated-actor.h>

namespace DaliDynamics::Internal {

std::span<const AnimatedActor::Claim> AnimatedActor::GetClaims(const Node& node) {
  const auto* animated = node.Find<AnimatedActor>();
  return animated != nullptr ? std::span(animated->mClaims.data(), animated->mClaims.size()) : std::span<const Claim>();
}

void AnimatedActor::TakeFrom(const Node& node, const PropertyPart& part,
                             const std::function<bool(const Claim&)>& yields) {
  Claims losers;
  std::ranges::copy_if(GetClaims(node), std::back_inserter(losers), [&](const Claim& claim) {
    const PropertyPart& own = claim.GetChannel().part;
    return GetSharedGroup(own.group) == GetSharedGroup(part.group) && (own.axes & part.axes) != 0 && yields(claim);
  });
  for (const auto& [animation, channel] : losers) {
    // An orientation cannot be split by axis between two drivers, so the loser gives up all of it.
    animation->Yield(channel, GetSharedGroup(part.group) == PropertyGroup::ORIENTATION ? ALL_AXES : part.axes);
  }
}

void AnimatedActor::Remove(const AnimationState& animation, std::size_t channel) {
  mClaims.erase(std::ranges::find_if(
      mClaims, [&](const Claim& claim) { return claim.animation.get() == &animation && claim.channel == channel; }));
}

void AnimatedActor::OnMembershipChanged() {
  if (Scene* scene = GetNode() != nullptr ? GetNode()->GetScene() : nullptr) {
    for (const Claim& claim : mClaims) {
      claim.animation->OnActorStaged(*scene);
    }
  }
}

void AnimatedActor::OnStageDestroyed() {
  for (const Claim& claim : Claims(mClaims)) {
    if (claim.animation->GetEnlistedScene() == nullptr) {  // the animation is not running on another stage
      claim.animation->OnShutdown();
    }
  }
}

}  // namespace DaliDynamics::Internal

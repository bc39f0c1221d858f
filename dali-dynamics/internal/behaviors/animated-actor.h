#pragma once

#include <dali-dynamics/internal/behaviors/animation-state.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

/// Lists the animation channels that drive an actor's properties, or are waiting to begin. Each entry is a claim.
class AnimatedActor final : public Attachment {
 public:
  static constexpr Kind KIND = Kind::ANIMATION;

  struct Claim {
    const Channel& GetChannel() const { return animation->GetChannel(channel); }

    std::shared_ptr<AnimationState> animation;
    std::size_t channel = 0;
  };

  AnimatedActor() : Attachment(KIND) {}

  /// The span is valid until the actor's claims next change.
  static std::span<const Claim> GetClaims(const Node& node);
  /// Takes the axes of `part` away from each claim for which `yields` returns true. An animation that is left with no
  /// claims is interrupted.
  static void TakeFrom(const Node& node, const PropertyPart& part, const std::function<bool(const Claim&)>& yields);

  void Add(Claim claim) { mClaims.push_back(std::move(claim)); }
  void Remove(const AnimationState& animation, std::size_t channel);

  void OnMembershipChanged() override;
  void OnStageDestroyed() override;

 private:
  using Claims = boost::container::small_vector<Claim, 2>;

  Claims mClaims;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/behaviors/animation-state.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

/// The animations that have some of an actor's numbers, or are waiting to take them.
class AnimatedActor final : public Attachment {
 public:
  static constexpr Kind KIND = Kind::ANIMATION;

  struct Claim {
    const Channel& GetChannel() const { return animation->GetChannel(channel); }

    std::shared_ptr<AnimationState> animation;
    std::size_t channel = 0;
  };

  AnimatedActor() : Attachment(KIND) {}

  /// Valid until the next change to them.
  static std::span<const Claim> GetClaims(const Node& node);
  /// Takes those numbers from each claim that passes a test. An animation that is left with none is interrupted.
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

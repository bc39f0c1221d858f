#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

using EasingFunction = float (*)(float);
constexpr std::array<EasingFunction, 6> BUILT_IN_EASINGS{AlphaFunctions::Linear,      AlphaFunctions::EaseIn,
                                                         AlphaFunctions::EaseOut,     AlphaFunctions::EaseInOut,
                                                         AlphaFunctions::EaseOutBack, AlphaFunctions::Bounce};

constexpr Range ANIMATION_TIME = Ranges::UpTo(Limits::ANIMATION);

void KeepProperty(Archive& archive, Property& property) {
  archive.Choice("property", property, {"position", "orientation", "scale", "size", "color", "opacity"});
}

void KeepValueParts(Archive& archive, PropertyValue& value) {
  archive.Number("vector", value.vector, Ranges::PLACE);
  archive.Turn("orientation", value.orientation);
}

}  // namespace

void Keeper::Pass::KeepEasing(Key key, Easing& easing) {
  mArchive.Record(key, easing, [&] {
    Keep(mArchive, "spring", easing.spring);
    if (easing.spring) {
      return;
    }
    const EasingFunction* function = easing.function.target<EasingFunction>();
    auto number = static_cast<std::size_t>(
        std::ranges::find(BUILT_IN_EASINGS, function != nullptr ? *function : nullptr) - BUILT_IN_EASINGS.begin());
    if (number == BUILT_IN_EASINGS.size()) {
      mHasCustomEasing = true;
      number = 0;
    }
    mArchive.Choice("function", number, {"linear", "easeIn", "easeOut", "easeInOut", "easeOutBack", "bounce"});
    if (mArchive.IsLoading()) {
      easing.function = BUILT_IN_EASINGS[number];
    }
  });
}

void Keeper::Pass::KeepTrack(Track& track) {
  KeepActorLink("actor", track.node);
  KeepProperty(mArchive, track.property);
  mArchive.Optional("to", track.target, [this](PropertyValue& target) { KeepValueParts(mArchive, target); });
  mArchive.Number("by", track.way, Ranges::POINT);
  KeepEasing("easing", track.easing);
  mArchive.Number("delay", track.period.delay, ANIMATION_TIME);
  mArchive.OptionalNumber("duration", track.period.duration, ANIMATION_TIME);
}

void Keeper::Pass::KeepChannel(AnimationState& animation, std::size_t at) {
  if (mArchive.IsLoading()) {
    animation.mChannels.emplace_back(mScene.GetRootLayer(), Property::POSITION, Vector3::ZERO).node.reset();
  }
  Channel& channel = animation.mChannels[at];
  std::weak_ptr<Node> link = channel.node;
  KeepActorLink("actor", link);
  KeepProperty(mArchive, channel.property);
  mArchive.Group("start", [&] { KeepValueParts(mArchive, channel.mStart); });
  mArchive.Number("length", channel.mLength, Ranges::NOT_NEGATIVE);
  if (!mArchive.Copies(channel.mSpans)) {
    mArchive.Groups("spans", channel.mSpans, [this](Channel::Span& span) {
      KeepTrack(span.track);
      mArchive.Number("length", span.length, Ranges::NOT_NEGATIVE);
      mArchive.Number("velocity", span.velocity);
    });
  }
  const std::shared_ptr<Node> node = link.lock();
  AnimatedActor::Claim unclaimed;
  AnimatedActor::Claim& claim = node ? UseAttachment<AnimatedActor>(*node).GetClaim(channel.property) : unclaimed;
  mArchive.Number("velocity", claim.velocity);
  if (mArchive.IsLoading() && node) {
    if (claim.animation) {
      claim.animation->Yield(claim.channel);
    }
    mArchive.Discard(claim.animation);
    claim = {Share(animation), at, claim.velocity};
    channel.node = node;
  }
}

void Keeper::Pass::KeepAnimation(AnimationState& animation) {
  mHasCustomEasing = false;
  mArchive.Number("duration", animation.duration, ANIMATION_TIME);
  mArchive.Integer("loopCount", animation.loopCount, 0, INT_MAX);
  mArchive.Flag("autoReverse", animation.autoReverse);
  KeepEasing("defaultEasing", animation.defaultEasing);
  if (!mArchive.Copies(animation.tracks)) {
    mArchive.Groups("tracks", animation.tracks, [this](Track& track) { KeepTrack(track); });
  }
  bool paused = animation.mState == Animation::PAUSED;
  mArchive.Flag("paused", paused);
  mArchive.Number("length", animation.mLength, Ranges::NOT_NEGATIVE);
  mArchive.Number("elapsed", animation.mElapsed, Ranges::NOT_NEGATIVE);
  if (mArchive.IsLoading()) {
    animation.mState = paused ? Animation::PAUSED : Animation::PLAYING;
    mArchive.Discard(animation.mChannels);
  }
  mArchive.List("channels", animation.mChannels.size(),
                [&](std::size_t at) { mArchive.Group(ITEM, [&] { KeepChannel(animation, at); }); });
  if (mArchive.IsReadingFile() && animation.IsTimer()) {
    animation.timerStage = Share(mScene);
    mScene.Use<BehaviorService>().Remember(animation);
  }
  if (mHasCustomEasing) {
    const std::shared_ptr<Node> node = animation.tracks.empty() ? nullptr : animation.tracks[0].node.lock();
    Omit("the custom easing of an animation" + (node ? " of actor \"" + node->name + "\"" : "") +
         ", which is saved as Linear");
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

#include <climits>
#include <unordered_set>

namespace DaliDynamics::Internal {
namespace {

using EasingFunction = float (*)(float);
constexpr std::array<EasingFunction, 6> BUILT_IN_EASINGS{AlphaFunctions::Linear,      AlphaFunctions::EaseIn,
                                                         AlphaFunctions::EaseOut,     AlphaFunctions::EaseInOut,
                                                         AlphaFunctions::EaseOutBack, AlphaFunctions::Bounce};

constexpr Range ANIMATION_TIME = Ranges::UpTo(Limits::ANIMATION);

// Returns the easing's index in BUILT_IN_EASINGS, or the size of that table if the easing is not in it.
std::size_t FindEasingNumber(const Easing& easing) {
  const EasingFunction* function = easing.function.target<EasingFunction>();
  return static_cast<std::size_t>(std::ranges::find(BUILT_IN_EASINGS, function != nullptr ? *function : nullptr) -
                                  BUILT_IN_EASINGS.begin());
}

bool IsCustom(const Easing& easing) { return !easing.spring && FindEasingNumber(easing) == BUILT_IN_EASINGS.size(); }

void SerializeEasing(Archive& archive, Key key, Easing& easing) {
  archive.Record(key, easing, [&] {
    Serialize(archive, "spring", easing.spring);
    if (easing.spring) {
      return;
    }
    std::size_t number = IsCustom(easing) ? 0 : FindEasingNumber(easing);
    archive.Choice("function", number, {"linear", "easeIn", "easeOut", "easeInOut", "easeOutBack", "bounce"});
    if (archive.IsLoading()) {
      easing.function = BUILT_IN_EASINGS[number];
    }
  });
}

}  // namespace

void Track::Serialize(StageArchive& archive) {
  archive.ActorLink("actor", node);
  part.Serialize(archive);
  archive.Optional("to", target, [&archive](PropertyValue& value) { value.Serialize(archive); });
  archive.Number("by", way, Ranges::POINT);
  SerializeEasing(archive, "easing", easing);
  archive.Number("delay", period.delay, Ranges::UpTo(2 * Limits::ANIMATION));
  archive.OptionalNumber("duration", period.duration, ANIMATION_TIME);
  archive.Number("skipped", skipped, Ranges::SHARE);
  archive.Number("spared", spared, Ranges::SHARE);
}

void Channel::Serialize(StageArchive& archive) {
  double length = GetLength();  // saved only for other programs that read the file
  bool waits = !begun;
  archive.ActorLink("actor", node);
  part.Serialize(archive);
  archive.Group("start", [&] { mStart.Serialize(archive); });
  archive.Number("length", length, Ranges::NOT_NEGATIVE);
  if (!archive.Copies(mSpans)) {
    archive.Groups("spans", mSpans, [&archive](Span& span) {
      span.track.Serialize(archive);
      archive.Number("length", span.length, Ranges::NOT_NEGATIVE);
      archive.Number("velocity", span.velocity);
    });
  }
  archive.Number("velocity", startVelocity);
  archive.Flag("waits", waits);
  begun = !waits;
}

void Channel::SetPropertyGroup(PropertyGroup group) {
  part.group = group;
  for (Span& span : mSpans) {
    span.track.part.group = group;
  }
}

// Converts an animation from a version 1 file. That version has no separate opacity: its "opacity" is the colour's
// alpha. Such a track still animates the alpha if the animation also changes the actor's colour, as ColorTo() does.
// Otherwise the actor's alpha is moved into its opacity, so that a later OpacityTo() can make the actor visible again.
void AnimationState::SeparateOpacityFromColor() {
  std::unordered_set<const Node*> coloured;
  for (const Track& track : tracks) {
    if (track.part.group == PropertyGroup::COLOR) {
      coloured.insert(track.node.lock().get());
    }
  }
  for (Track& track : tracks) {
    if (track.part.group == PropertyGroup::OPACITY && coloured.contains(track.node.lock().get())) {
      track.part.group = PropertyGroup::ALPHA;
    }
  }
  for (Channel& channel : mChannels) {
    const auto node = channel.part.group == PropertyGroup::OPACITY ? channel.node.lock() : nullptr;
    if (node && coloured.contains(node.get())) {
      channel.SetPropertyGroup(PropertyGroup::ALPHA);
    } else if (node) {
      node->Write(PropertyGroup::OPACITY, node->Read(PropertyGroup::ALPHA), Timing::AT_ONCE);
      node->Write(PropertyGroup::ALPHA, {Vector3::ONE}, Timing::AT_ONCE);
    }
  }
}

void AnimationState::Serialize(StageArchive& archive) {
  bool paused = mState == Animation::PAUSED;
  archive.Number("duration", duration, ANIMATION_TIME);
  archive.Integer("loopCount", loopCount, 0, INT_MAX);
  archive.Flag("autoReverse", autoReverse);
  archive.Flag("essential", essential);
  SerializeEasing(archive, "defaultEasing", defaultEasing);
  if (!archive.Copies(tracks)) {
    archive.Groups("tracks", tracks, [&archive](Track& track) { track.Serialize(archive); });
  }
  archive.Flag("paused", paused);
  archive.Number("shortestLoop", mShortestLoop, ANIMATION_TIME);
  archive.Number("length", mLength, Ranges::NOT_NEGATIVE);
  archive.Number("elapsed", mElapsed, Ranges::NOT_NEGATIVE);
  if (!archive.Copies(mChannels)) {
    archive.Groups("channels", mChannels, [&archive](Channel& channel) { channel.Serialize(archive); });
  }
  archive.Warm([&] { archive.Counts(mClaimedChannels); });
  if (archive.IsFile() && (IsCustom(defaultEasing) || std::ranges::any_of(tracks, IsCustom, &Track::easing))) {
    const std::shared_ptr<Node> node = tracks.empty() ? nullptr : tracks[0].node.lock();
    archive.Omit("the custom easing of an animation" + (node ? " of actor \"" + node->name + "\"" : "") +
                 ", which is saved as Linear");
  }
  if (!archive.IsLoading()) {
    return;
  }
  if (archive.isVersion1) {
    SeparateOpacityFromColor();
  }
  mState = paused ? Animation::PAUSED : Animation::PLAYING;
  mWaitingChannels = mChannels.size();
  std::size_t held = 0;
  for (std::size_t at = 0; at < mChannels.size(); ++at) {
    if (const auto node = mChannels[at].node.lock()) {
      UseAttachment<AnimatedActor>(*node).Add({Share(*this), at});
      ++held;
    }
  }
  mClaimedChannels = std::max(archive.HasWarm() ? mClaimedChannels : 0, held);  // the saved count includes dead actors
  if (archive.IsFile() && IsTimer()) {
    timerStage = Share(archive.scene);
    archive.scene.Use<BehaviorService>().Remember(*this);
  }
}

}  // namespace DaliDynamics::Internal

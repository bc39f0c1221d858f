#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/dispose.h>

namespace DaliDynamics::Internal {

AnimationState::~AnimationState() {
  Dispose(std::tuple(std::move(tracks), std::move(mChannels), std::exchange(defaultEasing, {})));
}

Scene* AnimationState::FindStage() const {
  if (tracks.empty() && timerStage) {
    return timerStage->lock().get();
  }
  for (const Track& track : tracks) {
    if (const auto node = track.node.lock(); node && node->GetScene() != nullptr) {
      return node->GetScene();
    }
  }
  return nullptr;
}

// Tracks that change the same axis of a property share a channel, in which they apply in order.
Channel& AnimationState::ChooseChannel(const std::shared_ptr<Node>& node, const PropertyPart& part) {
  boost::container::small_vector<std::size_t, 3> sharing;
  for (const AnimatedActor::Claim& claim : AnimatedActor::GetClaims(*node)) {
    const PropertyPart& own = claim.GetChannel().part;
    if (claim.animation.get() == this && own.group == part.group && (own.axes & part.axes) != 0) {
      sharing.push_back(claim.channel);
    }
  }
  if (sharing.empty()) {
    UseAttachment<AnimatedActor>(*node).Add({Share(*this), mChannels.size()});
    ++mClaimedChannels;
    Channel& channel = mChannels.emplace_back();
    channel.node = node;
    channel.part = part;
    return channel;
  }
  for (; sharing.size() > 1; sharing.pop_back()) {
    DropClaim(sharing.back());
    mChannels[sharing[0]].Merge(mChannels[sharing.back()]);
  }
  return mChannels[sharing[0]];
}

void AnimationState::MakeChannels() {
  mChannels.clear();
  mElapsed = 0;
  mClaimedChannels = 0;
  mShortestLoop = tracks.empty() ? duration : 0;
  for (const Track& track : tracks) {
    if (const auto node = track.node.lock()) {
      ChooseChannel(node, track.part).Add(track, duration);
      mShortestLoop = track.easing.spring ? mShortestLoop : duration;
    }
  }
  mWaitingChannels = mClaimedChannels;
  for (Channel& channel : mChannels) {
    const auto node = channel.node.lock();
    if (!node) {
      continue;
    }
    // Other animations' channels that have yet to begin lose this property at once. Channels that are already running
    // keep it until this channel begins.
    AnimatedActor::TakeFrom(*node, channel.part, [this](const AnimatedActor::Claim& claim) {
      return claim.animation.get() != this && !claim.GetChannel().begun;
    });
    if (channel.GetStart() > 0) {
      channel.Plan(node->Read(channel.part.group), {}, 0);
    }
  }
  MeasureLength();
  BeginChannels(2 * ROUNDING_TIME);
}

void AnimationState::BeginChannels(double before) {
  const std::size_t waiting = mWaitingChannels;
  for (std::size_t at = 0; at < mChannels.size() && mWaitingChannels > 0; ++at) {
    Channel& channel = mChannels[at];
    const auto node = channel.begun || channel.GetStart() >= before - ROUNDING_TIME ? nullptr : channel.node.lock();
    if (!node) {
      continue;
    }
    const PropertyPart part = channel.part;
    channel.Plan(node->Read(part.group), Select(part.axes, Internal::GetVelocity(*node, part.group)), mElapsed);
    AnimatedActor::TakeFrom(*node, part, [](const AnimatedActor::Claim& claim) { return claim.GetChannel().begun; });
    if (part.group == PropertyGroup::POSITION) {
      TakePositionFromThrow(*node, part.axes);
    }
    channel.begun = true;
    --mWaitingChannels;
  }
  if (mWaitingChannels != waiting) {
    MeasureLength();
  }
}

void AnimationState::MeasureLength() {
  mLength = mShortestLoop;
  for (const Channel& channel : mChannels) {
    mLength = std::max(mLength, channel.GetLength());
  }
}

void AnimationState::DropClaim(std::size_t channel) {
  if (const auto node = std::exchange(mChannels[channel].node, {}).lock()) {
    node->Find<AnimatedActor>()->Remove(*this, channel);
    --mClaimedChannels;
  }
}

void AnimationState::Yield(std::size_t channel, Axes axes) {
  Channel& yielding = mChannels[channel];
  const auto node = yielding.node.lock();
  yielding.part.axes = Without(yielding.part.axes, axes);
  if (!node || (yielding.part.axes & yielding.GetMovingAxes()) != 0) {
    return;
  }
  DropClaim(channel);
  if (mClaimedChannels == 0) {
    Scene* stage = GetEnlistedScene() != nullptr ? GetEnlistedScene() : node->GetScene();
    Stop();
    if (stage != nullptr) {
      Post(*stage, {shared_from_this(), EmitHandle<Animation, AnimationState, &AnimationState::signalInterrupted>});
    }
  }
}

void AnimationState::Play(Scene* stage) {
  if (std::exchange(mState, Animation::PLAYING) == Animation::STOPPED) {
    MakeChannels();
  }
  if (stage != nullptr) {
    OnActorStaged(*stage);
  }
}

void AnimationState::OnActorStaged(Scene& scene) {
  if (mState == Animation::PLAYING && (GetEnlistedScene() == nullptr || HasNoActorOn(*GetEnlistedScene()))) {
    Enlist(scene);
    scene.Use<BehaviorService>().Introduce(*this);
    scene.RequestFrame();
  }
}

void AnimationState::Pause() {
  if (mState != Animation::PLAYING) {
    return;
  }
  mState = Animation::PAUSED;
  if (Scene* stage = GetEnlistedScene(); stage != nullptr && IsTimer()) {
    stage->Use<BehaviorService>().Remember(*this);
  }
  Delist();
}

void AnimationState::Stop() {
  const auto self = shared_from_this();  // the claims that are dropped below may be the only other references
  mStoppedProgress = GetProgress();
  mState = Animation::STOPPED;
  Delist();
  for (std::size_t channel = 0; channel < mChannels.size(); ++channel) {
    DropClaim(channel);
  }
}

void AnimationState::DropSlots() {
  signalFinished.DisconnectAll();
  signalInterrupted.DisconnectAll();
}

void AnimationState::OnShutdown() {
  const auto self = shared_from_this();
  Stop();
  DropSlots();
}

void AnimationState::OnLastStageDying(const Scene& scene) {
  if (Scene* stage = FindStage(); stage != nullptr && stage != &scene) {
    stage->Use<BehaviorService>().Introduce(*this);
  } else {
    DropSlots();
  }
}

}  // namespace DaliDynamics::Internal

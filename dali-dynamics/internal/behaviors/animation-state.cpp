#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>

namespace DaliDynamics::Internal {
namespace {

AnimatedActor::Claim& ClaimOn(Node& node, Property property) {
  return UseAttachment<AnimatedActor>(node).GetClaim(property);
}

void EmitFinished(const Message& message) {
  message.Sender<AnimationState>().signalFinished.Emit(MakeHandle<Animation>(message.sender));
}

}  // namespace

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

void AnimationState::Begin() {
  mChannels.clear();
  mElapsed = 0;
  mLength = tracks.empty() ? duration : 0;
  for (const Track& track : tracks) {
    const auto node = track.node.lock();
    if (!node) {
      continue;
    }
    if (auto* drag = node->Find<DragState>(); drag != nullptr && track.property == Property::POSITION) {
      drag->AbandonThrow();
    }
    AnimatedActor::Claim& claim = ClaimOn(*node, track.property);
    if (claim.animation.get() != this) {
      if (claim.animation) {
        claim.animation->Yield(claim.channel);
      }
      mChannels.emplace_back(*node, track.property, claim.velocity);
      claim = {Share(*this), mChannels.size() - 1, claim.velocity};
    }
    Channel& channel = mChannels[claim.channel];
    channel.Add(track, duration);
    mLength = std::max({mLength, channel.GetLength(), track.easing.spring ? 0.0 : duration});
  }
}

void AnimationState::Play(Scene* stage) {
  if (std::exchange(mState, Animation::PLAYING) == Animation::STOPPED) {
    Begin();
  }
  if (stage != nullptr) {
    OnActorStaged(*stage);
  }
}

void AnimationState::OnActorStaged(Scene& scene) {
  if (mState == Animation::PLAYING && (GetListingScene() == nullptr || HasNoAudience(*GetListingScene()))) {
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
  if (Scene* stage = GetListingScene(); stage != nullptr && IsTimer()) {
    stage->Use<BehaviorService>().Remember(*this);
  }
  for (const Channel& channel : mChannels) {
    if (const auto node = channel.node.lock()) {
      ClaimOn(*node, channel.property).velocity = {};
    }
  }
  Delist();
}

void AnimationState::Stop() {
  const auto self = shared_from_this();  // its claims may be all that holds it
  mStoppedProgress = GetProgress();
  mState = Animation::STOPPED;
  Delist();
  for (Channel& channel : mChannels) {
    if (const auto node = std::exchange(channel.node, {}).lock()) {
      ClaimOn(*node, channel.property) = {};
    }
  }
}

void AnimationState::OnShutdown() {
  const auto self = shared_from_this();
  Stop();
  signalFinished.DisconnectAll();
}

void AnimationState::OnLastStageDying(const Scene& scene) {
  if (Scene* stage = FindStage(); stage != nullptr && stage != &scene) {
    stage->Use<BehaviorService>().Introduce(*this);
  } else {
    signalFinished.DisconnectAll();
  }
}

AnimationState::Moment AnimationState::Locate(double elapsed) const {
  // The instant between two loops belongs to the earlier one.
  const double loop = mLength > 0 ? std::max(0.0, std::ceil((elapsed - ROUNDING_TIME) / mLength) - 1) : 0;
  const double seconds = std::min(elapsed - loop * mLength, mLength);
  return {loop, autoReverse && std::fmod(loop, 2) == 1 ? mLength - seconds : seconds};
}

float AnimationState::GetProgress() const {
  if (mState == Animation::STOPPED) {
    return mStoppedProgress;
  }
  return mLength > 0 ? static_cast<float>(Locate(mElapsed).seconds / mLength) : 0;
}

bool AnimationState::HasNoAudience(const Scene& scene) const {
  return !IsTimer() && std::ranges::none_of(mChannels, [&scene](const Channel& channel) {
    const auto node = channel.node.lock();
    return node && node->GetScene() == &scene;
  });
}

bool AnimationState::NeedsFrames() const { return loopCount != 0 || IsTimer() || !GetListingScene()->reducedMotion; }

void AnimationState::ListAwakeActors(std::vector<Actor>& actors) const {
  for (const Channel& channel : mChannels) {
    if (const auto node = channel.node.lock()) {
      actors.push_back(node->Handle());
    }
  }
}

std::shared_ptr<Node> AnimationState::FindActor(const Channel& channel, const Scene& scene) {
  const auto node = channel.node.lock();
  return node && (node->GetScene() == nullptr || node->GetScene() == &scene) ? node : nullptr;
}

void AnimationState::Jump(Scene& scene, double from, double to) {
  for (const Channel& channel : mChannels) {
    const auto node = FindActor(channel, scene);
    const PropertyValue value = channel.Evaluate(to, false, scene);
    const Property property = channel.property;
    if (node && channel.Evaluate(from, false, scene).WayTo(property, value).Length() > GetLeastChange(property)) {
      WriteProperty(*node, property, value, Timing::AT_ONCE);
      if (property < Property::COLOR) {
        node->Teleport(node->Position().Get());
      }
    }
  }
  if (WorldState* world = FindWorld(scene)) {
    world->Flush();
  }
}

void AnimationState::Show(Scene& scene, const Moment& from, const Moment& to, float seconds) {
  for (const Channel& channel : mChannels) {
    const auto node = FindActor(channel, scene);
    if (!node) {
      continue;
    }
    Vector3& velocity = ClaimOn(*node, channel.property).velocity;
    velocity = {};
    if (from.loop == to.loop && !channel.IsActiveBetween(from.seconds, to.seconds)) {
      continue;
    }
    const bool first = to.loop == 0;
    const PropertyValue value = channel.Evaluate(to.seconds, first, scene);
    WriteProperty(*node, channel.property, value, Timing::OVER_THE_TICK);
    // For a spring that may take over.
    const double moment = std::copysign(seconds / 16.0, to.seconds - from.seconds);
    const PropertyValue before = channel.Evaluate(std::max(to.seconds - moment, 0.0), first, scene);
    velocity = before.WayTo(channel.property, value) / static_cast<float>(std::abs(moment));
  }
}

void AnimationState::Drive(float seconds) {
  Scene& scene = *GetListingScene();
  if (loopCount == 0 && HasNoAudience(scene)) {
    if (std::ranges::all_of(mChannels, [](const Channel& channel) { return channel.node.expired(); })) {
      Stop();
    }
    Delist();
    return;
  }
  if (!NeedsFrames()) {
    return;
  }
  const StageContext::ReadOnly readOnly(scene);  // for the easing functions
  Moment from = Locate(mElapsed);
  // A loop count that was lowered lets the present loop end.
  const double end = loopCount > 0 ? std::max<double>(loopCount, from.loop + 1) * mLength : UNBOUNDED;
  const bool atOnce = scene.reducedMotion && !IsTimer();
  mElapsed = atOnce || mElapsed + seconds >= end - ROUNDING_TIME ? end : mElapsed + seconds;
  const Moment to = Locate(mElapsed);
  if (atOnce) {
    Jump(scene, from.seconds, to.seconds);
  } else if (to.loop != from.loop && !autoReverse) {
    Jump(scene, mLength, 0);
    from.seconds = 0;
  }
  Show(scene, from, to, seconds);
  if (mElapsed == end || mLength == 0) {
    Finish(scene);
  }
}

void AnimationState::Finish(Scene& scene) {
  Stop();
  mStoppedProgress = mLength > 0 ? mStoppedProgress : 1;
  Post(scene, {shared_from_this(), EmitFinished});
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/animation-state.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>

namespace DaliDynamics::Internal {
namespace {

void Write(Node& node, PropertyPart part, PropertyValue value, Timing timing) {
  part.axes = Without(part.axes, part.group == PropertyGroup::POSITION ? GetHeldAxes(node) : 0);
  if (part.axes == 0) {
    return;
  }
  if (part.axes != ALL_AXES) {
    value.vector = Select(part.axes, value.vector, node.Read(part.group).vector);
  }
  node.Write(part.group, value, timing);
  // A dynamic body must not gather speed while an animation is placing it.
  if (auto* body = node.Find<BodyState>(); body != nullptr && part.group == PropertyGroup::POSITION) {
    body->SetMotion(Vector3::ZERO, std::nullopt);
  } else if (body != nullptr && GetSharedGroup(part.group) == PropertyGroup::ORIENTATION) {
    body->SetMotion(std::nullopt, Vector3::ZERO);
  }
}

// Writes `to` as a teleport, so that a kinematic body gets no velocity from it. Skips a change too small to see.
void Jump(Node& node, const PropertyPart& part, const PropertyValue& from, const PropertyValue& to) {
  if (Select(part.axes, from.WayTo(part.group, to)).Length() <= GetLeastChange(part.group)) {
    return;
  }
  Write(node, part, to, Timing::AT_ONCE);
  if (GetSharedGroup(part.group) <= PropertyGroup::SIZE) {
    node.Teleport(node.Position().Get());
  }
}

}  // namespace

AnimationState::Moment AnimationState::Locate(double elapsed) const {
  // The instant between two loops belongs to the earlier loop.
  const double loop = mLength > 0 ? std::max(0.0, std::ceil((elapsed - ROUNDING_TIME) / mLength) - 1) : 0;
  const double seconds = std::min(elapsed - loop * mLength, mLength);
  const bool backward = autoReverse && std::fmod(loop, 2) == 1;
  return {loop, backward, backward ? mLength - seconds : seconds};
}

float AnimationState::GetProgress() const {
  if (mState == Animation::STOPPED) {
    return mStoppedProgress;
  }
  return mLength > 0 ? static_cast<float>(Locate(mElapsed).seconds / mLength) : 0;
}

bool AnimationState::HasNoActorOn(const Scene& scene) const {
  return !IsTimer() && std::ranges::none_of(mChannels, [&scene](const Channel& channel) {
    const auto node = channel.node.lock();
    return node && node->GetScene() == &scene;
  });
}

bool AnimationState::HasFades() const {
  return std::ranges::any_of(mChannels,
                             [](const Channel& channel) { return channel.IsFade() && !channel.node.expired(); });
}

bool AnimationState::NeedsFrames() const { return loopCount != 0 || !IsReduced(*GetEnlistedScene()) || HasFades(); }

double AnimationState::FindEnd(const Scene& scene, const Moment& now) const {
  if (loopCount == 1 && now.loop == 0 && IsReduced(scene)) {
    double end = 0;
    for (const Channel& channel : mChannels) {
      end = std::max(end, channel.GetLength(!channel.IsFade()));
    }
    return end;
  }
  // If the loop count was lowered below the current loop, that loop still plays to its end.
  return loopCount > 0 ? std::max<double>(loopCount, now.loop + 1) * mLength : UNBOUNDED;
}

double AnimationState::GetQuietSeconds() const {
  const Scene& scene = *GetEnlistedScene();
  const Moment now = Locate(mElapsed);
  double quiet = std::min(now.backward ? now.seconds : mLength - now.seconds, FindEnd(scene, now) - mElapsed);
  for (std::size_t at = 0; at < mChannels.size() && quiet > 0; ++at) {
    if (const Channel& channel = mChannels[at]; !channel.node.expired()) {
      const bool cut = IsReduced(scene) && !channel.IsFade();
      quiet = std::min(quiet, channel.begun ? channel.GetQuietSeconds(now.seconds, now.backward, cut)
                                            : channel.GetStart() - mElapsed);
    }
  }
  return IsReduced(scene) && loopCount > 1 && !HasFades() ? 0 : std::max(quiet, 0.0);
}

Vector3 AnimationState::GetVelocity(std::size_t channel) const {
  Scene* scene = GetEnlistedScene();
  const Channel& own = mChannels[channel];
  if (mElapsed == 0 && mState == Animation::PLAYING) {
    return own.startVelocity;
  }
  if (scene == nullptr || (IsReduced(*scene) && !own.IsFade())) {
    return {};
  }
  const StageContext::ReadOnly readOnly(*scene);  // easing functions are user code, and must not change the stage
  const Moment now = Locate(mElapsed);
  Vector3 velocity;
  own.Evaluate(now.seconds, now.loop == 0 ? Channel::Mode::FIRST_LOOP : Channel::Mode::LATER_LOOP, *scene, &velocity);
  return now.backward ? -velocity : velocity;
}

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

void AnimationState::JumpBack(Scene& scene, double from, double to) {
  for (const Channel& channel : mChannels) {
    if (const auto node = FindActor(channel, scene); node && channel.begun && (channel.IsFade() || !IsReduced(scene))) {
      constexpr auto MODE = Channel::Mode::LATER_LOOP;
      Jump(*node, channel.part, channel.Evaluate(from, MODE, scene), channel.Evaluate(to, MODE, scene));
    }
  }
  if (WorldState* world = FindWorld(scene)) {
    world->Flush();
  }
}

void AnimationState::Show(Scene& scene, const Moment& from, const Moment& to, bool ends) {
  for (const Channel& channel : mChannels) {
    const auto node = channel.begun ? FindActor(channel, scene) : nullptr;
    const bool cut = IsReduced(scene) && !channel.IsFade();
    // Under reduced motion, a movement that repeats shows only its final value.
    if (!node || (cut && loopCount != 1 && !ends) ||
        (from.loop == to.loop && !channel.IsActiveBetween(from.seconds, to.seconds))) {
      continue;
    }
    const auto mode = to.loop == 0 ? Channel::Mode::FIRST_LOOP : Channel::Mode::LATER_LOOP;
    const PropertyValue value = channel.Evaluate(to.seconds, cut && !to.backward ? Channel::Mode::CUT : mode, scene);
    if (cut) {
      Jump(*node, channel.part, node->Read(channel.part.group), value);
    }
    Write(*node, channel.part, value, cut ? Timing::AT_ONCE : Timing::OVER_THE_TICK);
  }
}

void AnimationState::Drive(float seconds) {
  Scene& scene = *GetEnlistedScene();
  if (loopCount == 0 && HasNoActorOn(scene)) {
    if (std::ranges::all_of(mChannels, [](const Channel& channel) { return channel.node.expired(); })) {
      Stop();
    }
    Delist();
    return;
  }
  if (!NeedsFrames()) {
    return;
  }
  Moment from = Locate(mElapsed);
  const double end = FindEnd(scene, from);
  const bool ends = mElapsed + seconds >= end - ROUNDING_TIME || (IsReduced(scene) && loopCount > 1 && !HasFades());
  if (ends || (loopCount != 1 && mElapsed + seconds >= mLength - ROUNDING_TIME)) {
    BeginChannels(UNBOUNDED);  // including the channels that start at the very end of the loop
  }
  const StageContext::ReadOnly readOnly(scene);  // easing functions are user code, and must not change the stage
  mElapsed = ends ? std::max(FindEnd(scene, from), mElapsed) : mElapsed + seconds;
  const Moment to = Locate(mElapsed);
  if (to.loop != from.loop && !autoReverse) {
    JumpBack(scene, mLength, 0);
    from.seconds = 0;
  }
  Show(scene, from, to, ends);
  if (ends || mLength == 0) {
    Finish(scene);
  }
}

void AnimationState::Finish(Scene& scene) {
  const bool backward = Locate(mElapsed).backward;
  Stop();
  mStoppedProgress = backward ? 0 : 1;
  Post(scene, {shared_from_this(), EmitHandle<Animation, AnimationState, &AnimationState::signalFinished>});
}

}  // namespace DaliDynamics::Internal

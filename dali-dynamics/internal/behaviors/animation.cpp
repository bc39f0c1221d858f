#include <dali-dynamics/internal/behaviors/animation-state.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/scene/property-index.h>
#include <dali-dynamics/internal/scene/timer-stage.h>
#include <dali-dynamics/public-api/stage.h>

#include <limits>

namespace DaliDynamics {

using Internal::AnimationState;
using Internal::Call;
using Internal::Change;
using Internal::PropertyGroup;
using Internal::PropertyValue;

namespace {

float ValidSeconds(const Call& call, const char* argument, float seconds) {
  return call.InRange(argument, seconds, 0, Limits::ANIMATION);
}

Easing ChooseEasing(const Call& call, const Easing& easing, const Easing& fallback) {
  if (easing.spring) {
    call.ValidSpring(*easing.spring);
  }
  return easing.spring || easing.function ? easing : fallback;
}

void AddTrack(const Change& call, const Animation& animation, const Actor& actor, Internal::Track track) {
  auto& state = call.Edit<AnimationState>(animation);
  track.node = Share(call.Get<Internal::Node>(actor, "actor"));
  track.easing = ChooseEasing(call, track.easing, state.defaultEasing);
  ValidSeconds(call, "period.delay", track.period.delay);
  ValidSeconds(call, "period.duration", track.period.duration.value_or(0));
  if (Internal::Scene* stage = track.node.lock()->GetScene(); stage != nullptr && state.lastStage == nullptr) {
    stage->Use<Internal::BehaviorService>().Introduce(state);
  }
  state.tracks.push_back(std::move(track));
}

Internal::Track To(PropertyGroup group, const PropertyValue& target, const Easing& easing, const TimePeriod& period) {
  return {{}, {group}, target, {}, easing, period};
}

Internal::Track To(const Call& call, const Property& property, float value, const Easing& easing,
                   const TimePeriod& period) {
  const Actor actor = property.GetActor();
  const Internal::PropertyPart part =
      ResolveProperty(call, call.Get<Internal::Node>(actor, "the property's actor"), property.GetIndex());
  const Vector3 target = Internal::Select(part.axes, Vector3::ONE * CheckPropertyValue(call, part.group, value));
  return {{}, part, PropertyValue{target}, {}, easing, period};
}

}  // namespace

Animation Animation::New(float seconds) {
  const auto state = std::make_shared<AnimationState>();
  state->duration = ValidSeconds(Call("Animation::New"), "seconds", seconds);
  return Internal::MakeHandle<Animation>(state);
}

Animation Animation::New(Stage stage, float seconds) {
  auto& scene = Call("Animation::New").Get<Internal::Scene>(stage, "stage");
  Animation timer = New(seconds);
  Internal::Peek<AnimationState>(timer)->timerStage = Share(scene);
  scene.Use<Internal::BehaviorService>().Introduce(*Internal::Peek<AnimationState>(timer));
  return timer;
}

void Animation::SetDuration(float seconds) const {
  const Change call("Animation::SetDuration");
  call.Edit<AnimationState>(*this).duration = ValidSeconds(call, "seconds", seconds);
}

float Animation::GetDuration() const { return Call("Animation::GetDuration").Get<AnimationState>(*this).duration; }

void Animation::SetDefaultEasing(const Easing& easing) const {
  const Change call("Animation::SetDefaultEasing");
  call.Edit<AnimationState>(*this).defaultEasing = ChooseEasing(call, easing, AlphaFunctions::Linear);
}

Easing Animation::GetDefaultEasing() const {
  return Call("Animation::GetDefaultEasing").Get<AnimationState>(*this).defaultEasing;
}

void Animation::SetLoopCount(int count) const {
  const Change call("Animation::SetLoopCount");
  auto& state = call.Edit<AnimationState>(*this);
  state.loopCount = static_cast<int>(call.Integer("count", count, 0, std::numeric_limits<int>::max()));
  if (Internal::Scene* scene = state.GetEnlistedScene()) {
    scene->RequestFrame();
  }
}

int Animation::GetLoopCount() const { return Call("Animation::GetLoopCount").Get<AnimationState>(*this).loopCount; }

void Animation::SetAutoReverse(bool reverse) const {
  Change("Animation::SetAutoReverse").Edit<AnimationState>(*this).autoReverse = reverse;
}

bool Animation::GetAutoReverse() const {
  return Call("Animation::GetAutoReverse").Get<AnimationState>(*this).autoReverse;
}

void Animation::SetEssential(bool essential) const {
  const Change call("Animation::SetEssential");
  auto& state = call.Edit<AnimationState>(*this);
  state.essential = essential;
  if (Internal::Scene* scene = state.GetEnlistedScene()) {
    scene->RequestFrame();
  }
}

bool Animation::IsEssential() const { return Call("Animation::IsEssential").Get<AnimationState>(*this).essential; }

void Animation::MoveTo(Actor actor, const Vector3& position, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::MoveTo");
  AddTrack(call, *this, actor, To(PropertyGroup::POSITION, {call.Point("position", position)}, easing, period));
}

void Animation::MoveBy(Actor actor, const Vector3& way, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::MoveBy");
  AddTrack(call, *this, actor, {{}, {PropertyGroup::POSITION}, {}, call.Point("way", way), easing, period});
}

void Animation::RotateTo(Actor actor, const Quaternion& orientation, const Easing& easing,
                         const TimePeriod& period) const {
  const Change call("Animation::RotateTo");
  AddTrack(call, *this, actor,
           To(PropertyGroup::ORIENTATION, {{}, call.Orientation("orientation", orientation)}, easing, period));
}

void Animation::RotateBy(Actor actor, Radian angle, const Vector3& axis, const Easing& easing,
                         const TimePeriod& period) const {
  const Change call("Animation::RotateBy");
  const Vector3 turn = call.Direction("axis", axis) * call.Within("angle", angle.radian, Limits::COORDINATE);
  AddTrack(call, *this, actor, {{}, {PropertyGroup::ORIENTATION}, {}, turn, easing, period});
}

void Animation::ScaleTo(Actor actor, const Vector3& scale, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::ScaleTo");
  AddTrack(call, *this, actor, To(PropertyGroup::SCALE, {call.Within("scale", scale, Limits::SCALE)}, easing, period));
}

void Animation::Resize(Actor actor, const Vector3& size, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::Resize");
  AddTrack(call, *this, actor,
           To(PropertyGroup::SIZE, {call.InRange("size", size, 0, Limits::COORDINATE)}, easing, period));
}

void Animation::ColorTo(Actor actor, const Vector4& color, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::ColorTo");
  const Vector3 rgb(call.Share("color.r", color.r), call.Share("color.g", color.g), call.Share("color.b", color.b));
  const Vector3 alpha(call.Share("color.a", color.a), 0, 0);
  AddTrack(call, *this, actor, To(PropertyGroup::COLOR, {rgb}, easing, period));
  AddTrack(call, *this, actor, To(PropertyGroup::ALPHA, {alpha}, easing, period));
}

void Animation::OpacityTo(Actor actor, float opacity, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::OpacityTo");
  AddTrack(call, *this, actor, To(PropertyGroup::OPACITY, {{call.Share("opacity", opacity), 0, 0}}, easing, period));
}

void Animation::AnimateTo(Property property, float value, const Easing& easing, const TimePeriod& period) const {
  const Change call("Animation::AnimateTo");
  call.Edit<AnimationState>(*this);
  AddTrack(call, *this, property.GetActor(), To(call, property, value, easing, period));
}

void Animation::AnimateBetween(Property property, const std::vector<KeyFrame>& frames, const TimePeriod& period) const {
  const Change call("Animation::AnimateBetween");
  call.Edit<AnimationState>(*this);
  if (frames.empty()) {
    call.Refuse("frames is empty; it must have a key frame");
  }
  std::vector<Internal::Track> tracks;  // all key frames are checked before any track is added
  float before = 0;
  for (const KeyFrame& frame : frames) {
    Internal::Track& track =
        tracks.emplace_back(To(call, property, frame.value, ChooseEasing(call, frame.easing, {}), period));
    track.skipped = std::exchange(before, call.InRange("a key frame's progress", frame.progress, before, 1));
    track.spared = 1 - before;
  }
  for (Internal::Track& track : tracks) {
    AddTrack(call, *this, property.GetActor(), std::move(track));
  }
}

void Animation::Play() const {
  const Change call("Animation::Play");
  auto& state = call.Edit<AnimationState>(*this);
  const Stage stage = state.tracks.empty() && !state.timerStage ? Internal::FindTimerStage()
                                                                : Internal::HandleTo<Stage>(state.FindStage());
  state.Play(stage ? &call.Edit<Internal::Scene>(stage) : nullptr);
}

void Animation::Pause() const { Change("Animation::Pause").Edit<AnimationState>(*this).Pause(); }

void Animation::Stop() const { Change("Animation::Stop").Edit<AnimationState>(*this).Stop(); }

void Animation::Clear() const {
  const Change call("Animation::Clear");
  auto& state = call.Edit<AnimationState>(*this);
  state.Stop();
  state.tracks.clear();
}

Animation::State Animation::GetState() const {
  return Call("Animation::GetState").Get<AnimationState>(*this).GetState();
}

float Animation::GetCurrentProgress() const {
  return Call("Animation::GetCurrentProgress").Get<AnimationState>(*this).GetProgress();
}

Signal<void(Animation)>& Animation::SignalFinished() const {
  return Call("Animation::SignalFinished").Get<AnimationState>(*this).signalFinished;
}

Signal<void(Animation)>& Animation::SignalInterrupted() const {
  return Call("Animation::SignalInterrupted").Get<AnimationState>(*this).signalInterrupted;
}

}  // namespace DaliDynamics

#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {
namespace {

void EmitScrolled(const Message& message) {
  message.Sender<ScrollerState>().signalScrolled.Emit(MakeHandle<Scroller>(message.sender), message.vector.x);
}

void EmitScrollSettled(const Message& message) {
  message.Sender<ScrollerState>().signalSettled.Emit(MakeHandle<Scroller>(message.sender));
}

}  // namespace

ScrollerState::ScrollerState(Node& content, Scroller::Axis axis)
    : Gesture(KIND),
      mContent(Share(content)),
      mDirection(axis == Scroller::HORIZONTAL ? Vector3::XAXIS : Vector3::YAXIS),
      mOrigin(content.Position().Get().Dot(mDirection)) {}

Scene* ScrollerState::FindStage() const { return GetNode() != nullptr ? GetScene() : mOwnStage.lock().get(); }

ScrollRange ScrollerState::MeasureRange() const {
  const auto content = mContent.lock();
  if (range || !content || GetNode() == nullptr) {
    return range.value_or(ScrollRange());
  }
  const float length = std::abs((content->Size().Get() * content->Scale().Get()).Dot(mDirection));
  return {0, std::clamp(length - GetNode()->Size().Get().Dot(mDirection), 0.0F, Limits::COORDINATE)};
}

float ScrollerState::MeasureStretchLimit() const {
  return stretchLimit.value_or(GetNode() != nullptr ? GetNode()->Size().Get().Dot(mDirection) : 0);
}

ScrollPhysics& ScrollerState::GetPhysics() {
  if (const Scene* stage = FindStage();
      stage != nullptr && std::exchange(mLaidOutInTick, stage->GetTime().tick) != stage->GetTime().tick) {
    physics.EndLayout(false);
  }
  physics.stretchLimit = MeasureStretchLimit();
  physics.SetRange(MeasureRange());
  return physics;
}

float ScrollerState::GetShownPosition() const {
  const Scene* stage = FindStage();
  return mShown.Shown(stage != nullptr ? stage->GetTime() : FrameTime()).x;
}

void ScrollerState::Hold() {
  if (!GetPhysics().IsHeld()) {
    physics.HoldAt(GetShownPosition());
    physics.EndLayout(false);
  }
}

void ScrollerState::AnnounceScrolled(Scene& stage) {
  if (!signalScrolled.Empty()) {
    Post(stage, {shared_from_this(), EmitScrolled, {}, mShown.Get()});
  }
}

void ScrollerState::Publish(Timing timing) {
  Scene* stage = FindStage();
  const FrameTime time = stage != nullptr ? stage->GetTime() : FrameTime();
  const float position = physics.GetPosition();
  const bool moved = position != mShown.Get().x;
  if (mShown.Set({position, 0, 0}, timing == Timing::AT_ONCE ? 0 : time.tick, time)) {
    if (const auto content = mContent.lock(); content && content->GetParent() == GetNode()) {
      const Vector3 across = content->Position().Get() * (Vector3::ONE - mDirection);
      content->SetPosition(WithinLimits(across + mDirection * (mOrigin - position)), timing);
    }
  }
  if (stage != nullptr && moved) {
    AnnounceScrolled(*stage);
  }
  if (stage != nullptr && physics.IsInFlight()) {
    Enlist(*stage);
    stage->RequestFrame();
  }
}

std::optional<Vector2> ScrollerState::GetOnlyDirection() const {
  return GetNode()->GetWorldTransform({}).orientation.Rotate(mDirection).GetVectorXY();
}

float ScrollerState::ToScrolled(const Vector2& way) const {
  return -GetWayUnder(way, GetNode()->GetWorldTransform({})).Dot(mDirection);
}

bool ScrollerState::IsVisiblyInFlight() const {
  // The last crawl cannot be seen, so it must not swallow a tap.
  constexpr float VISIBLE_WAY = 10;    // px
  constexpr float VISIBLE_SPEED = 50;  // px/s
  return physics.IsInFlight() && (std::abs(physics.GetTarget() - physics.GetPosition()) > VISIBLE_WAY ||
                                  std::abs(physics.GetVelocity()) > VISIBLE_SPEED);
}

void ScrollerState::Grab(const PointerEvent& event) {
  mFinger = event.position;
  Catch();
}

void ScrollerState::Follow(const PointerEvent& event) {
  Pull(ToScrolled(event.position - std::exchange(mFinger, event.position)));
}

void ScrollerState::Drop(const std::optional<Vector2>& velocity) { Launch(ToScrolled(velocity.value_or(Vector2()))); }

void ScrollerState::Drive(float seconds) {
  // One that took over a fling in this tick has had its share of the time.
  double left = seconds;
  for (auto flier = mFlownInTick != GetListingScene()->GetTime().tick ? Share(*this) : nullptr; flier;) {
    flier = flier->Fly(left);
  }
}

std::shared_ptr<ScrollerState> ScrollerState::Fly(double& seconds) {
  constexpr double WHOLE_FLING = 1e4;  // s
  Scene& stage = *FindStage();
  mFlownInTick = stage.GetTime().tick;
  const bool flew = GetPhysics().IsInFlight();
  std::shared_ptr<ScrollerState> heir = flew ? FindHeir(physics.GetVelocity()) : nullptr;
  physics.handsOver = heir != nullptr;
  const auto remainder = flew ? physics.Advance(stage.reducedMotion ? WHOLE_FLING : seconds) : std::nullopt;
  if (flew && stage.reducedMotion) {
    physics.JumpTo(physics.GetTarget());
  }
  if (physics.GetPosition() != mShown.Get().x) {
    Publish(flew && !stage.reducedMotion ? Timing::OVER_THE_TICK : Timing::AT_ONCE);
  }
  if (flew && !physics.IsInFlight()) {
    Post(stage, {shared_from_this(), EmitScrollSettled});
  }
  if (GetNode() == nullptr && !physics.IsInFlight()) {
    Delist();
  }
  if (!remainder) {
    return nullptr;
  }
  heir->FlingAlone(remainder->velocity, std::exchange(mHeirs, {}));
  seconds = remainder->seconds;
  return heir;
}

void ScrollerState::ListAwakeActors(std::vector<Actor>& actors) const {
  if (const auto content = mContent.lock()) {
    actors.push_back(content->Handle());
  }
}

void ScrollerState::OnMembershipChanged() {
  if (GetListingScene() != GetScene()) {
    if (std::exchange(holder, 0) != 0) {
      physics.Fling(0);
      FreeOuters();
    }
    mShown.StopBlending();
    Delist();
    Activate();
  }
}

void ScrollerState::OnShutdown() {
  holder = 0;
  physics.JumpTo(physics.GetPosition());
  signalScrolled.DisconnectAll();
  signalSettled.DisconnectAll();
}

}  // namespace DaliDynamics::Internal

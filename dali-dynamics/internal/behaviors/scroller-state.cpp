#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

void EmitScrolled(const Message& message) {
  message.Sender<ScrollerState>().signalScrolled.Emit(MakeHandle<Scroller>(message.sender), message.vector.x);
}

void EmitAnchorReached(const Message& message) {
  message.Sender<ScrollerState>().signalAnchorReached.Emit(MakeHandle<Scroller>(message.sender), message.index);
}

bool LeadsTo(std::shared_ptr<ScrollerState> from, const ScrollerState& scroller) {
  while (from && from.get() != &scroller) {
    from = from->outer.lock();
  }
  return from != nullptr;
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
  const float shown = mShown.Shown(stage != nullptr ? stage->GetTime() : FrameTime());
  return shown + physics.GetTrack().GetWrapShift(shown);
}

void ScrollerState::Hold() {
  if (!GetPhysics().IsHeld()) {
    const Scene* stage = FindStage();
    physics.HoldAt(mShown.Shown(stage != nullptr ? stage->GetTime() : FrameTime()));
    physics.EndLayout(false);
  }
}

void ScrollerState::AnnounceScrolled(Scene& stage) {
  if (!signalScrolled.Empty()) {
    Post(stage, {shared_from_this(), EmitScrolled, {}, {mShown.Get(), 0, 0}});
  }
}

void ScrollerState::AnnounceAnchors(Scene& stage, bool jumps) {
  if (signalAnchorReached.Empty() || physics.GetAnchors().Empty()) {
    return;
  }
  mReached.clear();
  physics.GetAnchors().ListReached(physics.GetTrack(), mShown.Get(), physics.GetPosition(), jumps, mReached);
  for (const int index : mReached) {
    Post(stage, {.sender = shared_from_this(), .emit = EmitAnchorReached, .index = index});
  }
}

std::shared_ptr<Node> ScrollerState::FindContent() const {
  const auto content = mContent.lock();
  return content && content->GetParent() == GetNode() ? content : nullptr;
}

void ScrollerState::ShiftShown(float distance) {
  mShown.Shift(distance);
  if (const auto content = FindContent()) {
    content->ShiftPosition(mDirection * -distance);
  }
}

void ScrollerState::Publish(Timing timing, bool jumps) {
  Scene* stage = FindStage();
  const FrameTime time = stage != nullptr ? stage->GetTime() : FrameTime();
  const bool moved = physics.GetPosition() != mShown.Get();
  if (stage != nullptr && moved) {
    AnnounceAnchors(*stage, jumps);
  }
  const float turns = physics.GetTrack().GetWrapShift(physics.GetPosition());
  if (turns != 0) {
    physics.ShiftBy(turns);
    ShiftShown(turns);
  }
  const float position = physics.GetPosition();
  const bool changed = mShown.Set(position, timing == Timing::AT_ONCE ? 0 : time.tick, time);
  if (const auto content = changed || turns != 0 ? FindContent() : nullptr) {
    const Vector3 across = content->Position().Get() * (Vector3::ONE - mDirection);
    const auto place = [&] { content->SetPosition(WithinLimits(across + mDirection * (mOrigin - position)), timing); };
    timing == Timing::AT_ONCE ? content->Measure(PropertyGroup::POSITION, place) : place();
  }
  if (stage != nullptr && (moved || turns != 0)) {
    stage->NoteMove();
    AnnounceScrolled(*stage);
  }
  if (stage != nullptr && physics.IsInFlight()) {
    Enlist(*stage);
    stage->RequestFrame();
  }
}

// The range is not applied until the next tick, since the program may resize the content before or after this call.
void ScrollerState::ShiftBy(float distance) {
  const float before = physics.GetPosition();
  physics.ShiftBy(distance);
  ShiftShown(physics.GetPosition() - before);
  if (Scene* stage = FindStage(); stage != nullptr && distance != 0) {
    stage->NoteMove();
    AnnounceScrolled(*stage);
    Enlist(*stage);
    stage->RequestTick();
  }
}

bool ScrollerState::Nudge(float distance) {
  if (!IsEnabled() || physics.IsHeld() || !HasRoom(distance)) {
    return false;
  }
  physics.JumpTo(physics.GetPosition() + distance);
  Publish(Timing::OVER_THE_TICK);
  return true;
}

void ScrollerState::ScrollTo(float position) {
  const float here = GetPhysics().GetPosition();
  const float period = physics.GetTrack().GetPeriod();
  mThrown = false;
  physics.SpringTo(period > 0 ? position - std::round((position - here) / period) * period : position);
}

Vector3 ScrollerState::GetContentVelocity(const Vector3& other) const {
  return physics.IsInFlight() ? other * (Vector3::ONE - mDirection) - mDirection * physics.GetVelocity() : other;
}

bool ScrollerState::NeedsFrames() const {
  return physics.IsInFlight() || mLaunch || MeasureRange() != physics.GetTrack().range;
}

void ScrollerState::OnResized() {
  if (Scene* stage = GetScene()) {
    Enlist(*stage);
  }
}

void ScrollerState::Drive(float seconds) {
  FinishRelease();
  // A scroller that took over a fling in this tick has been advanced already, and must not be advanced again.
  double left = seconds;
  for (auto flier = mFlownInTick != GetEnlistedScene()->GetTime().tick ? Share(*this) : nullptr; flier;) {
    flier = flier->Fly(left);
  }
}

std::shared_ptr<ScrollerState> ScrollerState::Fly(double& seconds) {
  constexpr double WHOLE_FLING = 1e4;  // s; long enough for any fling to end
  Scene& stage = *FindStage();
  mFlownInTick = stage.GetTime().tick;
  const bool flew = GetPhysics().IsInFlight();
  std::shared_ptr<ScrollerState> heir = flew ? FindHeir(physics.GetVelocity()) : nullptr;
  physics.handsOver = heir != nullptr;
  const bool atOnce = stage.reducedMotion && !mThrown;
  const auto remainder = flew ? physics.Advance(atOnce ? WHOLE_FLING : seconds) : std::nullopt;
  if (flew && atOnce) {
    physics.JumpTo(physics.GetTarget());
  }
  if (physics.GetPosition() != mShown.Get() || physics.GetTrack().wraps) {
    Publish(flew && !atOnce ? Timing::OVER_THE_TICK : Timing::AT_ONCE, !flew || atOnce);
  }
  if (flew && !physics.IsInFlight()) {
    Post(stage, {shared_from_this(), EmitHandle<Scroller, ScrollerState, &ScrollerState::signalSettled>});
  }
  if (holder == 0 && !physics.IsInFlight()) {
    Delist();
  }
  if (!remainder) {
    return nullptr;
  }
  heir->FlingAlone(remainder->velocity, std::exchange(mHeirs, {}), mThrown);
  seconds = remainder->seconds;
  return heir;
}

void ScrollerState::ListAwakeActors(std::vector<Actor>& actors) const {
  if (const auto content = mContent.lock()) {
    actors.push_back(content->Handle());
  }
}

void ScrollerState::OnMembershipChanged() {
  if (Scene* stage = GetEnlistedScene(); stage != GetScene()) {
    if (std::exchange(mDragging, false) && stage != nullptr) {
      AnnounceRelease(*stage, 0);
    }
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
  mDragging = false;
  mLaunch.reset();
  physics.JumpTo(physics.GetPosition());
  signalScrolled.DisconnectAll();
  signalDragStarted.DisconnectAll();
  signalReleased.DisconnectAll();
  signalAnchorReached.DisconnectAll();
  signalSettled.DisconnectAll();
}

void ScrollerState::StopForRestore() {
  physics.JumpTo(physics.GetPosition());
  mLaunch.reset();
}

void ScrollerState::Serialize(StageArchive& archive) {
  Gesture::Serialize(archive);
  archive.ActorLink("content", mContent);
  if (GetNode() != nullptr) {
    Scroller::Axis axis = GetAxis();
    archive.Choice("axis", axis, {"horizontal", "vertical"});
    mDirection = axis == Scroller::HORIZONTAL ? Vector3::XAXIS : Vector3::YAXIS;
    mOwnStage.reset();
  } else if (archive.IsReadingFile()) {
    archive.Require(mContent.expired(), "content", "has no viewport");
    archive.scene.Use<BehaviorService>().Remember(*this);
  }
  archive.Number("origin", mOrigin, Ranges::PLACE);
  archive.Optional("range", range, [&](ScrollRange& own) { Internal::Serialize(archive, own); });
  archive.OptionalNumber("stretchLimit", stretchLimit, Ranges::LENGTH);
  archive.Choice("touchArea", touchArea, {"viewport", "content"});
  archive.Choice("handOff", handOff, {"innerFirst", "sheet"});
  std::weak_ptr<ScrollerState> next = outer;
  archive.Link("outer", next);
  if (archive.IsLoading() && !LeadsTo(next.lock(), *this)) {
    outer = next;
  }
  archive.Require(next.expired() || !outer.expired(), "outer", "closes a ring");
  archive.Links("heirs", mHeirs);
  archive.Record("motion", physics, [&] { physics.Serialize(archive); });
  if (archive.isVersion1) {
    Vector3 shown;
    archive.Number("shown", shown);
    mShown = Ticked(shown.x);
  } else {
    mShown.Serialize(archive, "shown", Ranges::FINITE);
  }
  archive.OptionalNumber("launch", mLaunch, Ranges::SPEED);
  archive.Flag("thrown", mThrown);
  archive.Count("flownInTick", mFlownInTick);
  archive.Count("laidOutInTick", mLaidOutInTick);
}

}  // namespace DaliDynamics::Internal

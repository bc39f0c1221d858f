#include <dali-dynamics/internal/scene/timer-stage.h>
#include <dali-dynamics/internal/stage/stage-state.h>

#include <limits>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::StageState;

namespace {

// Static destructors run after the thread's current stage has been destroyed, and may still ask for it.
thread_local bool threadIsEnding = false;

struct CurrentStage {
  CurrentStage() = default;
  CurrentStage(const CurrentStage&) = delete;
  CurrentStage& operator=(const CurrentStage&) = delete;
  ~CurrentStage() { threadIsEnding = true; }

  Stage stage;
  Stage early;  // created by FindTimerStage(), and returned by the next Stage::New()
  std::weak_ptr<StageState> lastUsed;
};

CurrentStage& GetThreadStages() {
  thread_local CurrentStage current;
  return current;
}

Stage& ThreadStage() { return GetThreadStages().stage; }

void NoteUse(StageState& stage) {
  stage.user = std::this_thread::get_id();
  if (!threadIsEnding) {
    GetThreadStages().lastUsed = Share(stage);
  }
}

}  // namespace

Stage Internal::FindTimerStage() {
  if (threadIsEnding || ThreadStage()) {
    return Stage::GetCurrent();
  }
  CurrentStage& stages = GetThreadStages();
  if (const auto last = stages.lastUsed.lock(); last && last->user == std::this_thread::get_id()) {
    return MakeHandle<Stage>(last);
  }
  return stages.early = Stage::New();
}

Stage Stage::New() {
  Stage stage = threadIsEnding ? Stage() : std::exchange(GetThreadStages().early, {});
  stage = stage ? stage : Internal::MakeHandle<Stage>(std::make_shared<StageState>());
  NoteUse(*Internal::Peek<StageState>(stage));
  return stage;
}

Stage Stage::GetCurrent() {
  if (threadIsEnding) {
    return New();
  }
  if (!ThreadStage()) {
    ThreadStage() = New();
  }
  return ThreadStage();
}

void Stage::MakeCurrent() const {
  Call("Stage::MakeCurrent").Get<StageState>(*this);
  if (!threadIsEnding) {
    const Stage previous = std::exchange(ThreadStage(), *this);
  }
}

void Stage::SetSize(const Vector2& size) const {
  const Change call("Stage::SetSize");
  call.Edit<StageState>(*this).GetRootLayer().SetSize(call.InRange("size", Vector3(size), 0, Limits::COORDINATE));
}

Vector2 Stage::GetSize() const {
  return Call("Stage::GetSize").Get<StageState>(*this).GetRootLayer().Size().Get().GetVectorXY();
}

Actor Stage::GetRootLayer() const { return Call("Stage::GetRootLayer").Get<StageState>(*this).GetRootLayer().Handle(); }

void Stage::Add(Actor actor) const {
  const Change call("Stage::Add");
  call.Edit<Internal::Node>(actor, "actor");
  call.Edit<StageState>(*this).GetRootLayer().Handle().Add(std::move(actor));
}

void Stage::Remove(Actor actor) const {
  const Change call("Stage::Remove");
  call.Get<Internal::Node>(actor, "actor");
  call.Edit<StageState>(*this).GetRootLayer().Handle().Remove(std::move(actor));
}

bool Stage::Update(float seconds) const {
  const Call call("Stage::Update");
  auto& stage = call.Get<StageState>(*this);
  call.InRange("seconds", seconds, 0, std::numeric_limits<float>::max());
  if (stage.IsUpdating() || stage.IsReadOnly()) {
    call.Refuse("called from one of this stage's slots, listeners or filters; updates must not be nested");
  }
  NoteUse(stage);
  return stage.Update(seconds);
}

void Stage::SetTickRate(float hertz) const {
  const Change call("Stage::SetTickRate");
  auto& stage = call.Edit<StageState>(*this);
  stage.ownTickRate = call.InRange("hertz", hertz, Limits::MIN_TICK_RATE, Limits::TICK_RATE);
  if (!stage.IsIdle()) {
    stage.RequestFrame();  // a wait is counted in ticks, so it must be recomputed
  }
}

float Stage::GetTickRate() const {
  return Call("Stage::GetTickRate").Get<StageState>(*this).ownTickRate.value_or(StageState::DEFAULT_TICK_RATE);
}

Signal<void(Stage, float)>& Stage::SignalTick() const {
  return Call("Stage::SignalTick").Get<StageState>(*this).signalTick;
}

void Stage::RequestFrame() const { Change("Stage::RequestFrame").Get<StageState>(*this).RequestTick(); }

float Stage::GetSecondsToNextFrame() const {
  return Call("Stage::GetSecondsToNextFrame").Get<StageState>(*this).GetSecondsToNextFrame();
}

std::span<const Actor> Stage::GetChangedActors() const {
  return Call("Stage::GetChangedActors").Get<StageState>(*this).GetChangedActors();
}

std::uint64_t Stage::GetFrameCount() const { return Call("Stage::GetFrameCount").Get<StageState>(*this).frameCount; }

bool Stage::IsIdle() const { return Call("Stage::IsIdle").Get<StageState>(*this).IsIdle(); }

Signal<void(Stage)>& Stage::SignalIdle() const { return Call("Stage::SignalIdle").Get<StageState>(*this).signalIdle; }

Signal<void(Stage)>& Stage::SignalWake() const { return Call("Stage::SignalWake").Get<StageState>(*this).signalWake; }

void Stage::SetReducedMotion(bool reduced) const {
  const Change call("Stage::SetReducedMotion");
  auto& stage = call.Edit<StageState>(*this);
  if (std::exchange(stage.reducedMotion, reduced) != reduced && !(reduced && stage.IsIdle())) {
    // Looping animations may resume, and the time that the stage can wait must be recomputed.
    stage.RequestFrame();
  }
}

bool Stage::GetReducedMotion() const { return Call("Stage::GetReducedMotion").Get<StageState>(*this).reducedMotion; }

}  // namespace DaliDynamics

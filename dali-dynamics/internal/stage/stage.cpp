#include <dali-dynamics/internal/stage/stage-state.h>

#include <limits>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::StageState;

namespace {

// Static destructors run after the thread's stage has gone, and may still ask for it.
thread_local bool threadIsEnding = false;

struct CurrentStage {
  CurrentStage() = default;
  CurrentStage(const CurrentStage&) = delete;
  CurrentStage& operator=(const CurrentStage&) = delete;
  ~CurrentStage() { threadIsEnding = true; }

  Stage stage;
};

Stage& ThreadStage() {
  thread_local CurrentStage current;
  return current.stage;
}

}  // namespace

Stage Stage::New() { return Internal::MakeHandle<Stage>(std::make_shared<StageState>()); }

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
  return stage.Update(seconds);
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
  if (std::exchange(stage.reducedMotion, reduced) && !reduced) {
    stage.RequestFrame();  // looping animations go on
  }
}

bool Stage::GetReducedMotion() const { return Call("Stage::GetReducedMotion").Get<StageState>(*this).reducedMotion; }

}  // namespace DaliDynamics

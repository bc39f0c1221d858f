#include <dali-dynamics/internal/stage/stage-state.h>

#include <algorithm>
#include <cmath>

namespace DaliDynamics::Internal {
namespace {

constexpr float LONGEST_FRAME = 0.25F;

}  // namespace

StageState::~StageState() {
  signalIdle.DisconnectAll();
  signalWake.DisconnectAll();
  // Nothing that happens from here on may try to wake it.
  RequestFrame();
}

bool StageState::Update(float seconds) {
  const auto self = shared_from_this();  // a slot may drop the last handle
  ++frameCount;
  RunUpdate([this, seconds] { RunFrame(std::min(seconds, LONGEST_FRAME)); });
  return !IsIdle();
}

void StageState::EmitWake() { signalWake.Emit(HandleTo<Stage>(this)); }

double StageState::SnapToTick(double lead, float frameSeconds) const {
  const double nearest = std::round(lead / tickSeconds) * tickSeconds;
  return std::abs(lead - nearest) < std::min(1e-6, frameSeconds / 16.0) ? nearest : lead;
}

void StageState::RunFrame(float seconds) {
  mLead = SnapToTick(mLead - seconds, seconds);
  mFramesOnTicks = mFramesOnTicks && std::abs(std::remainder(mLead, tickSeconds)) < 1e-9;
  mTime.progress = 1;
  ForEachService([seconds](StageService& service) { service.BeginFrame(seconds); });
  while (mLead < -1e-9) {
    Tick();
  }
  ForEachService([](StageService& service) { service.EndFrame(); });
  mLead = mLead < 1e-9 ? 0 : mLead;
  mTime.progress = static_cast<float>(std::max(0.0, 1 - mLead / tickSeconds));
  FinishFrame();
}

void StageState::Tick() {
  const auto seconds = static_cast<float>(tickSeconds);
  mLead += tickSeconds;
  mTime.tick = std::max(mTime.tick + 1, 1U);
  ForEachService([seconds](StageService& service) { service.BeginTick(seconds); });
  ForEachService([seconds](StageService& service) { service.Drive(seconds); });
  ForEachService([seconds](StageService& service) { service.Simulate(seconds); });
  ForEachService([](StageService& service) { service.Emit(); });
}

void StageState::FinishFrame() {
  Guard([this] { AnnounceWake(); });
  bool busy = PublishChanges();
  ForEachService([&busy](const StageService& service) { busy = busy || service.NeedsFrames(); });
  mFramesOnTicks = mFramesOnTicks || !busy;
  if (busy) {
    RequestFrame();
  } else if (!IsIdle()) {
    EnterIdle();
    ReleaseScratch();
    Guard([this] { signalIdle.Emit(HandleTo<Stage>(this)); });
  }
}

}  // namespace DaliDynamics::Internal

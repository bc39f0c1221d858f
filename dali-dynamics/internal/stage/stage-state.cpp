#include <dali-dynamics/internal/common/tuning.h>
#include <dali-dynamics/internal/stage/stage-state.h>

#include <algorithm>
#include <cmath>

namespace DaliDynamics::Internal {
namespace {

constexpr float LONGEST_FRAME = 0.25F;

}  // namespace

StageState::~StageState() {
  signalTick.DisconnectAll();
  signalIdle.DisconnectAll();
  signalWake.DisconnectAll();
  // Mark the stage as busy, so that nothing tries to wake it during the rest of its destruction.
  RequestFrame();
}

bool StageState::Update(float seconds) {
  const auto self = shared_from_this();  // a slot may drop the last handle
  ++frameCount;
  RunUpdate([this, seconds] { RunFrame(SkipQuietTicks(seconds)); });
  return !IsIdle();
}

float StageState::GetSecondsToNextFrame() {
  if (mRest == Rest::WAITING) {
    mHostMaySleep = true;
    return static_cast<float>(mLead + mQuietTicks * GetTickSeconds());
  }
  return IsIdle() ? INFINITY : 0;
}

double StageState::SkipQuietTicks(double seconds) {
  const double quietTicks = std::exchange(mQuietTicks, 0);
  const bool woken = mRest == Rest::BUSY;
  mRest = IsIdle() ? Rest::IDLE : Rest::BUSY;
  if ((std::exchange(mHostMaySleep, false) || seconds > LONGEST_FRAME) && quietTicks > 0) {
    // If a change woke the stage, the change came at the end of the sleep, so at most two ticks are simulated.
    const double tick = GetTickSeconds();
    const double skipped = std::clamp(std::floor(seconds / tick) - 1, 0.0, quietTicks - 1) * tick;
    ForEachService([skipped](StageService& service) { service.SkipTime(skipped); });
    seconds = woken ? std::min(seconds - skipped, 2 * tick) : seconds - skipped;
  }
  return std::min<double>(seconds, LONGEST_FRAME);
}

void StageState::EmitWake() { signalWake.Emit(HandleTo<Stage>(this)); }

double StageState::SnapToTick(double lead, double frameSeconds) const {
  const double tickSeconds = GetTickSeconds();
  const double nearest = std::round(lead / tickSeconds) * tickSeconds;
  return std::abs(lead - nearest) < std::min(1e-6, frameSeconds / 16.0) ? nearest : lead;
}

void StageState::RunFrame(double seconds) {
  if (seconds > 0) {
    ++mFramesRun;
    mFrameSeconds = static_cast<float>(seconds);
    mFramesOwed -= mFramesOwed > 0 ? 1 : 0;
  }
  mLead = SnapToTick(mLead - seconds, seconds);
  mFramesOnTicks = mFramesOnTicks && std::abs(std::remainder(mLead, GetTickSeconds())) < 1e-9;
  mTime.progress = 1;
  ForEachService([seconds](StageService& service) { service.BeginFrame(static_cast<float>(seconds)); });
  while (mLead < -1e-9) {
    Tick();
  }
  ForEachService([](StageService& service) { service.EndFrame(); });
  mLead = mLead < 1e-9 ? 0 : mLead;
  mTime.progress = static_cast<float>(std::max(0.0, 1 - mLead / GetTickSeconds()));
  FinishFrame();
}

void StageState::Tick() {
  const auto seconds = static_cast<float>(GetTickSeconds());
  mLead += GetTickSeconds();
  mTime.tick = std::max(mTime.tick + 1, 1U);
  mTickOwed = false;
  mTicking = mBeginningTick = true;
  ForEachService([seconds](StageService& service) { service.BeginTick(seconds); });
  if (!signalTick.Empty()) {
    Guard([&] { signalTick.Emit(HandleTo<Stage>(this), seconds); });
  }
  mBeginningTick = false;
  ForEachService([seconds](StageService& service) { service.Drive(seconds); });
  ForEachService([seconds](StageService& service) { service.Simulate(seconds); });
  ForEachService([](StageService& service) { service.Emit(); });
  mTicking = false;
}

void StageState::FinishFrame() {
  Guard([this] { AnnounceWake(); });
  bool busy = PublishChanges() || mTickOwed || mFramesOwed > 0;
  double quiet = busy ? 0 : INFINITY;
  ForEachService([&](const StageService& service) {
    if (quiet > 0 && service.NeedsFrames()) {
      busy = true;
      quiet = std::min(quiet, service.GetQuietSeconds());
    }
  });
  mFramesOnTicks = mFramesOnTicks || !busy;
  if (busy) {
    RequestFrame();
    if (const double ticks = std::floor((quiet + ROUNDING_TIME) / GetTickSeconds()); ticks > 1) {
      mQuietTicks = ticks;
      mRest = Rest::WAITING;
    }
  } else if (!IsIdle()) {
    mRest = Rest::IDLE;
    ReleaseScratch();
    Guard([this] { signalIdle.Emit(HandleTo<Stage>(this)); });
  }
}

}  // namespace DaliDynamics::Internal

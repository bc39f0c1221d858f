#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/stage-context.h>

namespace DaliDynamics::Internal {

void StageContext::LeaveIdle() {
  mRest = Rest::BUSY;
  mWakeOwed = true;
  if (!mUpdating && !Change::AnnounceWakeOnExit(*this)) {
    // Only destructors wake a stage outside an update or a Change, and they must not throw.
    try {
      AnnounceWake();
    } catch (...) {
      return;
    }
  }
}

void StageContext::AnnounceWake() {
  if (std::exchange(mWakeOwed, false)) {
    EmitWake();
  }
}

}  // namespace DaliDynamics::Internal

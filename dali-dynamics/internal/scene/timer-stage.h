#pragma once

#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics::Internal {

/// Returns the stage for a timer that was not given one. This is the thread's current stage if it has one, or else the
/// stage that the thread last created or updated, unless another thread has updated it since. Failing both, it is a new
/// stage, which the thread's next Stage::New() or Stage::GetCurrent() returns.
Stage FindTimerStage();

}  // namespace DaliDynamics::Internal

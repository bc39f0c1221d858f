#pragma once

#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics::Internal {

/// The stage for a timer that names none: the thread's own if it has one, or else the one that it last made or updated.
/// Failing those it is a new one, which the thread's next Stage::New() or Stage::GetCurrent() gives.
Stage FindTimerStage();

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/public-api/export.h>

/// Gives Qt Quick items physics, as the QML module DaliDynamics.
namespace DaliDynamics::Quick {

/// Lets this program's QML `import DaliDynamics` with no import path. Call it before loading any.
DALI_DYNAMICS_API void RegisterModule();

}  // namespace DaliDynamics::Quick

#pragma once

#include <dali-dynamics/public-api/stage.h>

#include "style.h"

namespace DaliDynamics::Cairo {

/// The marks that show what lies in an area of a stage, without the background.
Drawing Compose(const Stage& stage, const Bounds& area, Style& style);

}  // namespace DaliDynamics::Cairo

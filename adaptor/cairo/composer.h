#pragma once

#include <dali-dynamics/public-api/stage.h>

#include "style.h"
#include "view.h"

namespace DaliDynamics::Cairo {

/// The marks that show what lies in a view of a stage, without the background. No mark reaches far beyond the view.
Drawing Compose(const Stage& stage, const View& view, Style& style);

}  // namespace DaliDynamics::Cairo

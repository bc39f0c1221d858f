#pragma once

#include <dali-dynamics/public-api/base-handle.h>

namespace DaliDynamics {

/// A moment of a stage, from Stage::TakeSnapshot(). It keeps that moment's actors alive for as long as the stage lives.
/// Use it, and drop it, on the stage's thread.
class StageSnapshot : public BaseHandle {};

}  // namespace DaliDynamics

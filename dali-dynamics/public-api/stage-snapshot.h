#pragma once

#include <dali-dynamics/public-api/base-handle.h>

namespace DaliDynamics {

/// The state of a stage, from Stage::TakeSnapshot(), for Stage::Restore(). It keeps the actors that were on the stage
/// alive, until it or the stage is destroyed. Use it, and release it, on the stage's thread.
class StageSnapshot : public BaseHandle {
 public:
  /// Makes it empty.
  StageSnapshot& operator=(std::nullptr_t /*null*/) { return *this = StageSnapshot(); }
};

}  // namespace DaliDynamics

#pragma once

#include <dali-dynamics/internal/common/call.h>

namespace DaliDynamics::Internal {

/// Bullet's two precisions give most of their functions the same names, so a program that links both calls a mixture.
/// Every call that is the first to reach into Bullet's libraries asks this.
void RequireSinglePrecisionBullet(const Call& call);

}  // namespace DaliDynamics::Internal

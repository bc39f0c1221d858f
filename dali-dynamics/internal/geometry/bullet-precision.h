#pragma once

#include <dali-dynamics/internal/common/call.h>

namespace DaliDynamics::Internal {

/// Bullet's two precisions give most of their functions the same names, so a program that links both calls a mixture.
/// Every public call that can be the first to use Bullet's libraries makes this check.
void RequireSinglePrecisionBullet(const Call& call);

}  // namespace DaliDynamics::Internal

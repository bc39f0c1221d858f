#pragma once

#include <dali-dynamics/internal/common/tuning.h>

// The tuning constants of this folder. Each entry gives its unit, its reason, and what goes wrong if it is smaller or
// larger.
namespace DaliDynamics::Internal {

/// A body is set aside (held in place, without contacts) while its ancestors scale it by less than this and it is too
/// small to see. With a smaller value, the bodies of a closing panel crowd into one spot. With a larger one, a small
/// body that can still be seen stands still.
inline constexpr float COLLAPSED_SCALE = 0.1F;

/// A kinematic body whose scale changes by more than this factor at once is teleported. With a smaller value, a body
/// that pulses as it moves loses its velocity. With a larger one, the bodies of a closing panel sweep through each
/// other.
inline constexpr float SCALE_LEAP = 1.5F;

/// N·s. The least impulse reported for a touching pair, because an impulse of zero marks an end event. A larger value
/// would be mistaken for a real push.
inline constexpr float FAINTEST_IMPULSE = 1e-9F;

}  // namespace DaliDynamics::Internal

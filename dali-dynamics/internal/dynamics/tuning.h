#pragma once

#include <dali-dynamics/internal/common/tuning.h>

// The tuning of this room. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

/// A body is set aside while its parents scale it by less than this, and it is too small to see. With less, the
/// bodies of a closing panel crowd into one spot, and with more a small body that can still be seen stands still.
inline constexpr float COLLAPSED_SCALE = 0.1F;

/// A kinematic body whose scale changes by more than this factor at once is teleported. Less takes the speed from one
/// that pulses as it moves, and more lets the bodies of a closing panel sweep through each other.
inline constexpr float SCALE_LEAP = 1.5F;

/// N·s. A touch that pushes nothing must still differ from an end. More would be taken for a real push.
inline constexpr float FAINTEST_IMPULSE = 1e-9F;

}  // namespace DaliDynamics::Internal

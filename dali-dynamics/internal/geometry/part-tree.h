#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <memory>
#include <span>

namespace DaliDynamics::Internal {

/// A tree whose leaves hold the parts' numbers. It is built once and searched often, so it is improved by rotations as
/// it grows (Kopta and others, 2012), which gives tighter boxes than a TreeBalancer's medians.
std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts);

}  // namespace DaliDynamics::Internal

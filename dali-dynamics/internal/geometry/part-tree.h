#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <memory>
#include <span>

namespace DaliDynamics::Internal {

/// A tree whose leaves hold the parts' numbers. It is built once, so unlike a TreeBalancer's it can keep the height of
/// each branch, and be kept shallow by rotations alone.
std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts);

}  // namespace DaliDynamics::Internal

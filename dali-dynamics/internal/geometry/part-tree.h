#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <memory>
#include <span>

namespace DaliDynamics::Internal {

/// A tree whose leaves hold the boxes' numbers. It is built once, so unlike a TreeBalancer's it can keep the height of
/// each branch, and be kept shallow by rotations alone.
std::unique_ptr<btDbvt> BuildBoxTree(std::span<const Box> boxes);
/// The same, of their bounds.
std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts);

}  // namespace DaliDynamics::Internal

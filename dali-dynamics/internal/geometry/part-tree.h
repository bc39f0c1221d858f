#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <memory>
#include <span>

namespace DaliDynamics::Internal {

/// A tree whose leaves hold the boxes' indices. It is built once, so unlike a tree that a TreeBalancer maintains it can
/// store each branch's height, and stay shallow by rotations alone.
std::unique_ptr<btDbvt> BuildBoxTree(std::span<const Box> boxes);
/// BuildBoxTree() for the bounds of the parts.
std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts);

}  // namespace DaliDynamics::Internal

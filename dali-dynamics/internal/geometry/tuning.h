#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>

// The tuning of shapes. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

/// px. A shape that is scaled to nothing stays a speck of this size. Smaller ones lose their normals to rounding.
inline constexpr float SMALLEST_SIZE = 0.01F;
/// A branch of a box tree is built afresh once it is this many times as deep as it need be. Less rebuilds all the time,
/// and more slows every search.
inline constexpr float MOST_TREE_DEPTH_RATIO = 1.5F;
/// The share of a branch's size that a tree rotation among overlapping boxes must save. Less turns nested boxes into a
/// list, and more leaves the tree loose.
inline constexpr float LEAST_ROTATION_GAIN = 0.15F;
/// Rotations above a new leaf stop after this many levels that needed none. Fewer leave the tree loose, and more make
/// adding a body slow.
inline constexpr int QUIET_TREE_LEVELS = 5;
/// In a part tree, a branch of this height costs twice what its box's size alone would. Fewer levels give looser boxes,
/// and more let nested boxes become a list.
inline constexpr float LEVELS_THAT_DOUBLE_COST = 32;

/// A body that is fewer px across than this is given the inertia of a larger one. Less lets a speck spin itself through
/// the floor, and more is seen as a small ball that will not roll.
inline constexpr float SMALLEST_TURNING_SIZE = 0.5F;

}  // namespace DaliDynamics::Internal

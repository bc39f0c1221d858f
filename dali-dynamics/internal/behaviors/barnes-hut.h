#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// How each point of a many-body field accelerates the other points toward itself.
struct MutualLaw {
  bool operator==(const MutualLaw&) const = default;

  float acceleration = 0;  // px/s², at a distance of 100 px
  float falloff = 0;
  float coreRadius = 0;  // within this distance the acceleration falls linearly to zero
  float seconds = 0;     // the length of a tick, which limits the stiffness that can be integrated stably
};

struct MutualPoint {
  Vector3 place;
  /// A recent position, which decides how the tree groups the point. While the grouping stays the same, the sums vary
  /// smoothly with `place`, so the points can come to an equilibrium.
  Vector3 groupedAt;
};

/// Returns the acceleration that all the other points give each point. A distant group of points is treated as one
/// point (Barnes and Hut, 1986). The tree is split at medians, so this takes O(n log n) time however the points
/// cluster. Like the exact sums, the results give the points as a whole no net force and no net torque.
std::vector<Vector3> SumMutualAccelerations(std::span<const MutualPoint> points, const MutualLaw& law);

}  // namespace DaliDynamics::Internal

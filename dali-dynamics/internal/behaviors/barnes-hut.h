#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// How one point accelerates another toward itself.
struct MutualLaw {
  bool operator==(const MutualLaw&) const = default;

  float acceleration = 0;  // px/s², at 100 px
  float falloff = 0;
  float coreRadius = 0;  // within which it falls in a straight line to nothing
  float seconds = 0;     // of a tick, which bounds the stiffness that can be followed
};

struct MutualPoint {
  Vector3 place;
  /// A recent place, by which it is grouped. While these stay, the sums are smooth in the places, and so can balance.
  Vector3 groupedAt;
};

/// What all the others do to each point. Far groups count as one (Barnes and Hut, 1986). The tree is split at medians,
/// so it takes n log n time however the points cluster. Like the exact sums, these neither move nor turn the whole.
std::vector<Vector3> SumMutualAccelerations(std::span<const MutualPoint> points, const MutualLaw& law);

}  // namespace DaliDynamics::Internal

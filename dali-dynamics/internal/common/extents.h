#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <algorithm>
#include <limits>

namespace DaliDynamics::Internal {

/// An axis-aligned box, empty at first.
struct Extents {
  void Include(const Vector3& point) {
    lower = {std::min(lower.x, point.x), std::min(lower.y, point.y), std::min(lower.z, point.z)};
    upper = {std::max(upper.x, point.x), std::max(upper.y, point.y), std::max(upper.z, point.z)};
  }
  Vector3 Size() const { return upper - lower; }

  Vector3 lower = Vector3::ONE * std::numeric_limits<float>::max();
  Vector3 upper = -lower;
};

}  // namespace DaliDynamics::Internal

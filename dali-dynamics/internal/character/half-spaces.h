#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <boost/container/small_vector.hpp>
#include <optional>

namespace DaliDynamics::Internal {

/// The moves that close no more than a separation, against a normal of length 1. A negative separation demands a move.
struct HalfSpace {
  float SeparationAfter(const Vector3& move) const { return separation + normal.Dot(move); }

  Vector3 normal;
  float separation = 0;
};

using HalfSpaces = boost::container::small_vector<HalfSpace, 16>;

/// The move nearest to the wanted one that lies in them all, if there is one. It is exact and does not depend on their
/// order, which is why a corner does not shake.
std::optional<Vector3> FindNearestMove(const Vector3& wanted, const HalfSpaces& spaces);

}  // namespace DaliDynamics::Internal

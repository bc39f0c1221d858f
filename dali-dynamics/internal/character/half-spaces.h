#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <boost/container/small_vector.hpp>
#include <optional>

namespace DaliDynamics::Internal {

/// The set of moves that go no farther than `separation` against a unit normal. If `separation` is negative, a move
/// along the normal is required.
struct HalfSpace {
  float SeparationAfter(const Vector3& move) const { return separation + normal.Dot(move); }

  Vector3 normal;
  float separation = 0;
};

using HalfSpaces = boost::container::small_vector<HalfSpace, 16>;

/// The move nearest to `wanted` that lies in all the half-spaces, if there is one. The result is exact and does not
/// depend on their order, which is why a character does not shake in a corner.
std::optional<Vector3> FindNearestMove(const Vector3& wanted, const HalfSpaces& spaces);

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/character/half-spaces.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/common/finite.h>

#include <algorithm>
#include <span>

// Seidel's incremental method: if the best move so far violates the next half-space, then the best move that satisfies
// it lies on that half-space's plane.
namespace DaliDynamics::Internal {
namespace {

std::optional<Vector3> FindNearestOnLine(const Vector3& nearest, const Vector3& along,
                                         std::span<const HalfSpace> spaces, float tolerance) {
  float lowest = -UNBOUNDED;
  float highest = -lowest;
  for (const HalfSpace& space : spaces) {
    const float slope = space.normal.Dot(along);
    const float separation = space.SeparationAfter(nearest) + tolerance;
    if (slope > PARALLEL_SINE) {
      lowest = std::max(lowest, -separation / slope);
    } else if (slope < -PARALLEL_SINE) {
      highest = std::min(highest, -separation / slope);
    } else if (separation < -tolerance) {
      return std::nullopt;
    }
  }
  return lowest <= highest ? std::optional(nearest + along * std::clamp(0.0F, lowest, highest)) : std::nullopt;
}

std::optional<Vector3> FindNearestOnPlane(const Vector3& wanted, const HalfSpace& plane,
                                          std::span<const HalfSpace> spaces, float tolerance) {
  const Vector3 nearest = wanted - plane.normal * plane.SeparationAfter(wanted);
  std::optional<Vector3> move = nearest;
  for (std::size_t i = 0; move && i < spaces.size(); ++i) {
    const HalfSpace& space = spaces[i];
    if (space.SeparationAfter(*move) >= -tolerance) {
      continue;
    }
    const Vector3 along = plane.normal.Cross(space.normal);
    const float sine = along.Length();
    if (sine > PARALLEL_SINE) {
      const Vector3 across = along.Cross(plane.normal) / sine;
      move = FindNearestOnLine(nearest - across * (space.SeparationAfter(nearest) / sine), along / sine,
                               spaces.first(i), tolerance);
    } else if (space.normal.Dot(plane.normal) > 0) {
      *move -= space.normal * space.SeparationAfter(*move);
    } else if (space.separation + plane.separation < -tolerance) {
      move.reset();
    }
  }
  return move;
}

}  // namespace

std::optional<Vector3> FindNearestMove(const Vector3& wanted, const HalfSpaces& spaces) {
  const float tolerance = 1e-5F + 2e-6F * wanted.Length();
  std::optional<Vector3> move = wanted;
  for (std::size_t i = 0; move && i < spaces.size(); ++i) {
    if (spaces[i].SeparationAfter(*move) < -tolerance) {
      move = FindNearestOnPlane(wanted, spaces[i], {spaces.data(), i}, tolerance);
    }
  }
  return move;
}

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/geometry/geometry.h>

namespace DaliDynamics::Internal {

/// A convex part that a shape must end up clear of.
struct Surrounding {
  const Convex& Get() const { return geometry->parts[part]; }

  const Geometry* geometry;
  std::uint32_t part;  // by number, since a terrain's parts move as it gets more

  btTransform pose;
  bool barrier;  // the way may not lead through it, nor deeper into it
};

/// About the shortest straight move, of at most `longest` px, that frees a shape from all of its surroundings at once.
/// One part alone would send it out by its nearest face, which may lie inside the next. `hints` are likely directions.
std::optional<btVector3> FindWayOut(std::span<const Convex> parts, const btTransform& pose,
                                    std::span<const Surrounding> surroundings, std::span<const btVector3> hints,
                                    float longest);

}  // namespace DaliDynamics::Internal

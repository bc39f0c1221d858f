#pragma once

#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/geometry/geometry.h>

namespace DaliDynamics::Internal {

/// A convex part that a shape must end up clear of.
struct Surrounding {
  const Convex& Get() const { return geometry->parts[part]; }

  const Geometry* geometry;
  std::uint32_t part;  // an index, because a terrain's parts are reallocated as more are added

  btTransform pose;
  bool barrier;  // the way out may not lead through this part, nor deeper into it
};

/// Approximately the shortest straight move, of at most `longest` px, that frees a shape from all of its surroundings
/// at once. The contact with a single part would push the shape out through that part's nearest face, which may lie
/// inside the next part. `hints` are likely directions.
std::optional<btVector3> FindWayOut(std::span<const Convex> parts, const btTransform& pose,
                                    std::span<const Surrounding> surroundings, std::span<const btVector3> hints,
                                    float longest);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/geometry/bullet-math.h>
#include <dali-dynamics/public-api/mesh.h>

#include <cstdint>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// A convex polyhedron, which may be flat.
struct Hull {
  struct Face {
    btVector3 normal;
    float offset;
    std::uint32_t first;
    std::uint32_t count;
  };

  static Hull Wrap(const std::vector<btVector3>& points);
  /// A convex ring swept from -`half` to +`half`. If `half` is zero, the result is a two-sided plate.
  static Hull Extrude(std::span<const btVector3> ring, const btVector3& half);

  std::span<const btVector3> Ring(const Face& face) const { return {&rings[face.first], face.count}; }
  const btVector3& Support(const btVector3& direction) const;

  std::vector<btVector3> vertices;
  std::vector<Face> faces;
  std::vector<btVector3> rings;  // each face's corners, counter-clockwise about its normal
};

/// The convex hull of the points as a mesh. Empty if the hull is too small to have an area.
Mesh TraceHull(const std::vector<Vector3>& points);

}  // namespace DaliDynamics::Internal

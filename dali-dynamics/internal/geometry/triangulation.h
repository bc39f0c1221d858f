#pragma once

#include <dali-dynamics/internal/geometry/outline.h>

#include <cstdint>

namespace DaliDynamics::Internal {

/// One side of an edge, in the ring of the face to its left.
struct HalfEdge {
  static constexpr std::size_t NONE = SIZE_MAX;

  std::size_t from;  // a corner
  std::size_t previous;
  std::size_t next;
  std::size_t twin = NONE;  // none on the outline
};

struct Triangulation {
  std::vector<Vector2> corners;
  std::vector<HalfEdge> edges;
};

/// The constrained Delaunay triangulation of the area inside an odd number of the rings. The rings may touch, but not
/// cross.
Triangulation Triangulate(std::span<const Outline> rings);

}  // namespace DaliDynamics::Internal

#pragma once

#include <cstddef>
#include <vector>

namespace DaliDynamics::Cairo {

/// One step of Sutherland and Hodgman's clipping: the part of a polygon where the affine function `depthOf` is not
/// negative. Points there keep their winding numbers. `between(from, to, share)` gives a point on an edge.
template <typename Vertex, typename DepthOf, typename Between>
std::vector<Vertex> CutPolygon(const std::vector<Vertex>& polygon, DepthOf depthOf, Between between) {
  std::vector<Vertex> kept;
  kept.reserve(polygon.size());
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Vertex& from = polygon[index];
    const Vertex& to = polygon[(index + 1) % polygon.size()];
    const double fromDepth = depthOf(from);
    const double toDepth = depthOf(to);
    // Each crossing is measured from the end that is kept, so that an edge is cut alike whichever way it runs.
    if (fromDepth >= 0) {
      kept.push_back(from);
      if (toDepth < 0) {
        kept.push_back(between(from, to, fromDepth / (fromDepth - toDepth)));
      }
    } else if (toDepth >= 0) {
      kept.push_back(between(to, from, toDepth / (toDepth - fromDepth)));
    }
  }
  return kept;
}

}  // namespace DaliDynamics::Cairo

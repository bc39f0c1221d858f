#include <dali-dynamics/internal/geometry/triangulation.h>

#include <utility>

// Joins Delaunay triangles into parts for as long as the parts stay convex (Hertel and Mehlhorn, 1983).
namespace DaliDynamics::Internal {
namespace {

// Removes every diagonal whose two ends stay convex without it. Returns which half-edges were removed.
std::vector<bool> JoinParts(Triangulation& mesh) {
  std::vector<HalfEdge>& edges = mesh.edges;
  const auto staysConvex = [&](const HalfEdge& edge) {
    const HalfEdge& onward = edges[edges[edge.twin].next];
    return Turn(mesh.corners[edges[edge.previous].from], mesh.corners[edge.from],
                mesh.corners[edges[onward.next].from]) >= 0;
  };
  std::vector<bool> dropped(edges.size());
  for (std::size_t at = 0; at < edges.size(); ++at) {
    const std::size_t twin = edges[at].twin;
    if (twin != HalfEdge::NONE && twin > at && staysConvex(edges[at]) && staysConvex(edges[twin])) {
      for (const std::size_t side : {at, twin}) {
        const std::size_t onward = edges[edges[side].twin].next;
        edges[edges[side].previous].next = onward;
        edges[onward].previous = edges[side].previous;
        dropped[side] = true;
      }
    }
  }
  return dropped;
}

}  // namespace

std::vector<Outline> SplitIntoConvex(std::span<const Outline> rings) {
  Triangulation mesh = Triangulate(rings);
  std::vector<bool> done = JoinParts(mesh);
  std::vector<Outline> parts;
  for (std::size_t first = 0; first < done.size(); ++first) {
    Outline part;
    for (std::size_t at = first; !done[at]; at = mesh.edges[at].next) {
      done[at] = true;
      part.push_back(mesh.corners[mesh.edges[at].from]);
    }
    if (!part.empty()) {
      parts.push_back(WrapPoints(std::move(part)));
    }
  }
  return parts;
}

}  // namespace DaliDynamics::Internal

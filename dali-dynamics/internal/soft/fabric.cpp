#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/soft/fabric.h>

#include <algorithm>
#include <map>

namespace DaliDynamics::Internal {
namespace {

// One triangle's use of an edge.
struct HalfEdge {
  auto operator<=>(const HalfEdge&) const = default;

  Fabric::Edge edge;  // the lower node first
  std::uint32_t triangle;
  std::uint32_t corner;
  bool forward;
};

std::size_t NextCorner(std::size_t at) { return at % 3 == 2 ? at - 2 : at + 1; }

}  // namespace

Fabric::Fabric(std::span<const Vector3> vertices, std::span<const std::uint32_t> indices, bool inPlane)
    : planar(inPlane), nodeOf(vertices.size(), NO_NODE) {
  Weld(vertices, indices);
  for (const btVector3& point : rest) {
    centre += point;
  }
  centre /= static_cast<float>(rest.size());
  for (btVector3& point : rest) {
    point -= centre;
  }
  Orient();
  FindEdges();
}

void Fabric::Weld(std::span<const Vector3> vertices, std::span<const std::uint32_t> indices) {
  const auto seen = [&](std::size_t at) { return ToBullet(vertices[indices[at]]) * btVector3(1, 1, planar ? 0 : 1); };
  double cell = std::numeric_limits<float>::min();
  for (std::size_t at = 0; at < indices.size(); ++at) {
    const btVector3 edge = (seen(at) - seen(NextCorner(at))).absolute();
    cell = std::max(cell, edge[edge.maxAxis()] * WELD_SHARE_OF_LONGEST_EDGE);
  }
  using Cell = std::array<double, 3>;
  const auto cellOf = [&](std::size_t at) {
    const btVector3 point = seen(at);
    return Cell{std::round(point.x() / cell), std::round(point.y() / cell), std::round(point.z() / cell)};
  };
  std::map<Cell, std::uint32_t> known;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const bool isSpeck = cellOf(first) == cellOf(first + 1) && cellOf(first) == cellOf(first + 2);
    if (isSpeck && (!triangles.empty() || first + 3 < indices.size())) {
      continue;
    }
    Triangle& triangle = triangles.emplace_back();
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto [entry, isNew] = known.emplace(cellOf(first + corner), static_cast<std::uint32_t>(rest.size()));
      if (isNew) {
        rest.push_back(seen(first + corner));
      }
      triangle.nodes[corner] = nodeOf[indices[first + corner]] = entry->second;
      triangle.owns[corner] = isNew;
    }
  }
}

void Fabric::Orient() {
  double volume = 0;
  for (Triangle& triangle : triangles) {
    const auto [a, b, c] = triangle.nodes;
    const btVector3 normal = (rest[b] - rest[a]).cross(rest[c] - rest[a]);
    const bool isLine = normal.length() <= 1e-4F * rest[a].distance(rest[b]) * rest[a].distance(rest[c]);
    triangle.area = isLine ? 0 : normal.z() / 2;
    volume += rest[a].dot(normal);
  }
  for (Triangle& triangle : triangles) {
    if (planar ? triangle.area < 0 : volume < 0) {
      std::swap(triangle.nodes[1], triangle.nodes[2]);
      std::swap(triangle.owns[1], triangle.owns[2]);
      triangle.area = -triangle.area;
    }
  }
}

void Fabric::FindEdges() {
  std::vector<HalfEdge> halves;
  for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = triangles[triangle].nodes[corner];
      const std::uint32_t to = triangles[triangle].nodes[NextCorner(corner)];
      if (from != to) {
        halves.push_back({{std::min(from, to), std::max(from, to)}, triangle, corner, from < to});
      }
    }
  }
  Sort(halves);
  const auto tipOf = [this](const HalfEdge& half) { return triangles[half.triangle].nodes[(half.corner + 2) % 3]; };
  for (auto first = halves.begin(); first != halves.end();) {
    const Edge edge = first->edge;
    const auto end = std::find_if(first, halves.end(), [&edge](const HalfEdge& half) { return half.edge != edge; });
    const auto facing = [&](bool forward) {
      return std::find_if(first, end, [&](const HalfEdge& half) {
        return half.forward == forward && (!planar || triangles[half.triangle].area > 0);
      });
    };
    const auto left = facing(true);
    const auto right = facing(false);
    edges.push_back(edge);
    if (left == end || right == end) {
      const HalfEdge& half = left != end ? *left : (right != end ? *right : *first);
      triangles[half.triangle].rim[half.corner] = planar;
      closed = closed && planar;
    }
    // In space the two may be wound differently, and still bend.
    const auto [one, two] = planar ? std::pair(left, right) : std::pair(first, first + 1);
    if (one != end && two != end && tipOf(*one) != tipOf(*two)) {
      bends.push_back({tipOf(*one), tipOf(*two)});
    }
    first = end;
  }
}

}  // namespace DaliDynamics::Internal

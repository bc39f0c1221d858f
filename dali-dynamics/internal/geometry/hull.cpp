#include <LinearMath/btConvexHullComputer.h>
#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/geometry/hull.h>
#include <dali-dynamics/internal/geometry/outline.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace DaliDynamics::Internal {
namespace {

btVector3 AreaVector(std::span<const btVector3> ring) {
  btVector3 area = Zero();
  for (std::size_t i = 2; i < ring.size(); ++i) {
    area += (ring[i - 1] - ring[0]).cross(ring[i] - ring[0]);
  }
  return area;
}

void AddFace(Hull& hull, std::span<const btVector3> ring, const btVector3& outward) {
  const btVector3 area = AreaVector(ring);
  if (area.length2() < 1e-30F) {
    return;
  }
  const bool reversed = area.dot(outward) < 0;
  const btVector3 normal = UnitOr(reversed ? -area : area, outward);
  hull.faces.push_back({normal, normal.dot(ring[0]), static_cast<std::uint32_t>(hull.rings.size()),
                        static_cast<std::uint32_t>(ring.size())});
  if (reversed) {
    hull.rings.insert(hull.rings.end(), ring.rbegin(), ring.rend());
  } else {
    hull.rings.insert(hull.rings.end(), ring.begin(), ring.end());
  }
}

// Finds the vertices that are within a tolerance of the farthest in a direction, by walking the edges from one of them.
class CapFinder {
 public:
  CapFinder(const btConvexHullComputer& computer, std::span<const btVector3> vertices)
      : mVertices(vertices), mNeighbours(vertices.size()), mVisits(vertices.size()) {
    for (int edge = 0; edge < computer.edges.size(); ++edge) {
      mNeighbours[computer.edges[edge].getSourceVertex()].push_back(computer.edges[edge].getTargetVertex());
    }
  }

  std::vector<btVector3> Find(int start, const btVector3& direction, float tolerance) {
    std::vector<int> reached{start};
    mVisits[start] = ++mSearch;
    float farthest = mVertices[start].dot(direction);
    for (std::size_t done = 0; done < reached.size(); ++done) {
      for (const int next : mNeighbours[reached[done]]) {
        if (const float height = mVertices[next].dot(direction);
            std::exchange(mVisits[next], mSearch) != mSearch && height > farthest - tolerance) {
          farthest = std::max(farthest, height);
          reached.push_back(next);
        }
      }
    }
    std::vector<btVector3> cap;
    for (const int vertex : reached) {
      if (mVertices[vertex].dot(direction) >= farthest - tolerance) {
        cap.push_back(mVertices[vertex]);
      }
    }
    return cap;
  }

 private:
  std::span<const btVector3> mVertices;
  std::vector<std::vector<int>> mNeighbours;
  std::vector<std::size_t> mVisits;  // the last search that reached each vertex
  std::size_t mSearch = 0;
};

// Bullet rounds points to a grid, which splits a flat face into triangles. This makes the whole face again.
void AddWholeFace(Hull& hull, const btVector3& normal, std::span<const btVector3> cap) {
  float offset = -UNBOUNDED;
  btVector3 across;
  btVector3 along;
  btPlaneSpace1(normal, across, along);
  std::vector<Vector2> flat;
  for (const btVector3& vertex : cap) {
    offset = std::max(offset, vertex.dot(normal));
    flat.emplace_back(vertex.dot(across), vertex.dot(along));
  }
  std::vector<btVector3> ring;
  for (const Vector2& corner : WrapPoints(std::move(flat))) {
    ring.push_back(across * corner.x + along * corner.y + normal * offset);
  }
  AddFace(hull, ring, normal);
}

}  // namespace

Hull Hull::Wrap(const std::vector<btVector3>& points) {
  btConvexHullComputer computer;
  computer.compute(&points[0].x(), sizeof(btVector3), static_cast<int>(points.size()), 0, 0);
  Hull hull;
  float size = 0;
  for (int i = 0; i < computer.vertices.size(); ++i) {
    hull.vertices.push_back(points[computer.original_vertex_index[i]]);
    size = std::max(size, hull.vertices.back().distance(hull.vertices.front()));
  }
  std::vector<std::pair<btVector3, int>> areas;  // each face's area vector, and one of its vertices
  for (int i = 0; i < computer.faces.size(); ++i) {
    std::vector<btVector3> ring;
    const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[i]];
    for (const auto* edge = first; ring.empty() || edge != first; edge = edge->getNextEdgeOfFace()) {
      ring.push_back(hull.vertices[edge->getSourceVertex()]);
    }
    areas.emplace_back(AreaVector(ring), first->getSourceVertex());
  }
  // The largest piece of a split face gives the most accurate normal, so it comes first.
  std::stable_sort(areas.begin(), areas.end(),
                   [](const auto& a, const auto& b) { return a.first.length2() > b.first.length2(); });
  CapFinder caps(computer, hull.vertices);
  std::multimap<float, btVector3> normals;  // keyed by their component along a direction that no shape favours
  for (const auto& [area, vertex] : areas) {
    constexpr float SAME = 1e-3F;
    const btVector3 normal = UnitOr(area, Zero());
    const float key = normal.dot({0.48F, 0.6F, 0.64F});
    const auto isSame = [&normal](const auto& known) { return known.second.distance2(normal) < SAME * SAME; };
    if (!normal.isZero() && std::none_of(normals.lower_bound(key - SAME), normals.upper_bound(key + SAME), isSame)) {
      const std::size_t known = hull.faces.size();
      AddWholeFace(hull, normal, caps.Find(vertex, normal, size * 2e-4F));
      if (hull.faces.size() > known) {
        normals.emplace(key, normal);
      }
    }
  }
  return hull;
}

Hull Hull::Extrude(std::span<const btVector3> ring, const btVector3& half) {
  Hull hull;
  const bool flat = half.isZero();
  const btVector3 up = flat ? AreaVector(ring) : half;
  for (const float side : {1.0F, -1.0F}) {
    std::vector<btVector3> cap(ring.size());
    std::transform(ring.begin(), ring.end(), cap.begin(), [&](const btVector3& point) { return point + half * side; });
    AddFace(hull, cap, up * side);
    if (side > 0 || !flat) {
      hull.vertices.insert(hull.vertices.end(), cap.begin(), cap.end());
    }
  }
  const btVector3 axis = AreaVector(ring).dot(half) < 0 ? -half : half;
  for (std::size_t i = 0; i < ring.size() && !flat; ++i) {
    const btVector3& from = ring[i];
    const btVector3& to = ring[(i + 1) % ring.size()];
    AddFace(hull, std::array{from - half, to - half, to + half, from + half}, (to - from).cross(axis));
  }
  return hull;
}

const btVector3& Hull::Support(const btVector3& direction) const {
  const btVector3* best = vertices.data();
  float farthest = -UNBOUNDED;
  for (const btVector3& vertex : vertices) {
    if (const float distance = vertex.dot(direction); distance > farthest) {
      farthest = distance;
      best = &vertex;
    }
  }
  return *best;
}

Mesh TraceHull(const std::vector<Vector3>& points) {
  std::vector<btVector3> given;
  std::ranges::transform(points, std::back_inserter(given), [](const Vector3& point) { return ToBullet(point); });
  const Hull hull = Hull::Wrap(given);
  std::vector<Vector3> corners;
  std::ranges::transform(hull.rings, std::back_inserter(corners),
                         [](const btVector3& corner) { return WithinLimits(FromBullet(corner)); });
  std::vector<std::uint32_t> indices;
  for (const Hull::Face& face : hull.faces) {
    for (std::uint32_t at = 2; at < face.count; ++at) {
      indices.insert(indices.end(), {face.first, face.first + at - 1, face.first + at});
    }
  }
  return indices.empty() ? Mesh() : Mesh::New(std::move(corners), std::move(indices));
}

}  // namespace DaliDynamics::Internal

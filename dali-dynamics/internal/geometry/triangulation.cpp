#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/geometry/triangulation.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

// A plane sweep finds the triangles (Hertel and Mehlhorn, 1983), and edge flips then make them Delaunay (Lawson, 1977).
namespace DaliDynamics::Internal {
namespace {

// The budget of flips for each edge. Without it a few outlines would take n² flips, for parts that are hardly better.
constexpr std::size_t FLIPS_FOR_EACH_EDGE = 32;

std::pair<float, float> GetSweepOrder(const Vector2& point) { return {point.x, point.y}; }

class TriangleSweep {
 public:
  explicit TriangleSweep(Triangulation& result) : mCorners(result.corners), mEdges(result.edges) {}

  // Moves the sweep line past a corner. `ends` are the later corners to which this corner has edges.
  void Pass(std::size_t corner, std::vector<std::size_t> ends) {
    const auto sideOf = [&](const Crossed& edge) { return TurnOf(edge.from, edge.to, corner); };
    const auto low = std::ranges::partition_point(mLine, [&](const Crossed& edge) { return sideOf(edge) > 0; });
    const auto high = std::find_if(low, mLine.end(), [&](const Crossed& edge) { return sideOf(edge) != 0; });
    const auto first = static_cast<std::size_t>(low - mLine.begin());
    const auto last = static_cast<std::size_t>(high - mLine.begin());
    for (std::size_t at = first - first % 2; at < std::min(last + last % 2, mLine.size()); ++at) {
      Extend(mLine[at].chain, corner, at % 2 == 0);
      if (at >= first && at < last && mLine[at].to != corner) {
        ends.push_back(mLine[at].to);  // the edge passes through the corner
      }
    }
    std::vector<Crossed> leaving;
    Sort(ends);
    for (const std::size_t end : ends) {
      const auto place =
          std::ranges::partition_point(leaving, [&](const Crossed& edge) { return TurnOf(corner, edge.to, end) > 0; });
      leaving.insert(place, {corner, end, {corner}});
    }
    mLine.insert(mLine.erase(low, high), std::make_move_iterator(leaving.begin()),
                 std::make_move_iterator(leaving.end()));
  }

 private:
  // An edge that the sweep line crosses. The area lies between the first and second, the third and fourth, and so on.
  struct Crossed {
    std::size_t from;
    std::size_t to;
    std::vector<std::size_t> chain;  // the front of the triangles, from this edge to the latest corner of its area
  };

  double TurnOf(std::size_t a, std::size_t b, std::size_t c) const {
    return Turn(mCorners[a], mCorners[b], mCorners[c]);
  }

  void Extend(std::vector<std::size_t>& chain, std::size_t corner, bool lower) {
    for (; chain.size() > 1; chain.pop_back()) {
      const std::size_t earlier = chain[chain.size() - 2];
      const std::array triangle{earlier, lower ? corner : chain.back(), lower ? chain.back() : corner};
      if (TurnOf(triangle[0], triangle[1], triangle[2]) <= 0) {
        break;
      }
      const std::size_t first = mEdges.size();
      for (std::size_t side = 0; side < 3; ++side) {
        mEdges.push_back({triangle[side], first + (side + 2) % 3, first + (side + 1) % 3});
      }
    }
    chain.push_back(corner);
  }

  const std::vector<Vector2>& mCorners;
  std::vector<HalfEdge>& mEdges;
  std::vector<Crossed> mLine;  // by rising y
};

void PairTwins(std::vector<HalfEdge>& edges) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> single;
  for (std::size_t at = 0; at < edges.size(); ++at) {
    const std::size_t to = edges[edges[at].next].from;
    if (const auto twin = single.extract({to, edges[at].from})) {
      edges[at].twin = twin.mapped();
      edges[twin.mapped()].twin = at;
    } else {
      single[{edges[at].from, to}] = at;
    }
  }
}

// The Delaunay test: whether the two angles opposite an edge add up to clearly more than 180°.
bool NeedsFlip(const Vector2& from, const Vector2& to, const Vector2& left, const Vector2& right) {
  const auto cotangentAt = [](const Vector2& tip, const Vector2& a, const Vector2& b) {
    return ((double{a.x} - tip.x) * (double{b.x} - tip.x) + (double{a.y} - tip.y) * (double{b.y} - tip.y)) /
           Turn(tip, a, b);
  };
  const double one = cotangentAt(left, from, to);
  const double two = cotangentAt(right, to, from);
  return one + two < -1e-3 * (std::abs(one) + std::abs(two)) && Turn(left, from, right) > 0 &&
         Turn(right, to, left) > 0;
}

void FlipToDelaunay(Triangulation& mesh) {
  std::vector<HalfEdge>& edges = mesh.edges;
  const auto link = [&edges](std::size_t a, std::size_t b, std::size_t c) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      edges[from].next = to;
      edges[to].previous = from;
    }
  };
  const auto startOf = [&](std::size_t edge) { return mesh.corners[edges[edge].from]; };
  std::vector<std::size_t> doubted(edges.size());
  std::iota(doubted.begin(), doubted.end(), 0);
  for (std::size_t at = 0; at < doubted.size() && doubted.size() < 4 * FLIPS_FOR_EACH_EDGE * edges.size(); ++at) {
    const std::size_t edge = doubted[at];
    const HalfEdge one = edges[edge];
    if (one.twin == HalfEdge::NONE) {
      continue;
    }
    const HalfEdge two = edges[one.twin];
    if (NeedsFlip(startOf(edge), startOf(one.twin), startOf(one.previous), startOf(two.previous))) {
      edges[edge].from = edges[two.previous].from;
      edges[one.twin].from = edges[one.previous].from;
      link(edge, one.previous, two.next);
      link(one.twin, two.previous, one.next);
      doubted.insert(doubted.end(), {one.previous, one.next, two.previous, two.next});
    }
  }
}

}  // namespace

Triangulation Triangulate(std::span<const Outline> rings) {
  Triangulation mesh;
  std::vector<Vector2>& corners = mesh.corners;
  for (const Outline& ring : rings) {
    corners.insert(corners.end(), ring.begin(), ring.end());
  }
  Sort(corners, {}, GetSweepOrder);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  const auto numberOf = [&corners](const Vector2& point) {
    return static_cast<std::size_t>(std::ranges::lower_bound(corners, GetSweepOrder(point), {}, GetSweepOrder) -
                                    corners.begin());
  };
  std::vector<std::vector<std::size_t>> ends(corners.size());
  for (const Outline& ring : rings) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const auto [from, to] = std::minmax({numberOf(ring[at]), numberOf(ring[(at + 1) % ring.size()])});
      if (from != to) {
        ends[from].push_back(to);
      }
    }
  }
  TriangleSweep sweep(mesh);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    sweep.Pass(corner, std::move(ends[corner]));
  }
  PairTwins(mesh.edges);
  FlipToDelaunay(mesh);
  return mesh;
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/geometry/fill.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

#include <boost/polygon/polygon.hpp>
#include <cmath>
#include <map>

namespace DaliDynamics::Internal {
namespace {

namespace Polygon = boost::polygon;
using GridPoint = Polygon::point_data<int>;
using GridRing = std::vector<GridPoint>;
using GridEdge = Polygon::segment_data<int>;
// The area in which the rings' winding number is positive.
using GridArea = Polygon::polygon_set_data<int>;

// The integer grid on which Boost.Polygon works. The step is about a millionth of the rings' size. It is a power of two
// and no finer than a float's precision, so a Vector2 holds each grid point exactly.
class Grid {
 public:
  explicit Grid(std::span<const Outline> rings) : mExtents(GetExtents(rings)) {
    const Vector3 size = mExtents.Size();
    const float farthest = std::max({-mExtents.lower.x, -mExtents.lower.y, mExtents.upper.x, mExtents.upper.y});
    mStep = std::ldexp(1.0, std::ilogb(std::max({size.x, size.y, farthest / 8, 1e-6F})) - 19);
  }

  GridRing Snap(const Outline& ring) const {
    GridRing snapped;
    for (const Vector2& point : ring) {
      snapped.push_back(Snap(point));
    }
    return snapped;
  }

  // A ring that winds once round all the others.
  GridRing GetFrame() const {
    const GridPoint lower = Snap(mExtents.lower.GetVectorXY());
    const GridPoint upper = Snap(mExtents.upper.GetVectorXY());
    return {{lower.x() - 2, lower.y() - 2},
            {upper.x() + 2, lower.y() - 2},
            {upper.x() + 2, upper.y() + 2},
            {lower.x() - 2, upper.y() + 2}};
  }

  std::vector<Outline> Trace(const GridArea& area) const {
    std::vector<Polygon::polygon_with_holes_data<int>> polygons;
    area.get(polygons);
    std::vector<Outline> rings;
    for (const auto& polygon : polygons) {
      AddRing(polygon, 1, rings);
      std::for_each(polygon.begin_holes(), polygon.end_holes(), [&](const auto& hole) { AddRing(hole, -1, rings); });
    }
    return rings;
  }

 private:
  GridPoint Snap(const Vector2& point) const {
    return {static_cast<int>(std::lround(point.x / mStep)), static_cast<int>(std::lround(point.y / mStep))};
  }

  template <typename Points>
  void AddRing(const Points& points, double sign, std::vector<Outline>& rings) const {
    Outline ring;
    for (const GridPoint& point : points) {
      ring.emplace_back(static_cast<float>(point.x() * mStep), static_cast<float>(point.y() * mStep));
    }
    ring = WithoutRepeats(std::move(ring));
    if (GetTwiceArea(ring) * sign < 0) {
      std::ranges::reverse(ring);
    }
    if (ring.size() > 2) {
      rings.push_back(std::move(ring));
    }
  }

  Extents mExtents;
  double mStep = 1;
};

void Wind(GridArea& area, const GridRing& ring, bool forward) {
  area.insert_vertex_sequence(ring.begin(), ring.end(), forward ? Polygon::COUNTERCLOCKWISE : Polygon::CLOCKWISE,
                              false);
}

const GridArea& Unite(GridArea& one, const GridArea& two) {
  one.clean();
  two.clean();
  one.insert(two);
  return one;
}

// The same edges, cut where they meet, as loops that neither cross nor touch themselves.
std::vector<GridRing> SplitIntoLoops(std::span<const GridRing> rings) {
  std::vector<GridEdge> edges;
  for (const GridRing& ring : rings) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      if (const GridPoint& next = ring[(at + 1) % ring.size()]; next != ring[at]) {
        edges.emplace_back(ring[at], next);
      }
    }
  }
  std::vector<GridEdge> pieces;
  Polygon::intersect_segments(pieces, edges.begin(), edges.end());
  std::set<std::pair<GridPoint, GridPoint>> ways;
  for (const GridEdge& piece : pieces) {
    for (const auto& way : {std::pair(piece.low(), piece.high()), std::pair(piece.high(), piece.low())}) {
      if (ways.erase(way) == 0 && way.first != way.second) {  // two coincident edges cancel
        ways.insert(way);
      }
    }
  }
  std::vector<GridRing> loops;
  while (!ways.empty()) {
    GridRing path{ways.begin()->first};
    std::map<GridPoint, std::size_t> visited{{path[0], 0}};
    for (auto way = ways.begin(); way != ways.end() && way->first == path.back();
         way = ways.lower_bound({path.back(), {INT_MIN, INT_MIN}})) {
      const GridPoint next = way->second;
      ways.erase(way);
      ways.erase({next, path.back()});
      if (const auto [seen, fresh] = visited.emplace(next, path.size()); fresh) {
        path.push_back(next);
      } else {
        loops.emplace_back(path.begin() + static_cast<std::ptrdiff_t>(seen->second), path.end());
        for (; path.back() != next; path.pop_back()) {
          visited.erase(path.back());
        }
      }
    }
  }
  return loops;
}

// Boost.Polygon has no even-odd rule, but for simple loops the even-odd fill is their exclusive or.
GridArea FillEvenOdd(std::span<const GridRing> loops) {
  GridArea area;
  if (loops.size() == 1) {
    area.insert(Polygon::polygon_data<int>(loops[0].begin(), loops[0].end()));
  } else if (!loops.empty()) {
    const std::size_t half = loops.size() / 2;
    Polygon::assign(area,
                    Polygon::operators::operator^(FillEvenOdd(loops.first(half)), FillEvenOdd(loops.subspan(half))));
  }
  return area;
}

}  // namespace

std::vector<Outline> Fill(std::span<const Outline> rings, DynamicsShape::FillRule rule) {
  const Grid grid(rings);
  std::vector<GridRing> snapped;
  for (const Outline& ring : rings) {
    snapped.push_back(grid.Snap(ring));
  }
  if (rule == DynamicsShape::EVEN_ODD) {
    return grid.Trace(FillEvenOdd(SplitIntoLoops(snapped)));
  }
  GridArea positive;
  GridArea negative;
  for (const GridRing& ring : snapped) {
    Wind(positive, ring, true);
    Wind(negative, ring, false);
  }
  return grid.Trace(Unite(positive, negative));
}

std::vector<Outline> FindFolds(const Outline& ring) {
  const Grid grid({&ring, 1});
  const bool forward = GetTwiceArea(ring) >= 0;
  GridArea twice;
  Wind(twice, grid.Snap(ring), forward);
  Wind(twice, grid.GetFrame(), false);
  GridArea against;
  Wind(against, grid.Snap(ring), !forward);
  return grid.Trace(Unite(twice, against));
}

}  // namespace DaliDynamics::Internal

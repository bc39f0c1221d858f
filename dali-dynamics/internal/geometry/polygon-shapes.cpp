#include <dali-dynamics/internal/geometry/bullet-precision.h>
#include <dali-dynamics/internal/geometry/fill.h>
#include <dali-dynamics/internal/geometry/shape-data.h>
#include <dali-dynamics/internal/geometry/svg-path.h>
#include <dali-dynamics/internal/geometry/tuning.h>
#include <dali-dynamics/public-api/message.h>

#include <locale>

namespace DaliDynamics {

using Internal::Call;
using Internal::GetExtents;
using Internal::Outline;

namespace {

// Checks the rings, and returns them without repeated points and without any ring that is then too short to have an
// area.
std::vector<Outline> RequireRings(const Call& call, std::span<const Outline> given) {
  std::vector<Outline> rings;
  long long count = 0;
  for (const Outline& ring : given) {
    count += std::ssize(ring);
  }
  call.Integer("the number of outline points", count, 3, Limits::POLYGON_POINTS);
  for (const Outline& ring : given) {
    for (const Vector2& point : ring) {
      call.Point("one of the outline points", Vector3(point));
    }
    if (Outline kept = Internal::WithoutRepeats(ring); kept.size() > 2) {
      rings.push_back(std::move(kept));
    }
  }
  return rings;
}

[[noreturn]] void RefuseCrossing(const Call& call, const Vector2& place) {
  call.Refuse(Internal::Concat("the outline crosses itself at (", place.x, ", ", place.y,
                               "); NewOutline() accepts such outlines"));
}

// Refuses a ring that crosses itself. A fold that is thin enough to come from rounding does not count as a crossing.
void RequireNoFold(const Call& call, const Outline& ring, std::span<const Vector2> intersections) {
  const float thinnest = Internal::ROUNDING_SHARE * GetExtents({&ring, 1}).Size().Length();
  for (const Outline& fold : Internal::FindFolds(ring)) {
    if (Internal::GetTwiceArea(fold) > 2 * thinnest * GetExtents({&fold, 1}).Size().Length()) {
      const auto distanceToFold = [&fold](const Vector2& place) {
        const auto distanceTo = [&place](const Vector2& corner) { return (corner - place).Length(); };
        return distanceTo(std::ranges::min(fold, {}, distanceTo));
      };
      std::vector<float> distances(intersections.size());
      std::ranges::transform(intersections, distances.begin(), distanceToFold);
      RefuseCrossing(call, intersections[std::ranges::min_element(distances) - distances.begin()]);
    }
  }
}

int GetWinding(const Outline& ring, const Vector2& point) {
  int winding = 0;
  for (std::size_t at = 0; at < ring.size(); ++at) {
    const Vector2& from = ring[at > 0 ? at - 1 : ring.size() - 1];
    const bool rises = from.y <= point.y;
    if (rises != (ring[at].y <= point.y) && rises == (Internal::Turn(from, ring[at], point) > 0)) {
      winding += rises ? 1 : -1;
    }
  }
  return winding;
}

// Returns the boundary of the filled area. Rings with no intersections need no clipping, and keep their points exactly:
// each is kept if it has the fill on just one side.
std::vector<Outline> CleanUp(std::span<const Outline> rings, std::span<const Vector2> intersections,
                             DynamicsShape::FillRule rule) {
  if (!intersections.empty()) {
    return Internal::Fill(rings, rule);
  }
  const auto fills = [rule](int winding) { return (rule == DynamicsShape::EVEN_ODD ? winding % 2 : winding) != 0; };
  std::vector<Outline> edges;
  for (const Outline& ring : rings) {
    int outside = 0;
    for (const Outline& other : rings) {
      outside += &other != &ring ? GetWinding(other, ring[0]) : 0;
    }
    if (const double area = Internal::GetTwiceArea(ring);
        area != 0 && fills(outside) != fills(outside + (area > 0 ? 1 : -1))) {
      edges.push_back(ring);
      if ((area > 0) == fills(outside)) {
        std::ranges::reverse(edges.back());
      }
    }
  }
  return edges;
}

std::vector<Outline> RequireFilled(const Call& call, std::span<const Outline> given, DynamicsShape::FillRule rule) {
  call.Integer("rule", rule, DynamicsShape::NON_ZERO, DynamicsShape::EVEN_ODD);
  const std::vector<Outline> rings = RequireRings(call, given);
  const std::vector<Vector2> intersections = Internal::FindIntersections(rings, Limits::OUTLINE_CROSSINGS + 1);
  if (intersections.size() > Limits::OUTLINE_CROSSINGS) {
    call.Refuse("the edges meet in too many places; the most is " + std::to_string(Limits::OUTLINE_CROSSINGS));
  }
  return CleanUp(rings, intersections, rule);
}

// Joins the rings into one outline. A line leads from each ring to the next, and the way back retraces those lines.
Outline JoinRings(std::span<const Outline> rings) {
  Outline joined;
  for (const Outline& ring : rings) {
    joined.insert(joined.end(), ring.begin(), ring.end());
    if (rings.size() > 1) {
      joined.push_back(ring[0]);
    }
  }
  for (std::size_t count = rings.size(); count > 2; --count) {
    joined.push_back(rings[count - 2][0]);
  }
  return joined;
}

DynamicsShape FinishPolygon(const Call& call, std::vector<Outline> rings, const Outline& points, float depth) {
  const Vector3 front(0, 0, call.Extent("depth", depth) / 2);
  auto data = std::make_shared<Internal::ShapeData>();
  data->convexParts = Internal::SplitIntoConvex(rings);
  if (data->convexParts.empty()) {
    call.Refuse("the outline has no area; it must enclose some");
  }
  for (const Vector2& point : points) {
    data->points.emplace_back(point);
    data->extents.Include(data->points.back() + front);
    data->extents.Include(data->points.back() - front);
  }
  data->rings = std::move(rings);
  data->elements = points.size();
  data->primitive = {DynamicsShape::POLYGON, data->extents.Size(), 0};
  return Internal::MakeHandle<DynamicsShape>(data);
}

std::vector<Outline> RequireSimple(const Call& call, std::span<const Outline> given) {
  call.Integer("the number of rings", std::ssize(given), 1, 1);
  const std::vector<Outline> rings = RequireRings(call, given);
  const std::vector<Vector2> intersections = Internal::FindIntersections(rings, Limits::OUTLINE_CROSSINGS + 1);
  if (intersections.size() > Limits::OUTLINE_CROSSINGS) {
    RefuseCrossing(call, intersections[0]);
  } else if (!intersections.empty()) {
    RequireNoFold(call, rings[0], intersections);
  }
  return CleanUp(rings, intersections, DynamicsShape::NON_ZERO);
}

}  // namespace

using SourceKind = Internal::PolygonSource::Kind;

DynamicsShape Internal::MakePolygon(const Call& call, PolygonSource source) {
  RequireSinglePrecisionBullet(call);
  const bool simple = source.kind == SourceKind::ONE_RING;
  std::vector<Outline> filled =
      simple ? RequireSimple(call, source.rings) : RequireFilled(call, source.rings, source.rule);
  if (source.kind == SourceKind::RINGS_TO_CENTRE) {
    // Centre the rings again, because lines that enclose nothing may have stuck out beyond the filled area.
    const Extents extents = GetExtents(filled);
    for (Outline& ring : filled) {
      for (Vector2& point : ring) {
        point -= (extents.lower + extents.upper).GetVectorXY() / 2;
      }
    }
  }
  DynamicsShape shape = FinishPolygon(call, filled, simple ? source.rings[0] : JoinRings(filled), source.depth);
  Peek<ShapeData>(shape)->source = std::move(source);
  return shape;
}

DynamicsShape DynamicsShape::NewPolygon(const std::vector<Vector2>& outline, float depth) {
  return MakePolygon(Call("DynamicsShape::NewPolygon"), {SourceKind::ONE_RING, {outline}, NON_ZERO, depth});
}

DynamicsShape DynamicsShape::NewOutline(const std::vector<std::vector<Vector2>>& rings, float depth, FillRule rule) {
  return MakePolygon(Call("DynamicsShape::NewOutline"), {SourceKind::RINGS, rings, rule, depth});
}

std::vector<std::vector<Vector2>> DynamicsShape::FlattenSvgPath(std::string_view path, std::optional<float> tolerance) {
  const Call call("DynamicsShape::FlattenSvgPath");
  return Internal::ReadSvgPath(call, path, tolerance, Internal::PathOrigin::AS_WRITTEN);
}

DynamicsShape DynamicsShape::NewFromSvgPath(std::string_view path, float depth, FillRule rule,
                                            std::optional<float> tolerance) {
  const Call call("DynamicsShape::NewFromSvgPath");
  std::vector<Outline> rings = Internal::ReadSvgPath(call, path, tolerance, Internal::PathOrigin::CENTRE_OF_BOX);
  return MakePolygon(call, {SourceKind::RINGS_TO_CENTRE, std::move(rings), rule, depth});
}

}  // namespace DaliDynamics

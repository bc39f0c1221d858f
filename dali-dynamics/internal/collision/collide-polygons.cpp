#include <dali-dynamics/internal/collision/collide.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

struct PlacedPolygon {
  PlacedPolygon(const Convex& polygon, const btMatrix3x3& basis, const Vector2& place)
      : corners(polygon.corners), radius(polygon.radius), origin(place), cosine(basis[0].x()), sine(basis[1].x()) {}

  Vector2 Rotate(const Vector2& v) const { return {cosine * v.x - sine * v.y, sine * v.x + cosine * v.y}; }
  Vector2 Unrotate(const Vector2& v) const { return {cosine * v.x + sine * v.y, cosine * v.y - sine * v.x}; }
  Vector2 Point(std::size_t corner) const { return origin + Rotate(corners[corner].point); }
  std::size_t Next(std::size_t corner) const { return corner + 1 < corners.size() ? corner + 1 : 0; }

  std::span<const Convex::Corner> corners;
  float radius;
  Vector2 origin;
  float cosine;
  float sine;
};

struct Edge {
  std::size_t index = 0;
  float separation = -UNBOUNDED;
};

// Fills the manifold from results that are relative to the reference polygon, which is B if `flipped` and A otherwise.
struct PlanarResult {
  void Begin(const Vector2& outward, float coreSeparation) const {
    manifold.normal = Vector3(flipped ? -outward : outward);
    manifold.separation = coreSeparation - reference.radius - incident.radius;
  }
  void AddPoint(const Vector2& onIncidentCore, float coreSeparation) const {
    const float along = flipped ? incident.radius : reference.radius - coreSeparation;
    manifold.AddPoint(Vector3(onIncidentCore) + manifold.normal * along,
                      coreSeparation - reference.radius - incident.radius,
                      Vector3((flipped ? reference : incident).origin));
  }
  void SetSinglePoint(const Vector2& onReference, const Vector2& onIncident, const Vector2& fallback) const {
    const float distance = (onIncident - onReference).Length();
    Begin(distance > 1e-6F ? (onIncident - onReference) / distance : fallback, distance);
    if (manifold.separation <= speculativeDistance) {
      AddPoint(onIncident, distance);
    }
  }

  const PlacedPolygon& reference;
  const PlacedPolygon& incident;
  bool flipped;
  float speculativeDistance;
  Manifold& manifold;
};

void CollideWithCircle(const PlanarResult& result) {
  const PlacedPolygon& polygon = result.reference;
  const Vector2 centre = result.incident.Point(0);
  if (polygon.corners.size() == 1) {
    result.SetSinglePoint(polygon.Point(0), centre, {0, -1});
    return;
  }
  const Vector2 local = polygon.Unrotate(centre - polygon.origin);
  Edge edge;
  for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
    const float separation = (local - polygon.corners[i].point).Dot(polygon.corners[i].normal);
    edge = separation > edge.separation ? Edge{i, separation} : edge;
  }
  const Vector2 from = polygon.corners[edge.index].point;
  const Vector2 to = polygon.corners[polygon.Next(edge.index)].point;
  const Vector2 normal = polygon.Rotate(polygon.corners[edge.index].normal);
  const bool outside = edge.separation >= 0 || polygon.corners.size() == 2;
  if (outside && (local - from).Dot(to - from) < 0) {
    result.SetSinglePoint(polygon.Point(edge.index), centre, normal);
  } else if (outside && (local - to).Dot(to - from) > 0) {
    result.SetSinglePoint(polygon.Point(polygon.Next(edge.index)), centre, normal);
  } else {
    result.Begin(normal, edge.separation);
    if (result.manifold.separation <= result.speculativeDistance) {
      result.AddPoint(centre, edge.separation);
    }
  }
}

std::size_t FindNearestCorner(const PlacedPolygon& polygon, const Vector2& direction) {
  const auto along = [&direction](const Convex::Corner& corner) { return corner.point.Dot(direction); };
  return std::ranges::min_element(polygon.corners, {}, along) - polygon.corners.begin();
}

// Finds the same corner as FindNearestCorner(), by walking on from `corner`, which was the result for an earlier
// direction. The direction must have rotated by less than half a circle since.
std::size_t WalkToNearestCorner(const PlacedPolygon& polygon, const Vector2& direction, std::size_t corner) {
  const Vector2 across(direction.y, -direction.x);
  for (std::size_t left = polygon.corners.size(); left > 0 && polygon.corners[corner].normal.Dot(across) < 0; --left) {
    corner = polygon.Next(corner);
  }
  return corner;
}

// The edge of one polygon that the other lies farthest outside.
Edge FindSeparatingEdge(const PlacedPolygon& polygon, const PlacedPolygon& other) {
  const Vector2 offset = polygon.Unrotate(other.origin - polygon.origin);
  const Vector2 turn = other.Unrotate({polygon.cosine, polygon.sine});
  // Rotating calipers (Shamos, 1978): as the loop goes round this polygon's edges, the nearest corner of the other
  // polygon advances in the same direction.
  const bool walks = std::min(polygon.corners.size(), other.corners.size()) > FEW_ITEMS;
  std::size_t corner = 0;
  Edge best;
  for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
    const auto& [point, normal] = polygon.corners[i];
    const Vector2 inOther(turn.x * normal.x - turn.y * normal.y, turn.y * normal.x + turn.x * normal.y);
    float nearest = UNBOUNDED;
    if (walks) {
      corner = i == 0 ? FindNearestCorner(other, inOther) : WalkToNearestCorner(other, inOther, corner);
      nearest = other.corners[corner].point.Dot(inOther);
    } else {
      for (const Convex::Corner& each : other.corners) {
        nearest = std::min(nearest, each.point.Dot(inOther));
      }
    }
    const float separation = nearest + (offset - point).Dot(normal);
    best = separation > best.separation ? Edge{i, separation} : best;
  }
  return best;
}

std::size_t FindFacingEdge(const PlacedPolygon& polygon, const Vector2& normal) {
  const Vector2 local = polygon.Unrotate(normal);
  const auto facesMore = [&local](const auto& a, const auto& b) { return a.normal.Dot(local) < b.normal.Dot(local); };
  return std::min_element(polygon.corners.begin(), polygon.corners.end(), facesMore) - polygon.corners.begin();
}

void ClipEdges(const PlanarResult& result, const Edge& edge) {
  const auto& [reference, incident, flipped, speculativeDistance, manifold] = result;
  const Vector2 normal = reference.Rotate(reference.corners[edge.index].normal);
  result.Begin(normal, edge.separation);
  if (manifold.separation > speculativeDistance) {
    return;
  }
  const Vector2 tangent(-normal.y, normal.x);
  const Vector2 from = reference.Point(edge.index);
  const Vector2 to = reference.Point(reference.Next(edge.index));
  const std::size_t facing = FindFacingEdge(incident, normal);
  // Facing edges run opposite ways, so the facing one's end comes first along the tangent.
  const Vector2 low = incident.Point(incident.Next(facing));
  const Vector2 high = incident.Point(facing);
  const float length = (to - from).Dot(tangent);
  const float lowAt = (low - from).Dot(tangent);
  const float highAt = (high - from).Dot(tangent);
  const bool lowIsDeeper = (low - high).Dot(normal) < 0;

  // Beyond the end of the reference edge, the closest features may be two corners.
  const bool beside = highAt < 0 || lowAt > length;
  const bool apart = edge.separation > 0 || (beside && edge.separation > -TOUCH_SEPARATION);
  // A capsule's side may point straight away from the reference edge, so its nearer end is chosen by the distance to
  // the corner, not by the position along the edge.
  const Vector2 corner = highAt < 0 ? from : to;
  const bool useLow = beside ? (low - corner).Length() < (high - corner).Length() : lowIsDeeper;
  const Vector2 tip = useLow ? low : high;
  const float tipAt = useLow ? lowAt : highAt;
  if (apart && (tipAt < 0 || tipAt > length)) {
    const Vector2 end = tipAt < 0 ? from : to;
    // Edges that lie flat on each other need both points, however their corners meet.
    const bool flat = std::abs((high - low).Dot(normal)) < FLAT_SLOPE * (highAt - lowAt);
    if (beside || (!flat && (end - tip).Dot((useLow ? high : low) - tip) < 0)) {
      result.SetSinglePoint(end, tip, normal);
      return;
    }
  }

  const float span = std::max(highAt - lowAt, 1e-6F);
  const std::array<Vector2, 2> points{
      lowAt < 0 ? low + (high - low) * std::min(1.0F, -lowAt / span) : low,
      highAt > length ? high + (low - high) * std::min(1.0F, (highAt - length) / span) : high};
  const std::array<float, 2> separations{(points[0] - from).Dot(normal), (points[1] - from).Dot(normal)};
  const float farthest =
      std::max(speculativeDistance + reference.radius + incident.radius, std::min(separations[0], separations[1]));
  for (std::size_t i = 0; i < 2; ++i) {
    if (separations[i] <= farthest) {
      result.AddPoint(points[i], separations[i]);
    }
  }
}

}  // namespace

void CollidePolygonWithWall(const Vector2& normal, float height, const Convex& polygon, const btMatrix3x3& basis,
                            float speculativeDistance, Manifold& manifold) {
  const PlacedPolygon placed(polygon, basis, {});
  const Vector2 local = placed.Unrotate(normal);
  float lowest = UNBOUNDED;
  for (const Convex::Corner& corner : placed.corners) {
    lowest = std::min(lowest, corner.point.Dot(local));
  }
  manifold.normal = Vector3(normal);
  manifold.separation = lowest + height - placed.radius;
  if (!(manifold.separation <= speculativeDistance)) {
    return;
  }

  // Two edges meet at the polygon's lowest corner. The contact points are the ends of the one that lies flatter.
  const std::size_t tip = FindNearestCorner(placed, local);
  const std::size_t before = (tip > 0 ? tip : placed.corners.size()) - 1;
  const std::size_t edge =
      placed.corners[before].normal.Dot(local) < placed.corners[tip].normal.Dot(local) ? before : tip;
  for (std::size_t end = 0; end < std::min<std::size_t>(placed.corners.size(), 2); ++end) {
    const std::size_t corner = end == 0 ? edge : placed.Next(edge);
    const float above = placed.corners[corner].point.Dot(local) + height;
    if (corner == tip || above - placed.radius <= speculativeDistance) {
      manifold.AddPoint(Vector3(placed.Point(corner) - normal * above), above - placed.radius, Vector3::ZERO);
    }
  }
}

void CollidePolygons(const PartPair& pair, float speculativeDistance, Manifold& manifold) {
  const PlacedPolygon a(pair.a, pair.basisA, {});
  const PlacedPolygon b(pair.b, pair.basisB, {pair.between.x(), pair.between.y()});
  const PlanarResult fromA{a, b, false, speculativeDistance, manifold};
  const PlanarResult fromB{b, a, true, speculativeDistance, manifold};
  if (b.corners.size() == 1) {
    CollideWithCircle(fromA);
  } else if (a.corners.size() == 1) {
    CollideWithCircle(fromB);
  } else {
    const Edge ofA = FindSeparatingEdge(a, b);
    const Edge ofB = ofA.separation - a.radius - b.radius > speculativeDistance ? Edge() : FindSeparatingEdge(b, a);
    // A wins a near tie, so that the choice does not flicker.
    if (ofB.separation > ofA.separation + ROUNDING_DISTANCE) {
      ClipEdges(fromB, ofB);
    } else {
      ClipEdges(fromA, ofA);
    }
  }
}

}  // namespace DaliDynamics::Internal

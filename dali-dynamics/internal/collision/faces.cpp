#include <dali-dynamics/internal/collision/manifold.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {
namespace {

using Points = boost::container::small_vector<ContactPoint, 16>;

bool LiesFlatWith(const Manifold& face, const Manifold& other) {
  const auto isLevel = [&face](const ContactPoint& point) {
    return std::abs(point.separation - face.separation) < FLUSH_EDGE;
  };
  return !other.suppressed && other.normal.Dot(face.normal) > 0.99999F && std::ranges::all_of(other.Points(), isLevel);
}

template <typename Range>
bool IsNearAny(const ContactPoint& point, const Range& others, float distance) {
  return std::ranges::any_of(others,
                             [&](const ContactPoint& other) { return (other.onB - point.onB).Length() < distance; });
}

// Keeps the two points that lie farthest apart and, in 3D, the farthest on each side of the line between them.
void KeepOutermost(const Points& points, bool planar, Manifold& face) {
  const auto farthestAlong = [&points](const Vector3& direction) {
    return *std::ranges::max_element(points, {}, [&](const ContactPoint& point) { return point.onB.Dot(direction); });
  };
  const auto farthestFrom = [&points](const ContactPoint& from) {
    const auto distance = [&from](const ContactPoint& point) { return (point.onB - from.onB).LengthSquared(); };
    return *std::ranges::max_element(points, {}, distance);
  };
  const ContactPoint first = farthestFrom(points[0]);
  const ContactPoint second = farthestFrom(first);
  const Vector3 sideways = (second.onB - first.onB).Cross(face.normal);
  const std::array outermost{first, second, farthestAlong(sideways), farthestAlong(-sideways)};
  face.count = 0;
  for (const ContactPoint& point : std::span(outermost).first(planar ? 2 : 4)) {
    if (!IsNearAny(point, face.Points(), FLUSH_EDGE)) {
      face.points[face.count++] = {point.onA, point.onB, point.separation, 0};
    }
  }
}

void Unite(Manifold& face, std::span<Manifold> others, float size, bool planar) {
  Points sure;
  Points lone;
  const auto collect = [&](const Manifold& manifold) {
    Points& points = manifold.count > 1 ? sure : lone;
    points.insert(points.end(), manifold.Points().begin(), manifold.Points().end());
  };
  collect(face);
  for (Manifold& other : others) {
    if (LiesFlatWith(face, other)) {
      collect(other);
      face.friction += other.friction;
      face.twist += other.twist;
      other.suppressed = true;
      for (ContactPoint& point : other.Points()) {
        point.force = 0;
      }
    }
  }
  if (sure.size() + lone.size() == face.count) {
    return;
  }
  Points candidates = sure;

  std::ranges::copy_if(lone, std::back_inserter(candidates),
                       [&](const ContactPoint& point) { return !IsNearAny(point, sure, LONE_POINT_ERROR * size); });
  KeepOutermost(candidates, planar, face);
  for (const Points* points : {&sure, &lone}) {
    for (const ContactPoint& point : *points) {
      face.NearestTo(point).force += point.force;
    }
  }
}

}  // namespace

void UniteFaces(std::span<Manifold> manifolds, float size, bool planar) {
  for (std::size_t first = 0; first < manifolds.size(); ++first) {
    if (LiesFlatWith(manifolds[first], manifolds[first])) {
      Unite(manifolds[first], manifolds.subspan(first + 1), size, planar);
    }
  }
}

}  // namespace DaliDynamics::Internal

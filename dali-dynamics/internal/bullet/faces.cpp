#include <dali-dynamics/internal/bullet/narrowphase.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr float FLAT = 0.1F;  // px between the gaps of points that rest together

using Points = boost::container::small_vector<ContactPoint, 16>;

bool LiesFlatWith(const Manifold& face, const Manifold& other) {
  return !other.muted && other.normal.Dot(face.normal) > 0.9999F &&
         std::ranges::all_of(other.Points(),
                             [&face](const ContactPoint& point) { return std::abs(point.gap - face.gap) < FLAT; });
}

// The two that lie farthest apart, and in 3D the farthest to either side of those.
void KeepOutermost(const Points& points, bool planar, Manifold& face) {
  const auto farthestAlong = [&points](const Vector3& direction) {
    return *std::ranges::max_element(points, {}, [&](const ContactPoint& point) { return point.onB.Dot(direction); });
  };
  const auto farthestFrom = [&points](const ContactPoint& from) {
    return *std::ranges::max_element(points, {},
                                     [&](const ContactPoint& point) { return (point.onB - from.onB).LengthSquared(); });
  };
  face.count = 0;
  const auto keep = [&face](const ContactPoint& point) {
    if (std::ranges::none_of(face.Points(),
                             [&](const ContactPoint& kept) { return (kept.onB - point.onB).Length() < FLAT; })) {
      face.points[face.count++] = {point.onA, point.onB, point.gap, 0};
    }
  };
  const ContactPoint first = farthestFrom(points[0]);
  const ContactPoint second = farthestFrom(first);
  const Vector3 sideways = (second.onB - first.onB).Cross(face.normal);
  keep(first);
  keep(second);
  if (!planar) {
    keep(farthestAlong(sideways));
    keep(farthestAlong(-sideways));
  }
  for (const ContactPoint& point : points) {
    face.NearestTo(point).force += point.force;
  }
}

}  // namespace

void UniteFaces(Pair& pair) {
  const std::span<Manifold> manifolds = pair.manifolds.All();
  for (std::size_t first = 0; first < manifolds.size(); ++first) {
    Manifold& face = manifolds[first];
    if (!LiesFlatWith(face, face)) {
      continue;
    }
    Points points(face.Points().begin(), face.Points().end());
    for (Manifold& other : manifolds.subspan(first + 1)) {
      if (LiesFlatWith(face, other)) {
        points.insert(points.end(), other.Points().begin(), other.Points().end());
        face.friction += std::exchange(other.friction, {});
        face.twist += std::exchange(other.twist, 0);
        other.muted = true;
        for (ContactPoint& point : other.Points()) {
          point.force = 0;
        }
      }
    }
    if (points.size() > face.count) {
      KeepOutermost(points, pair.a->planar, face);
    }
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/collision/ray-cast.h>

#include <cmath>

namespace DaliDynamics::Internal {
namespace {

// A ray in a part's own frame. Fractions are doubles, because a float could not place a point on a long ray within the
// tolerance.
struct Ray {
  btVector3 At(double fraction) const {
    return {static_cast<float>(from.x() + way.x() * fraction), static_cast<float>(from.y() + way.y() * fraction),
            static_cast<float>(from.z() + way.z() * fraction)};
  }

  btVector3 from;
  btVector3 way;
};

// Where a ray enters something. The fraction is 0 if it starts inside, and above 1 if it misses.
struct RayEntry {
  double fraction = 0;
  btVector3 normal = Zero();
};

constexpr double MISSED = 2;

double DotExactly(const btVector3& a, const btVector3& b) {
  return double{a.x()} * b.x() + double{a.y()} * b.y() + double{a.z()} * b.z();
}

// Works from the ray's closest approach to the centre, which stays accurate for a small ball on a long ray.
RayEntry EnterBall(const Ray& ray, const btVector3& centre, float radius) {
  const double squaredLength = DotExactly(ray.way, ray.way);
  const double nearest = (DotExactly(centre, ray.way) - DotExactly(ray.from, ray.way)) / squaredLength;
  const double squaredDepth = double{radius} * radius - ray.At(nearest).distance2(centre);
  if (!(squaredDepth >= 0)) {
    return {MISSED};
  }
  const double half = std::sqrt(squaredDepth / squaredLength);
  const double fraction = nearest + half < 0 ? MISSED : std::max(nearest - half, 0.0);
  return {fraction, UnitOr(ray.At(fraction) - centre, -ray.way.normalized())};
}

// Clips a ray to the region that lies behind all of a set of planes (Cyrus and Beck, 1978).
struct RayClipper {
  // Returns whether this plane is the one through which the ray enters, of the planes so far.
  bool Clip(const btVector3& normal, float offset) {
    const double height = DotExactly(ray.from, normal) - offset;
    const double rate = DotExactly(ray.way, normal);
    if (rate < 0 && height + rate * entry.fraction > 0) {
      entry = {-height / rate, normal};
      return true;
    }
    if (rate >= 0 && height + rate * leave > 0) {
      leave = height > 0 ? -1 : -height / rate;
    }
    return false;
  }
  RayEntry GetEntry() const { return entry.fraction <= leave ? entry : RayEntry{MISSED}; }

  const Ray& ray;
  RayEntry entry{};
  double leave = 1;
};

// Clips the ray to the polygon's edges, moved out by the radius. Those meet in sharp corners, so a ray that enters at
// such a corner is tested against the corner's disc instead.
RayEntry EnterPolygon(const Ray& ray, std::span<const Convex::Corner> corners, float radius) {
  const auto pointOf = [corners](std::size_t corner) { return ToBullet(Vector3(corners[corner].point)); };
  if (corners.size() == 1) {
    return EnterBall(ray, pointOf(0), radius);
  }
  RayClipper clipper{ray};
  std::size_t edge = 0;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const auto& [point, normal] = corners[at];
    edge = clipper.Clip(ToBullet(Vector3(normal)), normal.Dot(point) + radius) ? at : edge;
  }
  const RayEntry entry = clipper.GetEntry();
  if (entry.fraction == 0 || entry.fraction > 1) {
    return entry;
  }
  const btVector3 first = pointOf(edge);
  const btVector3 second = pointOf(edge + 1 < corners.size() ? edge + 1 : 0);
  const float along = (ray.At(entry.fraction) - first).dot(second - first);
  return along >= 0 && along <= first.distance2(second) ? entry : EnterBall(ray, along < 0 ? first : second, radius);
}

RayEntry EnterBox(const Ray& ray, const btVector3& half) {
  RayClipper clipper{ray};
  for (int axis = 0; axis < 3; ++axis) {
    clipper.Clip(btMatrix3x3::getIdentity()[axis], half[axis]);
    clipper.Clip(-btMatrix3x3::getIdentity()[axis], half[axis]);
  }
  return clipper.GetEntry();
}

}  // namespace

std::optional<float> CastRay(const PartPair& pair, const btVector3& motion, float tolerance, Manifold& manifold) {
  const Convex& part = pair.a;
  const btTransform pose = pair.PlaceA().toWorld;
  const Ray ray{pose.invXform(pair.between), motion * pose.getBasis()};
  const float margin = tolerance / 2;  // where a sweep stops
  RayEntry entry;
  if (part.kind == Convex::POLYGON) {
    entry = EnterPolygon(ray, part.corners, part.radius + margin);
  } else if (part.IsBall()) {
    entry = EnterBall(ray, Zero(), part.radius + margin);
  } else if (part.IsBox()) {
    entry = EnterBox(ray, part.half + Splat(margin));
  }

  // Fall back on Sweep() for other kinds of part, and for a ray that starts in the part or on it or has no length. Such
  // a ray needs the separation at its start.
  if (!(entry.fraction * motion.length() > tolerance)) {
    return Sweep(pair, motion, {0, tolerance}, manifold);
  }
  if (entry.fraction > 1) {
    return std::nullopt;
  }
  manifold.normal = FromBullet(pose.getBasis() * entry.normal);
  manifold.separation = margin;
  manifold.count = 0;
  manifold.AddPoint(FromBullet(pose * (ray.At(entry.fraction) - entry.normal * margin)), margin,
                    FromBullet(pair.between));
  return static_cast<float>(entry.fraction);
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/geometry/mass-properties.h>

#include <array>
#include <numbers>

namespace DaliDynamics::Internal {
namespace {

constexpr double PI = std::numbers::pi;

// The integrals of 1, x and x·xᵀ over a solid. Fifth powers of lengths need doubles.
struct Moments {
  // Adds a piece, given its area or volume, its centre, and its mean x·xᵀ about that centre.
  void Add(double amount, const btVector3& centre, const btMatrix3x3& spread) {
    size += amount;
    for (int i = 0; i < 3; ++i) {
      first[i] += amount * centre[i];
      for (int j = 0; j < 3; ++j) {
        second[i][j] += amount * (spread[i][j] + double{centre[i]} * centre[j]);
      }
    }
  }

  // A triangle or a tetrahedron.
  void AddSimplex(double amount, std::initializer_list<btVector3> corners) {
    const auto count = static_cast<float>(corners.size());
    btVector3 centre = Zero();
    for (const btVector3& corner : corners) {
      centre += corner / count;
    }
    btMatrix3x3 spread(0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (const btVector3& corner : corners) {
      const btVector3 arm = corner - centre;
      spread += btMatrix3x3(arm * arm.x(), arm * arm.y(), arm * arm.z()) * (1 / (count * (count + 1)));
    }
    Add(amount, centre, spread);
  }

  // A solid whose axes are its frame's.
  void AddAligned(double amount, const btTransform& frame, const btVector3& centre, const btVector3& spread) {
    const btMatrix3x3& basis = frame.getBasis();
    Add(amount * std::abs(basis.determinant()), frame * centre, basis.scaled(spread).timesTranspose(basis));
  }

  double size = 0;
  std::array<double, 3> first{};
  std::array<std::array<double, 3>, 3> second{};
};

void AddPolygon(Moments& moments, const Convex& polygon) {
  const auto addTriangle = [&moments](const btVector3& a, const btVector3& b, const btVector3& c) {
    moments.AddSimplex(std::abs((b - a).cross(c - a).z()) / 2, {a, b, c});
  };
  const auto& corners = polygon.corners;
  const float radius = polygon.radius;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Convex::Corner& next = corners[(i + 1) % corners.size()];
    const btVector3 from = ToBullet(Vector3(corners[i].point));
    const btVector3 to = ToBullet(Vector3(next.point));
    addTriangle(ToBullet(Vector3(corners[0].point)), from, to);
    if (radius == 0) {
      continue;
    }
    const btVector3 normal = ToBullet(Vector3(corners[i].normal));
    addTriangle(from, to, to + normal * radius);
    addTriangle(from, to + normal * radius, from + normal * radius);
    // The sector that rounds the next corner. Only the sum of its spreads in x and y matters to a plate.
    const float angle = corners.size() == 1 ? SIMD_2_PI : Elementary::Acos(corners[i].normal.Dot(next.normal));
    if (angle > 0) {
      const btVector3 middle = UnitOr(
          normal + ToBullet(Vector3(next.normal)) + UnitOr(to - from, Zero()) * (corners.size() == 2 ? 1.0F : 0.0F),
          Zero());
      const float reach = corners.size() == 1 ? 0 : 4 * radius * Elementary::Sin(angle / 2) / (3 * angle);
      moments.Add(double{angle} * radius * radius / 2, to + middle * reach,
                  btMatrix3x3(radius * radius / 2 - reach * reach, 0, 0, 0, 0, 0, 0, 0, 0));
    }
  }
}

void AddRound(Moments& moments, const Convex& round) {
  const float r = round.radius + round.rounding;
  const float h = round.half.y();
  moments.AddAligned(2 * PI * r * r * h, round.frame, Zero(), {r * r / 4, h * h / 3, r * r / 4});
  moments.AddAligned(4 * PI * r * r * r / 3, round.frame, Zero(),
                     {r * r / 5, r * r / 5 + h * h + 0.75F * h * r, r * r / 5});
}

// A rectangle that is padded by a radius: its area, and the mean squares of x and y over it.
std::pair<double, Vector2> MeasurePlate(const Vector2& half, float radius) {
  const double r = radius;
  const double area = 4 * (double{half.x} * half.y + r * (half.x + half.y)) + PI * r * r;
  // The core with the two strips that run its way, the other two strips, and the four quarter discs.
  const auto meanSquare = [&](double along, double across) {
    const double sum = 4 * along * (across + r) * along * along / 3 +
                       4 * r * across * (along * along + along * r + r * r / 3) +
                       PI * r * r * (along * along + along * r * 8 / (3 * PI) + r * r / 4);
    return area > 0 ? static_cast<float>(sum / area) : 0;
  };
  return {area, {meanSquare(half.x, half.y), meanSquare(half.y, half.x)}};
}

void AddPrism(Moments& moments, const Convex& prism) {
  const auto [area, squares] = MeasurePlate({prism.half.x(), prism.half.y()}, prism.rounding);
  const float z = prism.half.z();
  moments.AddAligned(2 * area * z, prism.frame, Zero(), {squares.x, squares.y, z * z / 3});
}

void AddCone(Moments& moments, const Convex& cone) {
  const float r = cone.half.x();
  const float h = cone.half.y();
  moments.AddAligned(2 * PI * r * r * h / 3, cone.frame, {0, -h / 2, 0}, btVector3(r * r, h * h, r * r) * 0.15F);
}

void AddHull(Moments& moments, const Hull& hull) {
  const btVector3& apex = hull.vertices.front();
  for (const Hull::Face& face : hull.faces) {
    const auto ring = hull.Ring(face);
    for (std::size_t i = 2; i < ring.size() && hull.faces.size() > 2; ++i) {
      moments.AddSimplex(std::abs((ring[0] - apex).triple(ring[i - 1] - apex, ring[i] - apex)) / 6,
                         {apex, ring[0], ring[i - 1], ring[i]});
    }
  }
}

MassProperties Conclude(const Moments& moments) {
  MassProperties mass;
  btMatrix3x3 spread;
  for (int i = 0; i < 3; ++i) {
    mass.centre[i] = static_cast<float>(moments.first[i] / moments.size);
    for (int j = 0; j < 3; ++j) {
      spread[i][j] = static_cast<float>((moments.second[i][j] - moments.first[i] * moments.first[j] / moments.size) /
                                        moments.size);
    }
  }
  mass.inertia = btMatrix3x3::getIdentity() * (spread[0][0] + spread[1][1] + spread[2][2]) - spread;
  return mass;
}

Moments SumMoments(std::span<const Convex> parts) {
  Moments moments;
  for (const Convex& part : parts) {
    switch (part.kind) {
      case Convex::POLYGON:
        AddPolygon(moments, part);
        break;
      case Convex::ROUND:
        AddRound(moments, part);
        break;
      case Convex::PRISM:
        AddPrism(moments, part);
        break;
      case Convex::CONE:
        AddCone(moments, part);
        break;
      case Convex::HULL:
        AddHull(moments, *part.hull);
        break;
      case Convex::IMPLICIT: {
        // Only the part's box is known, so it counts as the ellipsoid inscribed in that box.
        const btVector3 half = part.bounds.Extents();
        moments.AddAligned(4 * PI * half.x() * half.y() * half.z() / 3, btTransform::getIdentity(),
                           part.bounds.Center(), half * half / 5);
        break;
      }
      case Convex::WALL:
        break;
    }
  }
  return moments;
}

bool IsHollow(const Moments& moments) { return !(moments.size > 1e-20); }

}  // namespace

std::optional<MassProperties> MeasureMass(std::span<const Convex> parts) {
  const Moments moments = SumMoments(parts);
  return IsHollow(moments) ? std::nullopt : std::optional(Conclude(moments));
}

double MeasureContent(std::span<const Convex> parts, const Box& box, bool planar) {
  const Moments moments = SumMoments(parts);
  btVector3 size = box.Lengths();
  size.setMax(Splat(1));
  return IsHollow(moments) ? double{size.x()} * size.y() * (planar ? 1 : size.z()) : moments.size;
}

MassProperties MeasureRoundedRectangle(const Vector2& half, float radius) {
  const Vector2 squares = MeasurePlate(half, radius).second;
  return {Zero(), {squares.y, 0, 0, 0, squares.x, 0, 0, 0, squares.x + squares.y}};
}

MassProperties MeasureMass(const Box& box) {
  Moments moments;
  moments.AddAligned(1, btTransform::getIdentity(), box.Center(), box.Extents() * box.Extents() / 3);
  return Conclude(moments);
}

}  // namespace DaliDynamics::Internal

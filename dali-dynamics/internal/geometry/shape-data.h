#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/extents.h>
#include <dali-dynamics/internal/common/object.h>
#include <dali-dynamics/internal/geometry/outline.h>
#include <dali-dynamics/public-api/dynamics-shape.h>

#include <algorithm>
#include <limits>
#include <mutex>

class btCollisionShape;  // NOLINT(readability-identifier-naming): Bullet's name

namespace DaliDynamics::Internal {

inline Extents GetExtents(std::span<const Outline> rings) {
  Extents extents;
  for (const Outline& ring : rings) {
    for (const Vector2& point : ring) {
      extents.Include(Vector3(point));
    }
  }
  return extents;
}

struct MeshData : Object {
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> indices;
  Extents extents;
};

/// The numbers that describe a shape that has no list of points. A shape that is fitted to its actor needs nothing
/// more.
struct Primitive {
  /// The largest primitive of the given type that fits in a box.
  static Primitive Fit(DynamicsShape::ShapeType type, Vector3 size, float cornerRadius);
  bool operator==(const Primitive&) const = default;

  DynamicsShape::ShapeType type = DynamicsShape::CUBE;
  Vector3 size;  // of the box around it
  float radius = 0;
};

inline bool IsDescribedByPrimitive(DynamicsShape::ShapeType type) {
  return type <= DynamicsShape::ROUNDED_RECTANGLE && type != DynamicsShape::MESH;
}

/// What a polygon was made from, so that a file can make it again, bit for bit.
struct PolygonSource {
  enum class Kind : std::uint8_t { ONE_RING, RINGS, RINGS_TO_CENTRE };

  Kind kind = Kind::RINGS;
  std::vector<Outline> rings;
  DynamicsShape::FillRule rule = DynamicsShape::NON_ZERO;
  float depth = 0;
};

struct ShapeData : Object {
  Primitive primitive;
  Extents extents;
  std::vector<Vector3> points;
  std::vector<Outline> rings;        // of a polygon
  std::vector<Outline> convexParts;  // likewise
  PolygonSource source;              // likewise
  mutable Mesh mesh;                 // that of a hull or of a Bullet shape is made when it is first asked for
  mutable std::once_flag meshMade;
  std::vector<DynamicsShape::Part> parts;
  std::shared_ptr<btCollisionShape> bulletShape;
  bool convex = false;     // of a Bullet shape
  bool fixedOnly = false;  // it has a Bullet shape that no dynamic body may have
  int nesting = 0;
  std::size_t elements = 1;
  float length = 0;
};

DynamicsShape MakeShape(const Primitive& primitive);
/// Errors are reported under the name of `call`.
DynamicsShape MakePolygon(const Call& call, PolygonSource source);

}  // namespace DaliDynamics::Internal

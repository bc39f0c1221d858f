#include "solid.h"

#include <limits>
#include <numbers>
#include <span>

namespace DaliDynamics::Cairo {
namespace {

constexpr int STEPS_AROUND = 48;

Vector2 PointOnCircle(int step) {
  const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / STEPS_AROUND;
  return {std::cos(angle), std::sin(angle)};
}

Face RingAboutY(float radius, float y) {
  Face ring;
  for (int step = 0; step < STEPS_AROUND; ++step) {
    const Vector2 point = PointOnCircle(step) * radius;
    ring.emplace_back(point.x, y, point.y);
  }
  return ring;
}

Face AtDepth(const std::vector<Vector2>& outline, float z) {
  Face face;
  for (const Vector2& point : outline) {
    face.emplace_back(point.x, point.y, z);
  }
  return face;
}

// Two ends with as many corners each, and the sides between them.
std::vector<Face> Prism(const Face& first, const Face& second) {
  std::vector<Face> faces{first, second};
  for (std::size_t index = 0; index < first.size(); ++index) {
    const std::size_t next = (index + 1) % first.size();
    faces.push_back({first[index], first[next], second[next], second[index]});
  }
  return faces;
}

std::vector<Face> Extrude(const std::vector<Vector2>& outline, float depth) {
  return Prism(AtDepth(outline, -depth / 2), AtDepth(outline, depth / 2));
}

Solid Faceted(std::vector<Face> faces, const Space& space) {
  Solid solid{{}, std::move(faces), space};
  for (Face& face : solid.faces) {
    for (Vector3& point : face) {
      point = space.Apply(point);
      solid.points.push_back(point);
    }
  }
  return solid;
}

Solid Sheet(Face face, const Space& space) {
  Solid sheet = Faceted({std::move(face)}, space);
  sheet.isSheet = true;
  return sheet;
}

std::vector<Face> ListTriangles(const std::vector<Vector3>& vertices, const Mesh& mesh) {
  const std::vector<std::uint32_t>& indices = mesh.GetTriangleIndices();
  std::vector<Face> faces;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    faces.push_back({vertices[indices[first]], vertices[indices[first + 1]], vertices[indices[first + 2]]});
  }
  return faces;
}

// A sphere is a capsule of length 0.
Solid SmoothCapsule(float radius, float length, const Space& space) {
  Solid solid{{}, {}, space};
  for (int step = 0; step <= STEPS_AROUND / 4; ++step) {
    const Vector2 profile = PointOnCircle(step) * radius;
    for (const Vector3& point : RingAboutY(profile.x, profile.y + length / 2)) {
      solid.points.push_back(space.Apply(point));
      solid.points.push_back(space.Apply(-point));
    }
  }
  return solid;
}

std::vector<Solid> PolygonSheets(const DynamicsShape& shape, const Space& space) {
  const float half = shape.GetSize().z / 2;
  std::vector<Solid> sheets;
  for (const float z : {-half, half}) {
    Face face = shape.GetPoints();
    for (Vector3& point : face) {
      point.z = z;
    }
    Solid& end = sheets.emplace_back(Sheet(std::move(face), space));
    for (const std::vector<Vector2>& ring : shape.GetRings()) {
      end.rings.push_back(Sheet(AtDepth(ring, z), space).points);
    }
  }
  for (const std::vector<Vector2>& ring : shape.GetRings()) {
    std::vector<Face> faces = Extrude(ring, 2 * half);
    for (Face& side : std::span(faces).subspan(2)) {
      sheets.push_back(Sheet(std::move(side), space));
    }
  }
  return sheets;
}

}  // namespace

Vector3 NormalOf(const Face& face) {
  // Lengths are divided by the face's size, or the square of a large face's area would overflow.
  float size = std::numeric_limits<float>::min();
  for (const Vector3& point : face) {
    size = std::max(size, (point - face[0]).Length());
  }
  Vector3 area;
  for (std::size_t index = 2; index < face.size(); ++index) {
    area += ((face[index - 1] - face[0]) / size).Cross((face[index] - face[0]) / size);
  }
  return area.Normalized();
}

Vector3 MeanOf(const std::vector<Vector3>& points) {
  Vector3 sum;
  for (const Vector3& point : points) {
    sum += point - points[0];
  }
  return points[0] + sum / static_cast<float>(points.size());
}

std::vector<Vector2> RoundedOutline(const Vector2& size, float radius) {
  radius = std::min({radius, size.x / 2, size.y / 2});
  const Vector2 inner = size / 2 - Vector2::ONE * radius;
  const int steps = radius > 0 ? STEPS_AROUND / 4 : 0;
  std::vector<Vector2> outline;
  int start = 0;
  for (const Vector2& center : {inner, Vector2(-inner.x, inner.y), -inner, Vector2(inner.x, -inner.y)}) {
    for (int step = 0; step <= steps; ++step) {
      outline.push_back(center + PointOnCircle(start + step) * radius);
    }
    start += steps;
  }
  return outline;
}

Solid MakeSheet(const std::vector<Vector2>& outline, const Space& space) { return Sheet(AtDepth(outline, 0), space); }

std::vector<Solid> MakeSheets(const std::vector<Vector3>& vertices, const Mesh& mesh, const Space& space) {
  std::vector<Solid> sheets;
  for (Face& triangle : ListTriangles(vertices, mesh)) {
    sheets.push_back(Sheet(std::move(triangle), space));
  }
  return sheets;
}

std::vector<Solid> MakeSolids(const DynamicsShape& shape, const Space& space) {
  const Vector3 size = shape.GetSize();
  const float radius = shape.GetRadius();
  const float length = shape.GetLength();
  switch (shape.GetType()) {
    case DynamicsShape::SPHERE:
    case DynamicsShape::CAPSULE:
      return {SmoothCapsule(radius, length, space)};
    case DynamicsShape::CUBE:
    case DynamicsShape::ROUNDED_RECTANGLE:
      return {Faceted(Extrude(RoundedOutline(size.GetVectorXY(), radius), size.z), space)};
    case DynamicsShape::CYLINDER:
      return {Faceted(Prism(RingAboutY(radius, -length / 2), RingAboutY(radius, length / 2)), space)};
    case DynamicsShape::CONE:
      return {Faceted(Prism(RingAboutY(radius, -length / 2), RingAboutY(0, length / 2)), space)};
    case DynamicsShape::CONVEX_HULL:
      return shape.GetMesh()
                 ? std::vector{Faceted(ListTriangles(shape.GetMesh().GetVertices(), shape.GetMesh()), space)}
                 : std::vector<Solid>();
    case DynamicsShape::POLYGON:
      return PolygonSheets(shape, space);
    case DynamicsShape::MESH:
    case DynamicsShape::BULLET:
      return shape.GetMesh() ? MakeSheets(shape.GetMesh().GetVertices(), shape.GetMesh(), space) : std::vector<Solid>();
    case DynamicsShape::COMPOUND:
      break;
  }
  std::vector<Solid> solids;
  for (const DynamicsShape::Part& part : shape.GetParts()) {
    for (Solid& solid : MakeSolids(part.shape, space * Space::Of({part.position, part.orientation}))) {
      solids.push_back(std::move(solid));
    }
  }
  return solids;
}

}  // namespace DaliDynamics::Cairo

#include "outline.h"

#include "solid.h"

namespace DaliDynamics::Cairo {
namespace {

Contour WindClockwise(Contour contour) {
  double area = 0;
  for (std::size_t index = 2; index < contour.size(); ++index) {
    const Point start = contour[0].point;
    area += (contour[index - 1].point - start).Cross(contour[index].point - start);
  }
  if (area < 0) {
    std::reverse(contour.begin(), contour.end());
    for (Knot& knot : contour) {
      std::swap(knot.before, knot.after);
    }
  }
  return contour;
}

Contour OutlinePoints(const std::vector<Vector3>& points, const Space& space, bool wrap) {
  std::vector<Vector2> flat;
  flat.reserve(points.size());
  for (const Vector3& point : points) {
    flat.push_back(point.GetVectorXY());
  }
  return WindClockwise(Transformed(ContourThrough(wrap ? WrapOutline(flat) : flat), space.GetMatrix()));
}

// Holes wind opposite to outer rings, and outer rings wind as other shapes do, even when the space is mirrored.
std::vector<Contour> OutlineRings(const DynamicsShape& shape, const Space& space) {
  std::vector<Contour> contours;
  for (const std::vector<Vector2>& ring : shape.GetRings()) {
    Contour& contour = contours.emplace_back(Transformed(ContourThrough(ring), space.GetMatrix()));
    if (space.x.Cross(space.y).z < 0) {
      std::ranges::reverse(contour);
    }
  }
  return contours;
}

// Whether the space's z axis is off the line of sight, so that a shape shows more than its section in XY.
bool IsTilted(const Space& space) {
  return space.z.GetVectorXY().Length() + std::abs(space.x.z) + std::abs(space.y.z) > 1e-4F * std::abs(space.z.z);
}

std::vector<Contour> OutlineSolids(const DynamicsShape& shape, const Space& space) {
  std::vector<Contour> contours;
  for (const Solid& solid : MakeSolids(shape, space)) {
    contours.push_back(OutlinePoints(solid.points, {}, !solid.isSheet));
  }
  return contours;
}

// A mesh that is seen wholly edge on, as a chain is, shows as a line of 2 px. Any other mesh gives no contours.
std::vector<Contour> OutlineChain(const Mesh& mesh, const Space& space) {
  const std::vector<std::uint32_t>& indices = mesh.GetTriangleIndices();
  std::vector<Contour> contours;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const auto corner = [&](std::size_t at) { return Vector3(mesh.GetVertices()[indices[first + at]].GetVectorXY()); };
    const Vector3 from = corner(0);
    const Vector3 to = corner(1) != from ? corner(1) : corner(2);
    if (corner(2) != from && corner(2) != to) {
      return {};
    }
    const Vector3 side = (to - from).Normalized().Cross(Vector3::ZAXIS);
    // Both triangles of a link give the same line, and overlapping edges would be painted too dark.
    if (first % 6 == 0) {
      contours.push_back(OutlinePoints({from - side, from + side, to + side, to - side}, space, false));
    }
  }
  return contours;
}

}  // namespace

Contour OutlineRectangle(const Vector2& size, float radius, const Space& space, double tolerance) {
  const cairo_matrix_t matrix = space.GetMatrix();
  return WindClockwise(Transformed(RoundedRectangle(size, radius, tolerance / MostStretch(matrix)), matrix));
}

std::vector<Contour> OutlineShape(const DynamicsShape& shape, const Space& space, double tolerance) {
  const DynamicsShape::ShapeType type = shape.GetType();
  if (type != DynamicsShape::COMPOUND && IsTilted(space)) {
    return OutlineSolids(shape, space);
  }
  const Vector2 size = shape.GetSize().GetVectorXY();
  const Vector2 half = size / 2;
  switch (type) {
    case DynamicsShape::SPHERE:
    case DynamicsShape::CAPSULE:
    case DynamicsShape::ROUNDED_RECTANGLE:
      return {OutlineRectangle(size, shape.GetRadius(), space, tolerance)};
    case DynamicsShape::CUBE:
    case DynamicsShape::CYLINDER:
      return {OutlineRectangle(size, 0, space, tolerance)};
    case DynamicsShape::CONE:
      return {OutlinePoints({{-half.x, -half.y, 0}, {half.x, -half.y, 0}, {0, half.y, 0}}, space, false)};
    case DynamicsShape::CONVEX_HULL:
      return {OutlinePoints(shape.GetPoints(), space, true)};
    case DynamicsShape::POLYGON:
      return OutlineRings(shape, space);
    case DynamicsShape::MESH:
      if (std::vector<Contour> line = OutlineChain(shape.GetMesh(), space); !line.empty()) {
        return line;
      }
      [[fallthrough]];
    case DynamicsShape::BULLET:
      return OutlineSolids(shape, space);
    case DynamicsShape::COMPOUND:
      break;
  }
  std::vector<Contour> contours;
  for (const DynamicsShape::Part& part : shape.GetParts()) {
    for (Contour& contour : OutlineShape(part.shape, space * Space::Of({part.position, part.orientation}), tolerance)) {
      contours.push_back(std::move(contour));
    }
  }
  return contours;
}

}  // namespace DaliDynamics::Cairo

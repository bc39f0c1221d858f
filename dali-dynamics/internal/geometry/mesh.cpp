#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::MeshData;

Mesh Mesh::New(std::vector<Vector3> vertices, std::vector<std::uint32_t> triangleIndices) {
  const Call call("Mesh::New");
  call.Integer("the number of vertices", std::ssize(vertices), 3, Limits::SHAPE_ELEMENTS);
  call.Integer("the number of triangleIndices", std::ssize(triangleIndices), 3, 6 * Limits::SHAPE_ELEMENTS);
  if (triangleIndices.size() % 3 != 0) {
    call.Refuse("the number of triangleIndices is " + std::to_string(triangleIndices.size()) +
                "; it must be a multiple of 3");
  }
  auto data = std::make_shared<MeshData>();
  for (const Vector3& vertex : vertices) {
    data->extents.Include(call.Point("one of the vertices", vertex));
  }
  const auto corner = [&](std::size_t at) {
    return vertices[call.Index("one of the triangleIndices", triangleIndices[at], vertices.size())];
  };
  bool hasArea = false;
  for (std::size_t at = 0; at < triangleIndices.size(); at += 3) {
    hasArea = (corner(at + 1) - corner(at)).Cross(corner(at + 2) - corner(at)) != Vector3::ZERO || hasArea;
  }
  if (!hasArea) {
    call.Refuse("every triangle is degenerate; at least one must have an area");
  }
  data->vertices = std::move(vertices);
  data->indices = std::move(triangleIndices);
  return Internal::MakeHandle<Mesh>(data);
}

Mesh Mesh::NewPlane(float width, float height, int xSteps, int ySteps) {
  const Call call("Mesh::NewPlane");
  call.Extent("width", width);
  call.Extent("height", height);
  const auto columns = static_cast<std::uint32_t>(call.Integer("xSteps", xSteps, 2, Limits::SHAPE_ELEMENTS / 2));
  const auto rows = static_cast<std::uint32_t>(call.Integer("ySteps", ySteps, 2, Limits::SHAPE_ELEMENTS / columns));
  const auto across = [](std::uint32_t step, std::uint32_t steps, float length) {
    return static_cast<float>((step / (steps - 1.0) - 0.5) * length);
  };
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      vertices.emplace_back(across(column, columns, width), across(row, rows, height), 0.0F);
      if (row + 1 < rows && column + 1 < columns) {
        const std::uint32_t at = row * columns + column;
        indices.insert(indices.end(), {at, at + 1, at + columns, at + 1, at + columns + 1, at + columns});
      }
    }
  }
  return New(std::move(vertices), std::move(indices));
}

const std::vector<Vector3>& Mesh::GetVertices() const {
  return Call("Mesh::GetVertices").Get<MeshData>(*this).vertices;
}

const std::vector<std::uint32_t>& Mesh::GetTriangleIndices() const {
  return Call("Mesh::GetTriangleIndices").Get<MeshData>(*this).indices;
}

}  // namespace DaliDynamics

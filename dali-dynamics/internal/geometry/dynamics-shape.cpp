#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/bullet-shapes.h>
#include <dali-dynamics/internal/geometry/hull.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::MakeShape;
using Internal::ShapeData;

namespace {

Vector3 RequireExtents(const Call& call, const Vector3& extents) {
  return {call.Extent("fullExtents.x", extents.x), call.Extent("fullExtents.y", extents.y),
          call.Extent("fullExtents.z", extents.z)};
}

DynamicsShape MakeRod(const Call& call, DynamicsShape::ShapeType type, float radius, float length) {
  const float width = 2 * call.Extent("radius", radius);
  const bool capped = type == DynamicsShape::CAPSULE;
  const float height = capped ? call.Length("length", length) + width : call.Extent("length", length);
  DynamicsShape shape = MakeShape({type, {width, height, width}, radius});
  Internal::Peek<ShapeData>(shape)->length = length;
  return shape;
}

DynamicsShape FinishShape(DynamicsShape::ShapeType type, const std::shared_ptr<ShapeData>& data) {
  data->primitive = {type, data->extents.Size(), 0};
  return Internal::MakeHandle<DynamicsShape>(data);
}

bool LieOnOneLine(const std::vector<Vector3>& points) {
  const Vector3 first = points.front();
  const Vector3 span = *std::max_element(points.begin(), points.end(), [&](const Vector3& a, const Vector3& b) {
    return (a - first).LengthSquared() < (b - first).LengthSquared();
  }) - first;
  return std::all_of(points.begin(), points.end(), [&](const Vector3& point) {
    return (point - first).Cross(span.Normalized()).Length() <= 1e-6F * span.Length();
  });
}

}  // namespace

Internal::Primitive Internal::Primitive::Fit(DynamicsShape::ShapeType type, Vector3 size, float cornerRadius) {
  size = {size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1, size.z > 0 ? size.z : 1};
  const float shorter = std::min(size.x, size.y);
  switch (type) {
    case DynamicsShape::SPHERE:
      return {type, Vector3::ONE * shorter, shorter / 2};
    case DynamicsShape::CAPSULE:
      return {type, {size.x > size.y ? size.x : shorter, size.y, shorter}, shorter / 2};
    case DynamicsShape::CONE:
    case DynamicsShape::CYLINDER:
      return {type, {size.x, size.y, size.x}, size.x / 2};
    case DynamicsShape::ROUNDED_RECTANGLE:
      return {type, size, std::min(cornerRadius, shorter / 2)};
    default:
      return {DynamicsShape::CUBE, size, 0};
  }
}

DynamicsShape Internal::MakeShape(const Primitive& primitive) {
  if (primitive.type == DynamicsShape::CAPSULE && primitive.size.x > primitive.size.y) {
    // A capsule fitted to a wide actor lies along x, which only a compound can express.
    const DynamicsShape upright = DynamicsShape::NewCapsule(primitive.radius, primitive.size.x - primitive.size.y);
    return DynamicsShape::NewCompound({{upright, {}, Quaternion(Degree(90), Vector3::ZAXIS)}});
  }
  auto data = std::make_shared<ShapeData>();
  data->primitive = primitive;
  data->extents = {primitive.size * -0.5F, primitive.size * 0.5F};
  if (primitive.type == DynamicsShape::CAPSULE) {
    data->length = primitive.size.y - 2 * primitive.radius;
  } else if (primitive.type == DynamicsShape::CONE || primitive.type == DynamicsShape::CYLINDER) {
    data->length = primitive.size.y;
  }
  return MakeHandle<DynamicsShape>(data);
}

DynamicsShape DynamicsShape::NewCube(const Vector3& fullExtents) {
  return MakeShape({CUBE, RequireExtents(Call("DynamicsShape::NewCube"), fullExtents), 0});
}

DynamicsShape DynamicsShape::NewSphere(float radius) {
  return MakeShape({SPHERE, Vector3::ONE * (2 * Call("DynamicsShape::NewSphere").Extent("radius", radius)), radius});
}

DynamicsShape DynamicsShape::NewCapsule(float radius, float length) {
  return MakeRod(Call("DynamicsShape::NewCapsule"), CAPSULE, radius, length);
}

DynamicsShape DynamicsShape::NewCone(float radius, float length) {
  return MakeRod(Call("DynamicsShape::NewCone"), CONE, radius, length);
}

DynamicsShape DynamicsShape::NewCylinder(float radius, float length) {
  return MakeRod(Call("DynamicsShape::NewCylinder"), CYLINDER, radius, length);
}

DynamicsShape DynamicsShape::NewRoundedRectangle(const Vector3& fullExtents, float cornerRadius) {
  const Call call("DynamicsShape::NewRoundedRectangle");
  const Vector3 size = RequireExtents(call, fullExtents);
  return MakeShape(Internal::Primitive::Fit(ROUNDED_RECTANGLE, size, call.Length("cornerRadius", cornerRadius)));
}

DynamicsShape DynamicsShape::NewConvexHull(const std::vector<Vector3>& points) {
  const Call call("DynamicsShape::NewConvexHull");
  call.Integer("the number of points", std::ssize(points), 3, Limits::POLYGON_POINTS);
  auto data = std::make_shared<ShapeData>();
  for (const Vector3& point : points) {
    data->extents.Include(call.Point("one of the points", point));
  }
  if (LieOnOneLine(points)) {
    call.Refuse("the points lie on one line; they must span an area or a volume");
  }
  data->points = points;
  data->elements = points.size();
  return FinishShape(CONVEX_HULL, data);
}

DynamicsShape DynamicsShape::NewMesh(Mesh mesh) {
  const auto& source = Call("DynamicsShape::NewMesh").Get<Internal::MeshData>(mesh, "mesh");
  auto data = std::make_shared<ShapeData>();
  data->extents = source.extents;
  data->elements = source.vertices.size();
  data->mesh = std::move(mesh);
  return FinishShape(MESH, data);
}

DynamicsShape DynamicsShape::NewChain(const std::vector<Vector2>& points, float depth) {
  const Call call("DynamicsShape::NewChain");
  call.Integer("the number of points", std::ssize(points), 2, Limits::SHAPE_ELEMENTS / 2);
  const Vector3 front(0, 0, call.Extent("depth", depth) / 2);
  std::vector<Vector3> vertices;
  for (const Vector2& given : points) {
    if (const Vector3 point = call.Point("one of the points", Vector3(given));
        vertices.empty() || point + front != vertices.back()) {
      vertices.insert(vertices.end(), {point - front, point + front});
    }
  }
  if (vertices.size() == 2) {
    call.Refuse("the points are all in one place; the line must have a length");
  }
  std::vector<std::uint32_t> indices;
  for (std::uint32_t first = 0; first + 2 < vertices.size(); first += 2) {
    indices.insert(indices.end(), {first, first + 2, first + 1, first + 1, first + 2, first + 3});
  }
  return NewMesh(Mesh::New(std::move(vertices), std::move(indices)));
}

DynamicsShape DynamicsShape::NewCompound(const std::vector<Part>& parts) {
  const Call call("DynamicsShape::NewCompound");
  call.Integer("the number of parts", std::ssize(parts), 1, Limits::SHAPE_ELEMENTS);
  auto data = std::make_shared<ShapeData>();
  data->elements = 0;
  for (const Part& given : parts) {
    const auto& inner = call.Get<ShapeData>(given.shape, "a part's shape");
    const Part& part = data->parts.emplace_back(Part{given.shape, call.Point("a part's position", given.position),
                                                     call.Orientation("a part's orientation", given.orientation)});
    const auto& [lower, upper] = inner.extents;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Vector3 point((corner & 1U) != 0 ? upper.x : lower.x, (corner & 2U) != 0 ? upper.y : lower.y,
                          (corner & 4U) != 0 ? upper.z : lower.z);
      data->extents.Include(part.position + part.orientation.Rotate(point));
    }
    data->nesting = std::max(data->nesting, inner.nesting + 1);
    data->elements += inner.elements;
    data->fixedOnly = data->fixedOnly || inner.fixedOnly;
  }
  call.Integer("the nesting of compounds", data->nesting, 1, Limits::COMPOUND_DEPTH);
  call.Integer("the number of parts and vertices", static_cast<long long>(data->elements), 1, Limits::SHAPE_ELEMENTS);
  return FinishShape(COMPOUND, data);
}

DynamicsShape::ShapeType DynamicsShape::GetType() const {
  return Call("DynamicsShape::GetType").Get<ShapeData>(*this).primitive.type;
}

Vector3 DynamicsShape::GetSize() const { return Call("DynamicsShape::GetSize").Get<ShapeData>(*this).primitive.size; }

float DynamicsShape::GetRadius() const {
  return Call("DynamicsShape::GetRadius").Get<ShapeData>(*this).primitive.radius;
}

float DynamicsShape::GetLength() const { return Call("DynamicsShape::GetLength").Get<ShapeData>(*this).length; }

const std::vector<Vector3>& DynamicsShape::GetPoints() const {
  return Call("DynamicsShape::GetPoints").Get<ShapeData>(*this).points;
}

const std::vector<std::vector<Vector2>>& DynamicsShape::GetRings() const {
  return Call("DynamicsShape::GetRings").Get<ShapeData>(*this).rings;
}

Mesh DynamicsShape::GetMesh() const {
  const auto& data = Call("DynamicsShape::GetMesh").Get<ShapeData>(*this);
  if (data.bulletShape) {
    std::call_once(data.meshMade, [&data] { data.mesh = Internal::TraceSurface(*data.bulletShape); });
  } else if (data.primitive.type == CONVEX_HULL) {
    std::call_once(data.meshMade, [&data] { data.mesh = Internal::TraceHull(data.points); });
  }
  return data.mesh;
}

const std::vector<DynamicsShape::Part>& DynamicsShape::GetParts() const {
  return Call("DynamicsShape::GetParts").Get<ShapeData>(*this).parts;
}

}  // namespace DaliDynamics

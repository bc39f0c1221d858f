#include <dali-dynamics/internal/storage/shape-table.h>
#include <dali-dynamics/public-api/dali-exception.h>

namespace DaliDynamics::Internal {
namespace {

DynamicsShape MakeStandIn(const DynamicsShape& shape) {
  const Mesh surface = shape.GetMesh();
  if (!surface) {
    return DynamicsShape::NewCube(Vector3::ONE);
  }
  if (!Peek<ShapeData>(shape)->convex) {
    return DynamicsShape::NewMesh(surface);
  }
  const std::vector<Vector3>& vertices = surface.GetVertices();
  std::vector<Vector3> points;
  for (std::size_t at = 0; at < vertices.size(); at += vertices.size() / Limits::POLYGON_POINTS + 1) {
    points.push_back(vertices[at]);
  }
  return DynamicsShape::NewConvexHull(points);
}

void KeepPoints(Archive& archive, Key key, std::vector<Vector3>& points) {
  archive.Items(key, points, [&archive](Vector3& point) { archive.Number(ITEM, point, Ranges::POINT); });
}

}  // namespace

template <typename Handle, typename Definition>
void ShapeTable::KeepOnce(Key key, Handle& handle, Table<Handle>& table, const Definition& define) {
  if (mArchive.Copies(handle)) {
    return;
  }
  Handle loaded;
  mArchive.Maybe(key, static_cast<bool>(handle), [&] {
    const auto known = table.numbers.find(Peek<Object>(handle));
    std::size_t number = known != table.numbers.end() ? known->second : 0;
    mArchive.Count("sameAs", number, table.handles.size());
    if (number == 0) {
      loaded = define();
      table.handles.push_back(loaded);
      table.numbers.emplace(Peek<Object>(handle), table.handles.size());
    } else {
      loaded = table.handles[number - 1];
    }
  });
  if (mArchive.IsLoading()) {
    handle = loaded;
  }
}

void ShapeTable::Keep(Key key, Mesh& mesh) {
  KeepOnce(key, mesh, mMeshes, [&] {
    std::vector<Vector3> vertices = mArchive.IsLoading() ? std::vector<Vector3>() : mesh.GetVertices();
    std::vector<std::uint32_t> indices =
        mArchive.IsLoading() ? std::vector<std::uint32_t>() : mesh.GetTriangleIndices();
    KeepPoints(mArchive, "vertices", vertices);
    mArchive.Items("indices", indices, [this](std::uint32_t& index) { mArchive.Count(ITEM, index); });
    return mArchive.IsLoading() ? Mesh::New(std::move(vertices), std::move(indices)) : Mesh();
  });
}

void ShapeTable::KeepType(Key key, DynamicsShape::ShapeType& type) {
  mArchive.Choice(key, type,
                  {"capsule", "cone", "cube", "cylinder", "mesh", "sphere", "roundedRectangle", "convexHull", "polygon",
                   "compound"});
}

void ShapeTable::Keep(Key key, Primitive& primitive) {
  mArchive.Record(key, primitive, [&] {
    KeepType("type", primitive.type);
    mArchive.Require(IsDescribedByPrimitive(primitive.type), "type", "needs points or parts");
    // A capsule is as long as its middle and its caps together.
    mArchive.Number("size", primitive.size, {Ranges::EXTENT.lowest, 3 * Ranges::EXTENT.highest});
    mArchive.Number("radius", primitive.radius, Ranges::LENGTH);
    if (mArchive.IsLoading()) {
      primitive = Primitive::Fit(primitive.type, primitive.size, primitive.radius);
    }
  });
}

DynamicsShape ShapeTable::DefinePrimitive(Primitive primitive, float length) {
  Keep("primitive", primitive);
  mArchive.Number("length", length, Ranges::LENGTH);
  if (!mArchive.IsLoading()) {
    return {};
  }
  DynamicsShape shape = MakeShape(primitive);
  Peek<ShapeData>(shape)->length = length;
  return shape;
}

DynamicsShape ShapeTable::DefinePolygon(PolygonSource source) {
  mArchive.Choice("source", source.kind, {"polygon", "outline", "path"});
  mArchive.Items("rings", source.rings, [this](Outline& ring) {
    mArchive.Items(ITEM, ring, [this](Vector2& point) { mArchive.Number(ITEM, point, Ranges::PLACE); });
  });
  mArchive.Choice("rule", source.rule, {"nonZero", "evenOdd"});
  mArchive.Number("depth", source.depth, Ranges::EXTENT);
  return mArchive.IsLoading() ? MakePolygon(Call("an outline"), std::move(source)) : DynamicsShape();
}

DynamicsShape ShapeTable::DefineCompound(std::vector<DynamicsShape::Part> parts, int nesting) {
  mArchive.Require(nesting < Limits::COMPOUND_DEPTH, "parts", "are nested too deeply");
  mArchive.Groups("parts", parts, [&](DynamicsShape::Part& part) {
    Keep("shape", part.shape, nesting + 1);
    mArchive.Number("position", part.position, Ranges::POINT);
    mArchive.Turn("orientation", part.orientation);
  });
  return mArchive.IsLoading() ? DynamicsShape::NewCompound(parts) : DynamicsShape();
}

DynamicsShape ShapeTable::Define(const DynamicsShape& source, int nesting) {
  const ShapeData blank;
  const ShapeData& data = mArchive.IsLoading() ? blank : *Peek<ShapeData>(source);
  if (data.bulletShape) {
    ++mStandIns;
    return Define(MakeStandIn(source), nesting);
  }
  DynamicsShape::ShapeType type = data.primitive.type;
  KeepType("type", type);
  switch (type) {
    case DynamicsShape::MESH: {
      Mesh mesh = data.mesh;
      Keep("mesh", mesh);
      return mArchive.IsLoading() ? DynamicsShape::NewMesh(mesh) : DynamicsShape();
    }
    case DynamicsShape::CONVEX_HULL: {
      std::vector<Vector3> points = data.points;
      KeepPoints(mArchive, "points", points);
      return mArchive.IsLoading() ? DynamicsShape::NewConvexHull(points) : DynamicsShape();
    }
    case DynamicsShape::POLYGON:
      return DefinePolygon(data.source);
    case DynamicsShape::COMPOUND:
      return DefineCompound(data.parts, nesting);
    default:
      return DefinePrimitive(data.primitive, data.length);
  }
}

void ShapeTable::Keep(Key key, DynamicsShape& shape, int nesting) {
  KeepOnce(key, shape, mShapes, [&] { return Define(shape, nesting); });
}

}  // namespace DaliDynamics::Internal

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <dali-dynamics/internal/geometry/bullet-shapes.h>
#include <dali-dynamics/internal/geometry/shape-table.h>
#include <dali-dynamics/public-api/dali-exception.h>

namespace DaliDynamics::Internal {
namespace {

// The nearest of our shapes to one of Bullet's. It is empty for a plane, and for a shape that has no surface.
DynamicsShape MakeStandIn(const DynamicsShape& shape) {
  const std::shared_ptr<btCollisionShape>& source = Peek<ShapeData>(shape)->bulletShape;
  if (auto* compound = dynamic_cast<btCompoundShape*>(source.get())) {
    std::vector<DynamicsShape::Part> parts;
    for (int child = 0; child < compound->getNumChildShapes(); ++child) {
      const btTransform& place = compound->getChildTransform(child);
      parts.push_back({WrapBulletShape("Stage::Save", {source, compound->getChildShape(child)}),
                       FromBullet(place.getOrigin()), FromBullet(place.getRotation())});
    }
    return parts.empty() ? DynamicsShape() : DynamicsShape::NewCompound(parts);
  }
  const Mesh surface = shape.GetMesh();
  if (!surface) {
    return {};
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

void SerializePoints(Archive& archive, Key key, std::vector<Vector3>& points) {
  archive.Items(key, points, [&archive](Vector3& point) { archive.Number(ITEM, point, Ranges::POINT); });
}

}  // namespace

template <typename Handle, typename Definition>
void ShapeTable::SerializeOnce(Key key, Handle& handle, Table<Handle>& table, const Definition& define) {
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
      table.handles.push_back(mArchive.IsLoading() ? loaded : handle);
      table.numbers.emplace(Peek<Object>(handle), table.handles.size());
    } else {
      loaded = table.handles[number - 1];
    }
  });
  if (mArchive.IsLoading()) {
    handle = loaded;
  }
}

void ShapeTable::Serialize(Key key, Mesh& mesh) {
  SerializeOnce(key, mesh, mMeshes, [&] {
    std::vector<Vector3> vertices = mArchive.IsLoading() ? std::vector<Vector3>() : mesh.GetVertices();
    std::vector<std::uint32_t> indices =
        mArchive.IsLoading() ? std::vector<std::uint32_t>() : mesh.GetTriangleIndices();
    SerializePoints(mArchive, "vertices", vertices);
    mArchive.Items("indices", indices, [this](std::uint32_t& index) { mArchive.Count(ITEM, index); });
    return mArchive.IsLoading() ? Mesh::New(std::move(vertices), std::move(indices)) : Mesh();
  });
}

void ShapeTable::SerializeType(Key key, DynamicsShape::ShapeType& type) {
  mArchive.Choice(key, type,
                  {"capsule", "cone", "cube", "cylinder", "mesh", "sphere", "roundedRectangle", "convexHull", "polygon",
                   "compound", "bullet"});
}

void ShapeTable::Serialize(Key key, Primitive& primitive) {
  mArchive.Record(key, primitive, [&] {
    SerializeType("type", primitive.type);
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
  Serialize("primitive", primitive);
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
    Serialize("shape", part.shape, nesting + 1);
    mArchive.Number("position", part.position, Ranges::POINT);
    mArchive.Turn("orientation", part.orientation);
  });
  return mArchive.IsLoading() ? DynamicsShape::NewCompound(parts) : DynamicsShape();
}

DynamicsShape ShapeTable::DefinePlaneOrNothing(const btStaticPlaneShape* plane) {
  Vector3 normal = plane != nullptr ? FromBullet(plane->getPlaneNormal()) : Vector3::ZERO;
  float offset = plane != nullptr ? plane->getPlaneConstant() : 0;
  mArchive.Direction("normal", normal);
  mArchive.Number("offset", offset, Ranges::PLACE);
  if (!mArchive.IsLoading()) {
    return {};
  }
  if (normal == Vector3::ZERO) {
    const DynamicsShape nothing = WrapBulletShape("a shape without a surface", std::make_shared<btEmptyShape>());
    Peek<ShapeData>(nothing)->fixedOnly = false;  // it may stand in for a tiny shape on a dynamic body
    return nothing;
  }
  return WrapBulletShape("a plane", std::make_shared<btStaticPlaneShape>(ToBullet(normal), offset));
}

DynamicsShape ShapeTable::Define(const DynamicsShape& source, int nesting) {
  const ShapeData blank;
  const ShapeData& data = mArchive.IsLoading() ? blank : *Peek<ShapeData>(source);
  if (const DynamicsShape standIn = data.bulletShape ? MakeStandIn(source) : DynamicsShape()) {
    const std::size_t known = mStandIns;
    Define(standIn, nesting);
    mStandIns = known + 1;
    return {};
  }
  DynamicsShape::ShapeType type = data.primitive.type;
  SerializeType("type", type);
  switch (type) {
    case DynamicsShape::MESH: {
      Mesh mesh = data.mesh;
      Serialize("mesh", mesh);
      return mArchive.IsLoading() ? DynamicsShape::NewMesh(mesh) : DynamicsShape();
    }
    case DynamicsShape::CONVEX_HULL: {
      std::vector<Vector3> points = data.points;
      SerializePoints(mArchive, "points", points);
      return mArchive.IsLoading() ? DynamicsShape::NewConvexHull(points) : DynamicsShape();
    }
    case DynamicsShape::POLYGON:
      return DefinePolygon(data.source);
    case DynamicsShape::COMPOUND:
      return DefineCompound(data.parts, nesting);
    case DynamicsShape::BULLET:
      return DefinePlaneOrNothing(dynamic_cast<const btStaticPlaneShape*>(data.bulletShape.get()));
    default:
      return DefinePrimitive(data.primitive, data.length);
  }
}

void ShapeTable::Serialize(Key key, DynamicsShape& shape, int nesting) {
  SerializeOnce(key, shape, mShapes, [&] { return Define(shape, nesting); });
}

}  // namespace DaliDynamics::Internal

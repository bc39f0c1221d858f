#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/bullet-precision.h>
#include <dali-dynamics/internal/geometry/bullet-shapes.h>
#include <dali-dynamics/internal/geometry/convex-decomposer.h>
#include <mutex>

#include <numeric>

namespace DaliDynamics::Internal {
namespace {

// Refuses a shape that a rigid body cannot have. Returns how deeply its compounds are nested.
int RequireRigid(const Call& call, const btCollisionShape& shape, int depth) {
  call.Integer("the nesting of compounds", depth, 0, Limits::COMPOUND_DEPTH);
  if (shape.getShapeType() > COMPOUND_SHAPE_PROXYTYPE) {
    call.Refuse(std::string("shape is a ") + shape.getName() + "; it must be convex, concave or a compound");
  }
  int deepest = depth;
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      deepest = std::max(deepest, RequireRigid(call, *compound.getChildShape(child), depth + 1));
    }
  }
  return deepest;
}

void ListCorners(const btCollisionShape& shape, const btTransform& map, std::vector<Vector3>& corners) {
  const auto add = [&](const TriangleCorners& triangle) {
    const auto& [a, b, c] = triangle;
    if (corners.size() + 3 <= Limits::SHAPE_ELEMENTS && !(b - a).cross(c - a).fuzzyZero()) {
      corners.insert(corners.end(), {FromBullet(map * a), FromBullet(map * b), FromBullet(map * c)});
    }
  };
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      ListCorners(*compound.getChildShape(child), map * compound.getChildTransform(child), corners);
    }
  } else if (shape.isConcave() && !shape.isInfinite()) {
    ForEachTriangle(static_cast<const btConcaveShape&>(shape), GetBounds(shape), add);
  } else if (shape.isConvex()) {
    btShapeHull hull(static_cast<const btConvexShape*>(&shape));
    hull.buildHull(0, 1);
    const auto cornerAt = [&hull](int at) { return hull.getVertexPointer()[hull.getIndexPointer()[at]]; };
    for (int first = 0; first < hull.numIndices(); first += 3) {
      add({cornerAt(first), cornerAt(first + 1), cornerAt(first + 2)});
    }
  }
}

}  // namespace

Mesh TraceSurface(const btCollisionShape& shape) {
  std::vector<Vector3> corners;
  ListCorners(shape, btTransform::getIdentity(), corners);
  std::vector<std::uint32_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return corners.empty() ? Mesh() : Mesh::New(std::move(corners), std::move(indices));
}

DynamicsShape WrapBulletShape(const char* name, std::shared_ptr<btCollisionShape> shape) {
  const Call call(name);
  if (!shape) {
    call.Refuse("shape is null; it must be set");
  }
  RequireSinglePrecisionBullet(call);
  auto data = std::make_shared<ShapeData>();
  data->nesting = RequireRigid(call, *shape, 0);
  const Box bounds = GetBounds(*shape);
  data->extents = {call.Point("the lower corner of the shape's box", FromBullet(bounds.Mins())),
                   call.Point("the upper corner of the shape's box", FromBullet(bounds.Maxs()))};
  call.InRange("the size of the shape's box", data->extents.Size(), 0, 2 * Limits::COORDINATE);
  data->primitive = {DynamicsShape::BULLET, data->extents.Size(), 0};
  data->fixedOnly = shape->isNonMoving();
  data->convex = shape->isConvex();
  data->bulletShape = std::move(shape);
  return MakeHandle<DynamicsShape>(data);
}

Box GetBounds(const btCollisionShape& shape) {
  Box box;
  shape.getAabb(btTransform::getIdentity(), box.tMins(), box.tMaxs());
  box.tMins().setMax(Splat(-Limits::COORDINATE));
  box.tMaxs().setMin(Splat(Limits::COORDINATE));
  return box;
}

void ForEachTriangle(const btConcaveShape& shape, const Box& region,
                     const std::function<void(const TriangleCorners&)>& visit) {
  struct Callback : btTriangleCallback {
    explicit Callback(const std::function<void(const TriangleCorners&)>& function) : visit(function) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
      visit({corners[0], corners[1], corners[2]});
    }
    const std::function<void(const TriangleCorners&)>& visit;
  } callback(visit);
  // A GImpact shape counts its readers without a lock, and stages on other threads may share it.
  static std::recursive_mutex readers;
  std::unique_lock lock(readers, std::defer_lock);
  if (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) {
    lock.lock();
  }
  shape.processAllTriangles(&callback, region.Mins(), region.Maxs());
}

void ConvexDecomposer::Add(const btCollisionShape& shape, const btTransform& map) {
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      Add(*compound.getChildShape(child), map * compound.getChildTransform(child));
    }
  } else if (shape.isInfinite()) {
    const auto& plane = static_cast<const btStaticPlaneShape&>(shape);
    AddWall(map * (plane.getPlaneNormal() * plane.getPlaneConstant()),
            plane.getPlaneNormal() * map.getBasis().inverse());
  } else if (shape.isConcave()) {
    ForEachTriangle(static_cast<const btConcaveShape&>(shape), GetBounds(shape), [&](const TriangleCorners& corners) {
      AddTriangle({map * corners[0], map * corners[1], map * corners[2]});
    });
  } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
    const btVector3 half = static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin();
    Add(Primitive{DynamicsShape::CUBE, FromBullet(half * 2), 0}, map);
  } else if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    const float radius = static_cast<const btSphereShape&>(shape).getRadius();
    Add(Primitive{DynamicsShape::SPHERE, Vector3::ONE * (2 * radius), radius}, map);
  } else if (shape.isConvex()) {
    AddConvex(static_cast<const btConvexShape&>(shape), map);
  }
}

void ConvexDecomposer::AddConvex(const btConvexShape& shape, const btTransform& map) {
  const std::size_t before = parts.size();
  const auto* polyhedron = dynamic_cast<const btPolyhedralConvexShape*>(&shape);
  if (polyhedron != nullptr && polyhedron->getNumVertices() > 3) {
    std::vector<btVector3> corners(static_cast<std::size_t>(polyhedron->getNumVertices()));
    for (std::size_t at = 0; at < corners.size(); ++at) {
      polyhedron->getVertex(static_cast<int>(at), corners[at]);
      corners[at] = map * corners[at];
    }
    AddPoints(corners);
  }
  if (parts.size() > before) {
    parts.back().radius = shape.getMargin() * map.getBasis().getColumn(0).length();
    return;
  }
  Convex solid;
  solid.kind = Convex::IMPLICIT;
  solid.implicit = &shape;
  solid.frame = map;
  solid.stretched = solid.framed = true;
  AddSolid(std::move(solid));
}

}  // namespace DaliDynamics::Internal

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <dali-dynamics/internal/bullet/body-shape.h>
#include <dali-dynamics/internal/geometry/tuning.h>

namespace DaliDynamics::Internal {
namespace {

struct PlacedShape {
  std::unique_ptr<btCollisionShape> shape;
  btTransform frame = btTransform::getIdentity();
};

// The compound shape of a soft body. Its parts change in every step, so it does not cache their bounding boxes.
class DeformingShape final : public btCompoundShape {
 public:
  explicit DeformingShape(const Geometry& geometry) : btCompoundShape(false), mGeometry(geometry) {}

  void getAabb(const btTransform& pose, btVector3& lower, btVector3& upper) const override {
    const Box box = Grown(mGeometry.BoundsAt(pose), CONVEX_DISTANCE_MARGIN);
    lower = box.Mins();
    upper = box.Maxs();
  }

 private:
  const Geometry& mGeometry;
};

// Given a polyhedron's faces, Bullet finds a whole manifold at once by clipping them. Computing the faces is slow, so
// it is done only if `withFaces` is set.
std::unique_ptr<btCollisionShape> MakeHullShape(std::span<const btVector3> points, float radius, bool withFaces) {
  auto hull = std::make_unique<btConvexHullShape>(&points[0].x(), static_cast<int>(points.size()));
  if (radius > 0) {
    hull->setMargin(radius);
    hull->recalcLocalAabb();
  } else if (withFaces && points.size() > 3) {
    hull->initializePolyhedralFeatures();
  }
  return hull;
}

PlacedShape MakePolygonShape(const Convex& polygon, float halfDepth, bool withFaces) {
  const auto& corners = polygon.corners;
  const auto corner = [&corners](std::size_t at) { return ToBullet(Vector3(corners[at].point)); };
  const auto placed = [&](const btVector3& centre) {
    const Vector2& normal = corners[0].normal;  // becomes the x axis, so the first edge runs along y
    return btTransform(btMatrix3x3(normal.x, -normal.y, 0, normal.y, normal.x, 0, 0, 0, 1), centre);
  };
  if (corners.size() == 1 && polygon.radius > 0) {
    return {std::make_unique<btSphereShape>(polygon.radius), btTransform(btMatrix3x3::getIdentity(), corner(0))};
  }
  if (corners.size() == 2 && polygon.radius > 0) {
    return {std::make_unique<btCapsuleShape>(polygon.radius, corner(0).distance(corner(1))),
            placed((corner(0) + corner(1)) / 2)};
  }
  const auto isUpright = [](const Convex::Corner& each) { return each.normal.x == 0 || each.normal.y == 0; };
  if (corners.size() == 4 && polygon.radius == 0 && std::ranges::all_of(corners, isUpright)) {
    return {std::make_unique<btBoxShape>(polygon.bounds.Extents() + btVector3(0, 0, halfDepth)),
            btTransform(btMatrix3x3::getIdentity(), polygon.bounds.Center())};
  }
  if (!withFaces) {
    return {std::make_unique<PartShape>(polygon, halfDepth)};
  }
  std::vector<btVector3> points;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    points.insert(points.end(), {corner(at) - btVector3(0, 0, halfDepth), corner(at) + btVector3(0, 0, halfDepth)});
  }
  return {MakeHullShape(points, polygon.radius, corners.size() > 2)};
}

PlacedShape MakePartShape(const Convex& part, float halfDepth, bool withFaces) {
  const btVector3& half = part.half;
  if (part.kind == Convex::POLYGON) {
    return MakePolygonShape(part, halfDepth, withFaces);
  }
  if (part.kind == Convex::WALL) {
    return {std::make_unique<btStaticPlaneShape>(half, half.dot(part.frame.getOrigin()))};
  }
  if (part.kind == Convex::HULL) {
    return {MakeHullShape(part.hull->vertices, part.radius, withFaces && part.hull->faces.size() > 2), part.frame};
  }
  if (part.IsBall()) {
    return {std::make_unique<btSphereShape>(part.radius),
            btTransform(btMatrix3x3::getIdentity(), part.frame.getOrigin())};
  }
  // Bullet's transforms must not mirror.
  if (!part.stretched && part.frame.getBasis().determinant() > 0) {
    if (part.IsBox()) {
      return {std::make_unique<btBoxShape>(half), part.frame};
    }
    if (part.kind == Convex::ROUND) {
      return {std::make_unique<btCapsuleShape>(part.radius, 2 * half.y()), part.frame};
    }
    if (part.kind == Convex::CONE) {
      return {std::make_unique<btConeShape>(half.x(), 2 * half.y()), part.frame};
    }
    if (half.x() == 0 && half.y() == 0) {
      return {std::make_unique<btCylinderShapeZ>(btVector3(part.rounding, part.rounding, half.z())), part.frame};
    }
  }
  return {std::make_unique<PartShape>(part, halfDepth)};
}

}  // namespace

PartShape::PartShape(const Convex& source, float halfDepth) : part(source), mHalfDepth(halfDepth) {
  m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
  m_collisionMargin = std::max(part.radius, CONVEX_DISTANCE_MARGIN);
}

btVector3 PartShape::localGetSupportingVertexWithoutMargin(const btVector3& direction) const {
  const btVector3 support = PlacedConvex(part, btTransform::getIdentity()).Support(direction);
  return support + btVector3(0, 0, std::copysign(mHalfDepth, direction.z()));
}

void PartShape::batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* vertices,
                                                                  int count) const {
  for (int at = 0; at < count; ++at) {
    vertices[at] = localGetSupportingVertexWithoutMargin(directions[at]);
  }
}

void PartShape::getAabb(const btTransform& pose, btVector3& lower, btVector3& upper) const {
  const Box own = Box::FromCE(part.bounds.Center(), part.bounds.Extents() + btVector3(0, 0, mHalfDepth + part.radius));
  const Box box = Grown(Transformed(own, pose), CONVEX_DISTANCE_MARGIN);
  lower = box.Mins();
  upper = box.Maxs();
}

// Uses the inertia of the bounding box, as Bullet does for its own hulls.
void PartShape::calculateLocalInertia(btScalar mass, btVector3& inertia) const {
  btBoxShape(part.bounds.Extents()).calculateLocalInertia(mass, inertia);
}

// Bullet writes to a GImpact shape whenever it reads it, so stages on two threads cannot share one.
btCollisionShape* BodyShape::Unshare(btCollisionShape* shape) {
  std::unique_ptr<btCollisionShape> copy;
  if (auto* mesh = dynamic_cast<btGImpactMeshShape*>(shape)) {
    auto own = std::make_unique<btGImpactMeshShape>(mesh->getMeshInterface());
    own->setLocalScaling(mesh->getLocalScaling());
    own->setMargin(mesh->getMargin());
    own->updateBound();
    copy = std::move(own);
  } else if (auto* compound = dynamic_cast<btCompoundShape*>(shape)) {
    copy = UnshareChildren(*compound);
  } else if (auto* moving = dynamic_cast<btGImpactCompoundShape*>(shape)) {
    copy = UnshareChildren(*moving);
  }
  if (!copy) {
    return shape;
  }
  copy->setUserPointer(shape->getUserPointer());
  copy->setUserIndex(shape->getUserIndex());
  return mOwned.emplace_back(std::move(copy)).get();
}

template <typename Compound>
std::unique_ptr<btCollisionShape> BodyShape::UnshareChildren(Compound& compound) {
  const std::size_t known = mOwned.size();
  std::vector<btCollisionShape*> children;
  children.reserve(static_cast<std::size_t>(compound.getNumChildShapes()));
  for (int child = 0; child < compound.getNumChildShapes(); ++child) {
    children.push_back(Unshare(compound.getChildShape(child)));
  }
  if (mOwned.size() == known) {
    return nullptr;
  }
  auto copy = std::make_unique<btCompoundShape>();
  for (int child = 0; child < compound.getNumChildShapes(); ++child) {
    copy->addChildShape(compound.getChildTransform(child), children[static_cast<std::size_t>(child)]);
  }
  return copy;
}

BodyShape::BodyShape(std::shared_ptr<const Geometry> source, const WorldSettings& settings)
    : geometry(std::move(source)), mShape(geometry->FindBulletShape()) {
  if (mShape != nullptr) {
    mShape = Unshare(mShape);
    return;
  }
  const float halfDepth = settings.planar ? geometry->outerRadius + 1 : 0;
  const auto make = [&](const Convex& part) {
    return geometry->soft != nullptr ? PlacedShape{std::make_unique<PartShape>(part, halfDepth)}
                                     : MakePartShape(part, halfDepth, !settings.IsTuned());
  };
  if (geometry->IsOnePart() && !geometry->IsEnclosure()) {
    if (PlacedShape only = make(geometry->parts[0]); only.frame == btTransform::getIdentity()) {
      mShape = mOwned.emplace_back(std::move(only.shape)).get();
      return;
    }
  }
  const bool large = geometry->parts.size() > FEW_ITEMS;
  auto compound = geometry->soft != nullptr ? std::make_unique<DeformingShape>(*geometry)
                                            : std::make_unique<btCompoundShape>(large);
  TreeBalancer balancer;
  for (const Convex& part : geometry->parts) {
    auto [shape, frame] = make(part);
    compound->addChildShape(frame, mOwned.emplace_back(std::move(shape)).get());
    if (btDbvt* tree = compound->getDynamicAabbTree()) {
      balancer.Balance(*tree, *compound->getChildList()[compound->getNumChildShapes() - 1].m_node);
    }
  }
  mShape = mOwned.emplace_back(std::move(compound)).get();
}

std::shared_ptr<const BodyShape> BodyShapeCache::Get(std::shared_ptr<const Geometry> geometry,
                                                     const WorldSettings& settings) {
  if (geometry.use_count() == 1) {
    return std::make_shared<BodyShape>(std::move(geometry), settings);  // unlikely to be shared, so not cached
  }
  if (mKnown.size() >= mSweepAt) {
    std::erase_if(mKnown, [](const auto& entry) { return entry.second.expired(); });
    mSweepAt = 2 * mKnown.size() + 64;
  }
  std::weak_ptr<const BodyShape>& known = mKnown[geometry.get()];
  std::shared_ptr<const BodyShape> shape = known.lock();
  if (!shape) {
    known = shape = std::make_shared<BodyShape>(std::move(geometry), settings);
  }
  return shape;
}

}  // namespace DaliDynamics::Internal

#pragma once

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

/// A convex part that none of Bullet's own shapes can represent. Bullet sees it through its support function.
class PartShape final : public btConvexInternalShape {
 public:
  /// A polygon is extruded by `halfDepth` to either side along z.
  PartShape(const Convex& source, float halfDepth);

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override;
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* vertices,
                                                         int count) const override;
  void getAabb(const btTransform& pose, btVector3& lower, btVector3& upper) const override;
  void calculateLocalInertia(btScalar mass, btVector3& inertia) const override;
  const char* getName() const override { return "DaliDynamicsPart"; }

  const Convex& part;

 private:
  float mHalfDepth;
};

/// A geometry together with its btCollisionShape, whose origin is the centre of mass.
///
/// In a planar world every part is centred on z = 0, and is deeper than it is wide. Bullet's algorithms then find that
/// the shortest way out of an overlap lies in the plane.
class BodyShape {
 public:
  BodyShape(std::shared_ptr<const Geometry> source, const WorldSettings& settings);

  btCollisionShape& Get() const { return *mShape; }

  const std::shared_ptr<const Geometry> geometry;

 private:
  /// Returns `shape` itself or, if it is or contains a GImpact mesh, a copy for this world alone.
  btCollisionShape* Unshare(btCollisionShape* shape);
  /// Returns a copy of the compound with its children unshared, or null if no child needs a copy.
  template <typename Compound>
  std::unique_ptr<btCollisionShape> UnshareChildren(Compound& compound);

  boost::container::small_vector<std::unique_ptr<btCollisionShape>, 1> mOwned;
  btCollisionShape* mShape;
};

/// Lets the bodies that share a geometry share its shape.
class BodyShapeCache {
 public:
  std::shared_ptr<const BodyShape> Get(std::shared_ptr<const Geometry> geometry, const WorldSettings& settings);

 private:
  std::unordered_map<const Geometry*, std::weak_ptr<const BodyShape>> mKnown;
  std::size_t mSweepAt = 64;
};

}  // namespace DaliDynamics::Internal

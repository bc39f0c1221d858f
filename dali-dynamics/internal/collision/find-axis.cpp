#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <dali-dynamics/internal/collision/collide.h>

namespace DaliDynamics::Internal {
namespace {

// Presents a core to Bullet as Bullet's tolerances expect: near the origin, and about one unit across.
class BulletCore : public btConvexInternalShape {
 public:
  BulletCore(const PlacedConvex& core, const btVector3& origin, float size, float margin)
      : mCore(core), mOrigin(origin), mSize(size) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = margin;
    if (core.convex.IsBox()) {
      // Crop the box to the region of the contact, because the far corners of a large floor would only cost precision.
      btVector3 near = core.toWorld.invXform(origin);
      near.setMin(core.convex.half);
      near.setMax(-core.convex.half);
      mLower = near - Splat(2 * size);
      mUpper = near + Splat(2 * size);
      mLower.setMax(-core.convex.half);
      mUpper.setMin(core.convex.half);
    }
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    if (!mCore.convex.IsBox()) {
      return (mCore.Support(direction) - mOrigin) / mSize;
    }
    const btVector3 local = direction * mCore.toWorld.getBasis();
    const btVector3 corner((local.x() < 0 ? mLower : mUpper).x(), (local.y() < 0 ? mLower : mUpper).y(),
                           (local.z() < 0 ? mLower : mUpper).z());
    return (mCore.toWorld * corner - mOrigin) / mSize;
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* vertices,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) {
      vertices[i] = localGetSupportingVertexWithoutMargin(directions[i]);
    }
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "Core"; }

 private:
  const PlacedConvex& mCore;
  btVector3 mOrigin;
  btVector3 mLower = Zero();
  btVector3 mUpper = Zero();
  float mSize;
};

btVector3 MiddleOf(const PlacedConvex& core) {
  const Convex& convex = core.convex;
  return convex.kind == Convex::HULL ? core.toWorld * (convex.bounds.Center() - convex.frame.getOrigin())
                                     : core.toWorld.getOrigin();
}

// Keeps `direction` if it beats the best axis so far. The separation along any direction is a lower bound on the
// distance, so the greatest separation is the best.
void TryAxis(const PlacedConvex& a, const PlacedConvex& b, const btVector3& direction, float preference, Axis& best) {
  const btVector3 normal = UnitOr(direction, Zero());
  if (!normal.isZero()) {
    const float separation = (b.Support(-normal) - a.Support(normal)).dot(normal);
    if (separation + preference > best.separation) {
      best.normal = normal;
      best.separation = separation;
    }
  }
}

void TryEdges(const PlacedConvex& a, const PlacedConvex& b, const Feature& ofA, const Feature& ofB, Axis& best) {
  const auto edgeCount = [](const Feature& feature) {
    const std::size_t points = feature.points.size();
    return points > 4 ? 0 : (points > 2 ? points : points - 1);
  };
  const auto edge = [](const Feature& feature, std::size_t i) {
    return feature.points[(i + 1) % feature.points.size()] - feature.points[i];
  };
  for (std::size_t i = 0; i < edgeCount(ofA); ++i) {
    for (std::size_t j = 0; j < edgeCount(ofB); ++j) {
      const btVector3 across = edge(ofA, i).cross(edge(ofB, j));
      TryAxis(a, b, across.dot(best.normal) < 0 ? -across : across, -TOUCH_SEPARATION, best);
    }
  }
}

// Improves the axis with Bullet's GJK and EPA. Returns whether its separation then agrees with the one Bullet measured.
bool AskBullet(const PlacedConvex& a, const PlacedConvex& b, const btVector3& guess, float margin, Axis& axis) {
  const float sizeA = a.convex.bounds.Extents().length();
  const float sizeB = b.convex.bounds.Extents().length();
  const float size = std::max(std::min(sizeA, sizeB), 1.0F);
  const btVector3 origin = MiddleOf(sizeA < sizeB ? a : b);
  const BulletCore coreA(a, origin, size, margin);
  const BulletCore coreB(b, origin, size, margin);
  const btTransform& still = btTransform::getIdentity();
  btGjkEpaSolver2::sResults result{};
  float expected = UNBOUNDED;
  // GJK gives no usable direction for cores that almost touch, so EPA takes them, padded by the margin to overlap.
  if (btGjkEpaSolver2::Distance(&coreA, still, &coreB, still, -guess, result) && result.distance > 0.005F) {
    TryAxis(a, b, result.witnesses[1] - result.witnesses[0], 0, axis);
    axis.nearest = origin + result.witnesses[0] * size;
    expected = result.distance * size;
  } else if (btGjkEpaSolver2::Penetration(&coreA, still, &coreB, still, -guess, result)) {
    TryAxis(a, b, -result.normal, 0, axis);
    axis.nearest = origin + (result.witnesses[0] + result.normal * coreA.getMargin()) * size;
    expected = (result.distance + 2 * coreA.getMargin()) * size;
  }

  // Bullet's normal is accurate only to a few degrees. The faces and edges near it give the exact normal.
  const Feature ofA = a.FeatureToward(axis.normal);
  const Feature ofB = b.FeatureToward(-axis.normal);
  TryAxis(a, b, -ofB.normal, TOUCH_SEPARATION / 4, axis);
  TryAxis(a, b, ofA.normal, TOUCH_SEPARATION / 4, axis);
  if (axis.separation < expected - TOUCH_SEPARATION) {
    TryEdges(a, b, ofA, ofB, axis);
  }
  return std::abs(axis.separation - expected) < PARTING_SEPARATION / 4;
}

// Whether the core is symmetric from front to back, along the world's z axis.
bool IsMirrored(const PlacedConvex& core) {
  const Convex& convex = core.convex;
  const btVector3 depth = core.toWorld.getBasis()[2].absolute();
  const int axis = depth.maxAxis();
  if (depth.dot(Splat(1)) - depth[axis] > 1e-6F) {
    return false;
  }
  if (convex.kind != Convex::HULL) {
    return convex.kind == Convex::PRISM || convex.kind == Convex::ROUND || (convex.kind == Convex::CONE && axis != 1);
  }
  // Hull::Extrude() lists the vertices of one cap, and then those of the other in the same order.
  const std::span vertices(convex.hull->vertices);
  return axis == 2 && std::ranges::equal(
                          vertices.first(vertices.size() / 2), vertices.subspan(vertices.size() / 2),
                          [](const btVector3& one, const btVector3& two) { return one == two * btVector3(1, 1, -1); });
}

// Two cores that share a plane of symmetry meet in that plane. Bullet's result is only near it, so this corrects the
// axis.
void KeepToPlaneOfSymmetry(const PlacedConvex& a, const PlacedConvex& b, Axis& axis) {
  if (!IsMirrored(a) || !IsMirrored(b)) {
    return;
  }
  const auto depthOf = [](const PlacedConvex& core) {
    return core.Support({0, 0, 1}).z() + core.convex.radius - MiddleOf(core).z();
  };
  const float excess = depthOf(b) - depthOf(a);
  const bool smallerIsA = excess > 0;
  const PlacedConvex& larger = smallerIsA ? b : a;
  const float plane = MiddleOf(smallerIsA ? a : b).z();
  const float leeway = larger.convex.IsBox() ? std::abs(excess) : 0;
  if (std::abs(MiddleOf(larger).z() - plane) <= leeway + TOUCH_SEPARATION) {
    TryAxis(a, b, axis.normal * btVector3(1, 1, 0), TOUCH_SEPARATION, axis);
    axis.nearest.setZ(axis.normal.z() == 0 ? plane : axis.nearest.z());
  }
}

}  // namespace

Axis FindAxis(const PlacedConvex& a, const PlacedConvex& b) {
  btVector3 guess = UnitOr(MiddleOf(b) - MiddleOf(a), {0, -1, 0});
  Axis best{guess, -UNBOUNDED, MiddleOf(a)};
  TryAxis(a, b, guess, 0, best);
  // On curved shapes, about one of Bullet's results in a thousand is wrong by pixels. A retry with another initial
  // guess and margin then gets it right.
  for (const float margin : {0.01F, 0.03F, 0.02F}) {
    if (AskBullet(a, b, guess, margin, best)) {
      break;
    }
    guess = {guess.y(), guess.z(), -guess.x()};
  }
  KeepToPlaneOfSymmetry(a, b, best);
  return best;
}

}  // namespace DaliDynamics::Internal

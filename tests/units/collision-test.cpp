#include <dali-dynamics/internal/collision/collide.h>

#include "parts.h"

namespace DaliDynamics::Internal {
namespace {

TEST_ON_SOLIDS_AND_POLYGONS(Contacts);

Manifold CollideAt(const Geometry& a, const Geometry& b, const btTransform& poseB, float speculativeDistance = 1) {
  Manifold manifold;
  Collide({a.parts[0], At(0, 0), b.parts[0], poseB}, speculativeDistance, manifold);
  return manifold;
}

TEST_P(Contacts, TwoBallsMeetOnTheLineOfTheirCentres) {
  const Manifold manifold = CollideAt(ball, ball, At(9, 12));
  ASSERT_EQ(manifold.count, 1);
  EXPECT_NEAR(manifold.separation, 15 - 20, 1e-4F);
  EXPECT_LT((manifold.normal - Vector3(0.6F, 0.8F, 0)).Length(), 1e-5F);
  EXPECT_LT((manifold.points[0].onA - Vector3(6, 8, 0)).Length(), 1e-4F);
  EXPECT_LT((manifold.points[0].onB - Vector3(-6, -8, 0)).Length(), 1e-4F);
}

TEST_P(Contacts, ThereArePointsOnlyWithinTheSpeculativeDistance) {
  for (const Geometry* other : {&ball, &box}) {
    EXPECT_GT(CollideAt(slab, *other, At(0, -22.9F), 3).count, 0);
    const Manifold apart = CollideAt(slab, *other, At(0, -23.1F), 3);
    EXPECT_EQ(apart.count, 0);
    EXPECT_NEAR(apart.separation, 3.1F, 1e-3F);
  }
}

TEST_P(Contacts, AFlatBoxRestsOnItsCornersAndIsClippedAtAnEdge) {
  const Manifold manifold = CollideAt(slab, box, At(95, -19.5F));
  ASSERT_EQ(manifold.count, Planar() ? 2 : 4);
  EXPECT_LT((manifold.normal - Vector3(0, -1, 0)).Length(), 1e-5F);
  for (const ContactPoint& point : manifold.Points()) {
    EXPECT_NEAR(point.separation, -0.5F, 1e-3F);
    EXPECT_NEAR(std::abs(point.onA.x - 92.5F), 7.5F, 1e-3F) << "at 85 or at 100";
  }
}

TEST_P(Contacts, ATurnedBoxTouchesWithItsCorner) {
  const Manifold manifold = CollideAt(slab, box, At(0, -24, 45));
  EXPECT_NEAR(manifold.separation, 14 - 10 * std::numbers::sqrt2_v<float>, 1e-3F);
  EXPECT_NEAR(manifold.GetMiddle().first.x, 0, 1e-3F);
}

TEST_P(Contacts, CurvedShapesMeetAtTheirSize) {
  for (const DynamicsShape& shape : {DynamicsShape::NewCylinder(10, 20), DynamicsShape::NewCapsule(5, 10),
                                     DynamicsShape::NewRoundedRectangle({30, 20, 20}, 4)}) {
    EXPECT_NEAR(CollideAt(slab, MakeGeometry(shape, Planar()), At(3, -20.25F)).separation, 0.25F, 0.02F)
        << shape.GetType();
  }
}

TEST_P(Contacts, AWallKeepsOutAllThatIsBehindIt) {
  Manifold manifold;
  Collide({MakeWall({0, 50, 0}, {0, -1, 0}), At(0, 0), box.parts[0], At(1000, 500)}, 1, manifold);
  EXPECT_NEAR(manifold.separation, 50 - 510, 1e-2F);
  EXPECT_GT(manifold.count, 0);
}

TEST_P(Contacts, ASweepStopsShortOfTheTimeOfImpactAndMissesWhatItPasses) {
  Manifold manifold;
  const auto sweep = [&](float y) {
    return Sweep({ball.parts[0], At(0, 0), ball.parts[0], At(-1000, y)}, {2000, 0, 0}, {0, 0.01F}, manifold);
  };
  const float stop = 2000 * sweep(12).value_or(1) - 1000;
  EXPECT_LE(stop, -16 + 1e-3F);
  EXPECT_GT(stop, -16.02F);
  EXPECT_LT((manifold.normal - Vector3(-0.8F, 0.6F, 0)).Length(), 1e-2F);
  EXPECT_FALSE(sweep(20.5F));
}

TEST_P(Contacts, NewPointsInheritTheWholeForceOfTheOld) {
  Manifold old = CollideAt(slab, box, At(0, -20));
  for (ContactPoint& point : old.Points()) {
    point.force = 12.0F / old.count;
  }
  Manifold tipped = CollideAt(slab, box, At(0, -22, 15));
  ASSERT_LT(tipped.count, old.count);
  InheritForces(old, {&tipped, 1});
  float total = 0;
  for (const ContactPoint& point : tipped.Points()) {
    total += point.force;
  }
  EXPECT_FLOAT_EQ(total, 12);
}

}  // namespace
}  // namespace DaliDynamics::Internal

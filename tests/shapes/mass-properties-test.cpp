#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(MassProperties);

/// Expects a body of that shape to have that centre of mass, and that inertia about z for each kg, in px².
void ExpectMassProperties(bool planar, const DynamicsShape& shape, const Vector3& centroid, float inertia) {
  constexpr float MASS = 3;
  const TestScene scene(planar);
  scene.world.SetGravity({});
  const Actor actor = AddShape(scene, shape, {}, MASS);
  Body(actor).ApplyAngularImpulse({0, 0, MASS * inertia / (PX_PER_METRE * PX_PER_METRE) * PI / 2});
  scene.Run(1);
  EXPECT_TRUE(Near(SpinOf(actor), {0, 0, PI / 2}, 0.02F * PI / 2));
  // A quarter turn leaves one line of points in place: the one through the centre of mass.
  EXPECT_TRUE(Near(actor.GetCurrentWorldTransform().Apply(centroid), centroid, 0.005F * shape.GetSize().x));
}

TEST_P(MassProperties, OfABall) {
  for (const float radius : {2.0F, 50.0F, 500.0F}) {
    ExpectMassProperties(Planar(), DynamicsShape::NewSphere(radius), {}, BallInertiaFactor(Planar()) * radius * radius);
  }
}

TEST_P(MassProperties, OfABoxAndOfAHullOfItsCorners) {
  for (const float size : {4.0F, 400.0F}) {
    std::vector<Vector3> corners;
    for (const float z : {-size, size}) {
      corners.insert(corners.end(), {{0, 0, z}, {2 * size, 0, z}, {0, size, z}, {2 * size, size, z}});
    }
    const float inertia = 5 * size * size / 12;
    ExpectMassProperties(Planar(), DynamicsShape::NewCube({2 * size, size, size}), {}, inertia);
    ExpectMassProperties(Planar(), DynamicsShape::NewConvexHull(corners), {size, size / 2, 0}, inertia);
  }
}

TEST_P(MassProperties, OfACylinder) {
  const float across = Planar() ? 4 * 30 * 30 : 3 * 30 * 30;
  ExpectMassProperties(Planar(), DynamicsShape::NewCylinder(30, 40), {}, (across + 40 * 40) / 12);
}

TEST_P(MassProperties, OfACone) {
  for (const float radius : {2.0F, 50.0F}) {
    const float length = 3 * radius;
    const float aboveBase = length / (Planar() ? 3.0F : 4.0F);
    const float inertia =
        Planar() ? radius * radius / 6 + length * length / 18 : 3 * radius * radius / 20 + 3 * length * length / 80;
    ExpectMassProperties(Planar(), DynamicsShape::NewCone(radius, length), {0, aboveBase - length / 2, 0}, inertia);
  }
}

TEST_P(MassProperties, OfACapsule) {
  constexpr float RADIUS = 20;
  constexpr float LENGTH = 60;
  const float rodShare = Planar() ? 2 * LENGTH / (2 * LENGTH + PI * RADIUS) : LENGTH / (LENGTH + 4 * RADIUS / 3);
  const float rod = ((Planar() ? 4.0F : 3.0F) * RADIUS * RADIUS + LENGTH * LENGTH) / 12;
  const float capCentroid = Planar() ? 4 * RADIUS / (3 * PI) : 3 * RADIUS / 8;
  const float caps = BallInertiaFactor(Planar()) * RADIUS * RADIUS + LENGTH * LENGTH / 4 + LENGTH * capCentroid;
  ExpectMassProperties(Planar(), DynamicsShape::NewCapsule(RADIUS, LENGTH), {}, rodShare * rod + (1 - rodShare) * caps);
}

TEST_P(MassProperties, OfASquareThatIsRoundedToADisc) {
  ExpectMassProperties(Planar(), DynamicsShape::NewRoundedRectangle({100, 100, 30}, 50), {}, 50 * 50 / 2.0F);
}

TEST_P(MassProperties, OfATriangle) {
  const DynamicsShape triangle = DynamicsShape::NewPolygon({{0, 0}, {90, 0}, {0, 60}}, 20);
  ExpectMassProperties(Planar(), triangle, {30, 20, 0}, (90 * 90 + 60 * 60) / 18.0F);
}

TEST_P(MassProperties, OfAnLAsAPolygonAndAsACompound) {
  // Three squares of 60 px, whose centres lie 800, 2,000 and 2,000 px² from the centroid.
  const float inertia = 60 * 60 / 6.0F + (800 + 2000 + 2000) / 3.0F;
  const DynamicsShape polygon =
      DynamicsShape::NewPolygon({{0, 0}, {120, 0}, {120, 60}, {60, 60}, {60, 120}, {0, 120}}, 60);
  const DynamicsShape square = DynamicsShape::NewCube({60, 60, 60});
  const DynamicsShape compound =
      DynamicsShape::NewCompound({{square, {30, 30, 0}}, {square, {90, 30, 0}}, {square, {30, 90, 0}}});
  ExpectMassProperties(Planar(), polygon, {50, 50, 0}, inertia);
  ExpectMassProperties(Planar(), compound, {50, 50, 0}, inertia);
}

TEST_P(MassProperties, M7InertiaFollowsSizeAndScaleWhileMassStays) {
  world.SetGravity({});
  const Actor box = Box("box", {}, {10, 10, 10}, 6);
  Ticks(1);
  box.SetSize(50, 50, 50);
  box.SetScale(2);  // I = 1 kg·m²
  Body(box).ApplyAngularImpulse({0, 0, 2});
  Ticks(1);
  EXPECT_EQ(Body(box).GetMass(), 6);
  EXPECT_NEAR(SpinOf(box).z, 2, 0.01F);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Hinge);

TEST_P(Hinge, APendulumHasThePeriodOfItsLengthAndInertia) {
  for (const float length : {40.0F, 200.0F, 1000.0F}) {
    const TestScene scene(Planar());
    const Actor bob = scene.Ball("bob", Turn(5).Rotate({0, length, 0}), 60);
    AddPeg(scene).AddHingeJoint(bob, {});
    const float period =
        2 * PI * std::sqrt((length * length + BallInertiaFactor(Planar()) * 30 * 30) / (GRAVITY * length));
    EXPECT_NEAR(MeasurePeriod(scene, 3 * period, [&] { return PositionOf(bob).x; }), period, 0.01F * period);
    EXPECT_NEAR(PositionOf(bob).Length(), length, HALF_PIXEL);
  }
}

TEST_P(Hinge, ThePivotIsInTheActorsOwnSpaceAndALimitHoldsTheArm) {
  const Actor post = Turned(AddPeg(*this, {100, 100, 0}), 90);
  const Actor arm = Box("arm", {150, 130, 0}, {100, 10, 10});
  const DynamicsJoint joint = post.AddHingeJoint(arm, {30, 0, 0});  // at (100, 130)
  joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-10), Degree(30));
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(arm), Vector3(100, 130, 0) + Turn(30).Rotate({50, 0, 0}), HALF_PIXEL));
  EXPECT_NEAR(joint.GetCurrentPosition(DynamicsJoint::ANGULAR_Z), PI / 6, 0.01F);
}

TEST_P(Hinge, AMovedPivotTakesTheArmAlongAndKeepsTheLimit) {
  const Actor arm = Box("arm", {50, 0, 0}, {100, 10, 10});
  const DynamicsJoint joint = AddPeg(*this).AddHingeJoint(arm, {});
  joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-15), Degree(15));
  EXPECT_EQ(joint.GetPivot(false), Vector3(-50, 0, 0));
  for (const float x : {0.0F, 20.0F, 300.0F}) {
    joint.SetPivot(true, {x, 0, 0});
    EXPECT_TRUE(Settle());
    EXPECT_TRUE(Near(PositionOf(arm), Vector3(x, 0, 0) + Turn(15).Rotate({50, 0, 0}), HALF_PIXEL));
  }
  EXPECT_REFUSED(joint.SetPivot(true, {NAN, 0, 0}), "pivot");
  EXPECT_EQ(joint.GetPivot(true), Vector3(300, 0, 0));
}

TEST_P(Hinge, TheOtherPivotOfARopeToAPointIsThatPoint) {
  const Actor bob = Ball("bob", {0, 100, 0});
  bob.GetDynamicsBody().SetLinearDamping(0.9F);
  const DynamicsJoint rope = bob.AddRopeJoint(Vector3(), 100);
  rope.SetPivot(false, {0, 50, 0});
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(bob), {0, 150, 0}, HALF_PIXEL));
}

TEST_P(Hinge, AMotorTurnsTwoFreeBodiesAgainstEachOther) {
  world.SetGravity({});
  const Actor housing = Box("housing", {}, {50, 50, 50}, 3);
  const Actor rotor = Box("rotor", {}, {50, 50, 50}, 1);
  const DynamicsJoint joint = housing.AddHingeJoint(rotor, {});
  joint.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 4);
  joint.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
  Run(1);
  EXPECT_NEAR(SpinOf(rotor).z, 3, 0.06F);
  EXPECT_NEAR(SpinOf(housing).z, -1, 0.02F);
}

TEST_P(Hinge, MotorisedWheelsDriveACart) {
  WithFriction(Floor(), 1);
  const Actor cart = Box("cart", {0, -20, 0}, {120, 10, 60});
  for (const float x : {-50.0F, 50.0F}) {
    const DynamicsJoint axle = cart.AddHingeJoint(Ball("wheel", {x, -20, 0}, 40), {x, 0, 0});
    axle.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 5);
    axle.SetMotorForce(DynamicsJoint::ANGULAR_Z, 1);
    axle.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
  }
  Run(1.5F);
  EXPECT_TRUE(Near(VelocityOf(cart), {100, 0, 0}, 2));
}

TEST(SpatialHinge, ADoorTurnsAboutAnyAxisWithoutSagging) {
  for (const Vector3& axis : {Vector3::XAXIS, Vector3::YAXIS, -Vector3::ZAXIS, Vector3(3, 3, 3)}) {
    SWEEP("axis " << axis);
    const TestScene scene;
    const Vector3 start(30, -20, 40);
    const Actor door = scene.Box("door", start, {60, 60, 60});
    const DynamicsJoint joint = AddPeg(scene).AddHingeJoint(door, {}, axis);
    joint.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 2);
    joint.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
    scene.Run(1);
    const float angle = joint.GetCurrentPosition(DynamicsJoint::ANGULAR_Z);
    EXPECT_NEAR(angle, 2, 0.04F);
    EXPECT_TRUE(Near(PositionOf(door), Quaternion(Radian(angle), axis).Rotate(start), HALF_PIXEL));
  }
}

TEST_IN_BOTH_WORLDS(Slider);

TEST_P(Slider, ABeadSlidesDownItsRailAndStopsAtTheEnd) {
  const Vector3 start(50, 20, 0);
  const Vector3 rail(0.8F, 0.6F, 0);
  const Actor bead = Box("bead", start);
  const DynamicsJoint joint = AddPeg(*this).AddSliderJoint(bead, rail * 5, -10, 200);
  Run(0.5F);
  EXPECT_TRUE(Near(VelocityOf(bead), rail * (0.6F * GRAVITY / 2), 3));
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(bead), start + rail * 200, HALF_PIXEL));
  EXPECT_NEAR(joint.GetCurrentPosition(DynamicsJoint::LINEAR_X), 200, HALF_PIXEL);
  EXPECT_NEAR(AngleOf(bead), 0, 0.01F);
}

TEST_P(Slider, TheAxesTurnWithTheActorThatAddedTheJoint) {
  const Actor bead = Box("bead", {});
  const DynamicsJoint joint = Turned(AddPeg(*this), -90).AddSliderJoint(bead, Vector3::XAXIS, 0, 500);
  joint.SetMotorVelocity(DynamicsJoint::LINEAR_X, 80);
  joint.EnableMotor(DynamicsJoint::LINEAR_X, true);
  Run(1);
  EXPECT_TRUE(Near(VelocityOf(bead), {0, -80, 0}, 1.6F));
}

TEST_P(Slider, M2AFastBeadDoesNotOvershootItsLimit) {
  const Actor bead = Box("bead", {});
  AddPeg(*this).AddSliderJoint(bead, Vector3::XAXIS, -100, 100);
  Moving(bead, {10000, 0, 0});
  for (int tick = 0; tick < 10; ++tick) {
    Ticks(1);
    ASSERT_LT(std::abs(PositionOf(bead).x), 100 + HALF_PIXEL) << "tick " << tick;
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

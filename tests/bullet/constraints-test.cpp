#include <BulletDynamics/ConstraintSolver/btGearConstraint.h>

#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_EVERY_WORLD(BulletConstraints);

TEST_P(BulletConstraints, AGearTurnsOneWheelWithTheOther) {
  const Actor frame = Box("frame", {0, 200, 0}, {10, 10, 10}, 0);
  const Actor small = Ball("small", {-100, 0, 0}, 40);
  const Actor large = Ball("large", {100, 0, 0}, 40);
  small.AddHingeJoint(frame, {}, Vector3::ZAXIS);
  large.AddHingeJoint(frame, {}, Vector3::ZAXIS);
  btGearConstraint gear(RigidOf(small), RigidOf(large), {0, 0, 1}, {0, 0, 1}, 2);
  Door().addConstraint(&gear);
  Body(small).SetAngularVelocity({0, 0, 5});
  Run(0.5F);
  // The gear holds ω₁ + 2ω₂ = 0 by impulses along (1, 2), and the two inertias are equal.
  EXPECT_NEAR(SpinOf(small).z, 4, 0.04F);
  EXPECT_NEAR(SpinOf(large).z, -2, 0.02F);
  Door().removeConstraint(&gear);
}

TEST_P(BulletConstraints, S2_AddingAndRemovingOneWakesItsBodies) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  btPoint2PointConstraint hook(RigidOf(box), {0, -10, 0});
  hook.setPivotB({0, -30, 0});
  Door().addConstraint(&hook);
  EXPECT_FALSE(Body(box).IsSleeping());
  Body(box).SetLinearDamping(0.9F);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), -20, HALF_PIXEL);
  Door().removeConstraint(&hook);
  EXPECT_FALSE(stage.IsIdle());
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_EQ(log, (Log{"start floor box", "end floor box", "start floor box"}));
}

TEST_P(BulletConstraints, ItReportsItsLoadAndBreaksAtItsThreshold) {
  const Actor weight = Box("weight", {}, {20, 20, 20}, 3);
  btPoint2PointConstraint hook(RigidOf(weight), {0, -10, 0});
  btJointFeedback feedback{};
  hook.setJointFeedback(&feedback);
  Door().addConstraint(&hook);
  Ticks(20);
  EXPECT_NEAR(feedback.m_appliedForceBodyA.y(), -3 * GRAVITY, 0.02F * 3 * GRAVITY);
  hook.setBreakingImpulseThreshold(2 * GRAVITY * TICK);
  Run(0.5F);
  EXPECT_FALSE(hook.isEnabled());
  EXPECT_GT(Y(weight), 100);
  Door().removeConstraint(&hook);
}

TEST_P(BulletConstraints, AHingesMotorReachesItsSpeedAndItsLimitStopsIt) {
  const Actor bar = Box("bar", {}, {100, 10, 10});
  btHingeConstraint hinge(RigidOf(bar), {0, 0, 0}, {0, 0, 1});
  hinge.enableAngularMotor(true, 1, 1e5F);
  hinge.setLimit(-1, 1);
  Door().addConstraint(&hinge);
  Run(0.5F);
  EXPECT_NEAR(std::abs(SpinOf(bar).z), 1, 0.02F);
  Run(1.5F);
  EXPECT_NEAR(std::abs(AngleOf(bar)), 1, 0.03F);
  EXPECT_TRUE(Near(PositionOf(bar), {}, HALF_PIXEL));
  Door().removeConstraint(&hinge);
}

TEST_P(BulletConstraints, F1_ItMayKeepItsBodiesFromColliding) {
  world.SetGravity({});
  const Actor a = Box("a", {});
  const Actor b = Box("b", {15, 0, 0});
  btPoint2PointConstraint link(RigidOf(a), RigidOf(b), {15, 0, 0}, {0, 0, 0});
  Door().addConstraint(&link, true);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, Log{});
  Door().removeConstraint(&link);
  Ticks(1);
  EXPECT_EQ(log, Log{"start a b"});
}

TEST_P(BulletConstraints, B4_ItGoesWithABodyThatLeavesAndWithItsWorld) {
  const Actor a = Box("a", {});
  const Actor b = Box("b", {50, 0, 0});
  btPoint2PointConstraint link(RigidOf(a), RigidOf(b), {50, 0, 0}, {0, 0, 0});
  btPoint2PointConstraint hook(RigidOf(b), {0, 0, 0});
  btDiscreteDynamicsWorld& door = Door();
  door.addConstraint(&link, true);
  door.addConstraint(&hook);
  Ticks(2);
  a.Unparent();
  EXPECT_EQ(door.getNumConstraints(), 1);
  door.removeConstraint(&link);
  EXPECT_TRUE(Refuses([&] { door.addConstraint(&link); }, "not in this world"));
  EXPECT_TRUE(Refuses([&] { door.addConstraint(&hook); }, "already"));
  Ticks(2);
  stage.TerminateDynamics();
  EXPECT_EQ(door.getNumConstraints(), 0);
}

}  // namespace
}  // namespace DaliDynamics::Testing

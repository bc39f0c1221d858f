#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Rolling);

Actor Resisting(Actor actor, float resistance) {
  Body(actor).SetRollingResistance(resistance);
  return actor;
}

Actor RollingBall(const TestScene& scene, float radius, float mass, float speed) {
  const Actor ball = Moving(scene.Ball("ball", {0, -radius, 0}, 2 * radius, mass), {speed, 0, 0});
  Body(ball).SetAngularVelocity({0, 0, speed / radius});
  return ball;
}

// The torque c·m·g·r slows it by c·g / (1 + I/mr²), at any size and mass.
TEST_P(Rolling, ABallStopsWhereTheTorqueSaysAndSleeps) {
  for (const auto& [radius, mass] : {std::pair(5.0F, 0.1F), std::pair(20.0F, 1.0F), std::pair(100.0F, 30.0F)}) {
    for (const auto& [own, floors] : {std::pair(0.1F, 0.0F), std::pair(0.0F, 0.1F), std::pair(0.1F, 0.05F)}) {
      SWEEP("radius " << radius << ", own " << own << ", floor's " << floors);
      const TestScene scene(Planar());
      Resisting(scene.Floor(), floors);
      const Actor ball = Resisting(RollingBall(scene, radius, mass, 200), own);
      ASSERT_TRUE(scene.Settle(4));
      const float way = 200 * 200 / (2 * 0.1F * GRAVITY / (1 + BallInertiaFactor(Planar())));
      EXPECT_NEAR(X(ball), way, 0.03F * way);
    }
  }
}

TEST_P(Rolling, ItHoldsOnASlopeUpToItsOwnValue) {
  for (const float slope : {0.09F, 0.12F}) {
    const TestScene scene(Planar());
    scene.world.SetGravity({10 * slope, 10, 0});
    scene.Floor();
    const Actor ball = Resisting(RollingBall(scene, 20, 1, 0), 0.1F);
    EXPECT_EQ(scene.Settle(3), slope < 0.1F);
    EXPECT_NEAR(X(ball), std::max(0.0F, slope - 0.1F) * GRAVITY / (1 + BallInertiaFactor(Planar())) * 4.5F, 2);
  }
}

TEST_P(Rolling, ItStopsSpinningOnTheSpotButNotInTheAir) {
  WithFriction(Floor(), 0);
  const Vector3 axis = Planar() ? Vector3::ZAXIS : Vector3::YAXIS;
  const Actor top = Resisting(Ball("top", {0, -20, 0}, 40), 0.1F);
  const Actor flying = Resisting(Ball("flying", {200, -3000, 0}, 40), 0.1F);
  Body(top).SetAngularVelocity(axis * 20);
  Body(flying).SetAngularVelocity(axis * 20);
  Run(1);
  EXPECT_NEAR(SpinOf(top).Dot(axis), 20 - 0.1F * GRAVITY / (BallInertiaFactor(Planar()) * 20), 0.4F);
  EXPECT_NEAR(SpinOf(flying).Dot(axis), 20, 1e-3F);
}

TEST_P(Rolling, ABoxHasNoRadiusToRollOnAndTopplesAsEver) {
  Floor();
  const Actor box = Resisting(Turned(Box("box", {0, -14.2F, 0}), 40), 1);
  ASSERT_TRUE(Settle(3));
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
}

TEST_P(Rolling, ItCanBeSetOnABodyThatIsRollingAlready) {
  Floor();
  const Actor ball = RollingBall(*this, 20, 1, 100);
  EXPECT_FALSE(Settle(2));
  Body(ball).SetRollingResistance(7);
  EXPECT_EQ(Body(ball).GetRollingResistance(), 1);
  EXPECT_THROW(Body(ball).SetRollingResistance(NAN), DaliException);
  EXPECT_TRUE(Settle(2));
}

}  // namespace
}  // namespace DaliDynamics::Testing

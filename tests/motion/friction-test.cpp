#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(Friction);

TEST_P(Friction, ASlidingBoxStopsAtItsStoppingDistance) {
  for (const float size : {4.0F, 40.0F, 400.0F}) {
    for (const float friction : {0.3F, 0.8F}) {
      SWEEP("size " << size << ", friction " << friction);
      const TimedScene scene(timing);
      WithFriction(scene.Floor(), 0.75F);
      const Actor box = WithFriction(scene.Box("box", {0, -size / 2, 0}, {2 * size, size, 2 * size}), friction);
      scene.Play(1.0F / 6);
      // In 3D the slide is diagonal, where friction that is limited axis by axis would be too strong.
      const Vector3 direction = timing.planar ? Vector3::XAXIS : Vector3(0.6F, 0, 0.8F);
      Moving(box, direction * 400);
      scene.Play(2);
      const float distance = 400 * 400 / (2 * 0.75F * friction * GRAVITY);
      EXPECT_TRUE(Near(PositionOf(box), direction * distance + Vector3(0, -size / 2, 0), 0.02F * distance));
      EXPECT_LT(VelocityOf(box).Length(), 1);
    }
  }
}

/// Puts an actor that is 20 px high on a ramp of friction 1, and returns the direction down the ramp.
Vector3 PlaceOnRamp(const TestScene& scene, const Actor& actor, float degrees) {
  const Quaternion tilt = Turn(degrees);
  WithFriction(Turned(scene.Box("ramp", tilt.Rotate({0, 50, 0}), {4000, 100, 400}, 0), degrees), 1);
  Turned(actor, degrees).SetPosition(tilt.Rotate({0, -10, 0}));
  return tilt.Rotate(Vector3::XAXIS);
}

TEST_P(Friction, ABoxHoldsJustBelowTheSlopeThreshold) {
  const Actor box = Box("box", {}, {60, 20, 60});
  Body(box).SetSleepEnabled(false);                      // sleep would hide a creep
  const Vector3 downhill = PlaceOnRamp(*this, box, 25);  // atan 0.5 is 26.6°
  Play(3);
  EXPECT_NEAR(PositionOf(box).Dot(downhill), 0, HALF_PIXEL);
}

TEST_P(Friction, ABoxSlidesAboveTheSlopeThreshold) {
  for (const float degrees : {28.0F, 45.0F}) {
    const TimedScene scene(timing);
    const Actor box = scene.Box("box", {}, {60, 20, 60});
    const Vector3 downhill = PlaceOnRamp(scene, box, degrees);
    scene.Play(1);
    const float braking = 0.5F * GRAVITY * downhill.x;
    EXPECT_NEAR(VelocityOf(box).Dot(downhill), GRAVITY * downhill.y - braking, 0.02F * braking) << degrees;
  }
}

TEST_P(Friction, ABallRollsDownARampWithoutSlipping) {
  const Actor ball = Ball("ball", {});
  const Vector3 downhill = PlaceOnRamp(*this, ball, 15);
  Play(1);
  const float speed = GRAVITY * downhill.y / (1 + BallInertiaFactor(timing.planar));
  EXPECT_TRUE(Near(VelocityOf(ball), downhill * speed, 0.02F * speed));
  EXPECT_TRUE(Near(SpinOf(ball) * 10, {0, 0, speed}, 0.02F * speed));
}

TEST_P(Friction, ASkiddingBallStartsToRollAndThenKeepsItsSpeed) {
  for (const float radius : {2.0F, 20.0F, 500.0F}) {
    SWEEP("radius " << radius);
    const TimedScene scene(timing);
    scene.Floor();
    const Actor ball = Moving(scene.Ball("ball", {0, -radius, 0}, 2 * radius), {300, 0, 0});
    scene.Play(3);
    const float speed = 300 / (1 + BallInertiaFactor(timing.planar));
    EXPECT_TRUE(Near(VelocityOf(ball), {speed, 0, 0}, 0.02F * speed));
    EXPECT_NEAR(SpinOf(ball).z * radius, speed, 0.02F * speed);
    EXPECT_NEAR(PositionOf(ball).y, -radius, HALF_PIXEL);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_REGIMES(Pushing, Regimes());

Actor AddCrate(const TestScene& scene, float mass, float friction) {
  WithFriction(scene.Floor(), 1);
  const Actor crate = WithFriction(scene.Box("crate", {RADIUS + 40, -20, 0}, {80, 40, 80}, mass), friction);
  Body(crate).SetRotationLocked(true);
  return crate;
}

TEST_P(Pushing, ItsStrengthLessFrictionAcceleratesACrate) {
  const Actor crate = AddCrate(*this, 50, 0.1F);
  Spawn({});
  Walk({400, 0, 0});
  Play(1);
  const float acceleration = (100 - 0.1F * 50 * 10) / 50 * PX_PER_METRE;
  EXPECT_NEAR(VelocityOf(crate).x, acceleration, 0.05F * acceleration);
  EXPECT_NEAR(X(crate) - Feet().x, RADIUS + 40, acceleration * step + CLOSE);
  EXPECT_EQ(std::ranges::count(log, "start crate hero"), 1);
  EXPECT_EQ(std::ranges::count(log, "end crate hero"), 0);
}

TEST_P(Pushing, ALightCrateIsBroughtUpToItsSpeedAndNoFurther) {
  const Actor crate = AddCrate(*this, 1, 0);
  Spawn({});
  Walk({100, 0, 0});
  Play(1);
  EXPECT_NEAR(VelocityOf(crate).x, 100, 2);
}

TEST_P(Pushing, ACrateThatIsTooHeavyStays) {
  const Actor crate = AddCrate(*this, 50, 0.3F);
  Spawn({});
  Walk({400, 0, 0});
  Play(2);
  EXPECT_NEAR(X(crate), RADIUS + 40, 0.2F);
  hero.SetStrength(1000);
  Play(0.25F);
  EXPECT_GT(X(crate), RADIUS + 80);
}

TEST_P(Pushing, ABodyThatMayReceiveNoImpulsesOnlyBlocks) {
  const Actor crate = AddCrate(*this, 1, 0);
  Recorder::ListenTo(world)->touch = [](const CharacterContact&, CharacterContactSettings& settings) {
    settings.canReceiveImpulses = false;
  };
  Spawn({-21, 0, 0});
  Walk({200, 0, 0});
  Play(1);
  EXPECT_NEAR(X(crate), RADIUS + 40, 0.2F);
  EXPECT_NEAR(Feet().x, 0, 0.2F);
}

TEST_P(Pushing, C3_ABodyThatTheListenerRejectsIsPassedUndisturbed) {
  const Actor crate = AddCrate(*this, 1, 0);
  Recorder::ListenTo(world)->validate = [id = Body(crate).GetId()](const CharacterContact& contact) {
    return contact.key.body != id;
  };
  Spawn({-20, 0, 0});
  Walk({200, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {180, 0, 0}, CLOSE));
  EXPECT_TRUE(Near(PositionOf(crate), {RADIUS + 40, -20, 0}, 0.2F));
}

TEST_P(Pushing, ItWeighsOnWhatItStandsOnAndLetsThatSleep) {
  for (const bool weighs : {true, false}) {
    Course course(regime);
    const Actor floor = course.Floor();
    const Actor crate = course.Box("crate", {0, -10, 0}, {100, 20, 100}, 10);
    Recorder::ListenTo(course.world)->touch = [weighs](const CharacterContact&, CharacterContactSettings& settings) {
      settings.canReceiveImpulses = weighs;
    };
    course.Spawn({0, -25, 0});
    course.Play(0.5F);
    const float weight = (weighs ? 80.0F : 10.0F) * 10;
    EXPECT_NEAR(Body(floor).GetContacts().at(0).GetImpactForce(), weight, 0.02F * weight);
    course.Play(2);
    EXPECT_TRUE(Near(course.Feet(), {0, -20, 0}, HALF_PIXEL));
    EXPECT_TRUE(Body(crate).IsSleeping());
    EXPECT_FALSE(course.stage.Update(step));
  }
}

TEST_P(Pushing, ASprungPlatformSinksByItsWeightAndComesBack) {
  const Actor platform = Box("platform", {0, 5, 0}, {100, 10, 100}, 5);
  Body(platform).SetGravityScale(0);
  const DynamicsJoint spring = Box("base", {0, 300, 0}, {10, 10, 10}, 0).AddDynamicsJoint(platform, {0, -295, 0});
  spring.SetLinearLimit(DynamicsJoint::LINEAR_Y, -200, 200);
  spring.EnableSpring(DynamicsJoint::LINEAR_Y, true);
  spring.SetSpringCenterPoint(DynamicsJoint::LINEAR_Y, 0.5F);
  spring.SetSpringStiffness(DynamicsJoint::LINEAR_Y, 2000);
  spring.SetSpringDamping(DynamicsJoint::LINEAR_Y, 1);
  Spawn({});
  Play(6, [&] { ASSERT_EQ(hero.GetGroundState(), ON_GROUND) << time; });
  EXPECT_NEAR(Feet().y, 700.0F / 2000 * PX_PER_METRE, HALF_PIXEL);
  hero.GetActor().Unparent();
  Play(1);
  EXPECT_NEAR(Y(platform), 5, HALF_PIXEL);
}

TEST_P(Pushing, ALowBodyIsPushedIfItGivesWayAndSteppedOnIfNot) {
  Floor();
  const Actor pebble = Ball("pebble", {50, -5, 0}, 10);
  Box("slab", {-150, -5, 0}, {200, 10, 200}, 100);
  Spawn({});
  Walk({100, 0, 0});
  Play(1, [&] { ASSERT_NEAR(Feet().y, 0, CLOSE); });
  EXPECT_GT(X(pebble), Feet().x);
  const float start = Feet().x;
  Walk({-200, 0, 0});
  Play(1);
  // It loses up to two updates in trying to push.
  EXPECT_TRUE(Near(Feet(), {start - 200, -10, 0}, 2 * 200 * step + HALF_PIXEL));
  EXPECT_NEAR(Feet().y, -10, HALF_PIXEL);
}

TEST_P(Pushing, ASeesawTipsToTheSideThatItStandsOn) {
  Floor();
  const Actor plank = Box("plank", {0, -45, 0}, {300, 10, 100}, 10);
  Box("pivot", {0, -45, 300}, {2, 2, 2}, 0).AddHingeJoint(plank, {0, 0, -300});
  const float tipped = std::asin(45 / std::hypot(150.0F, 5.0F)) - std::atan(5.0F / 150);
  Spawn({100, -50, 0});
  Play(2);
  EXPECT_NEAR(AngleOf(plank), tipped, 0.005F);
  Walk({-100, 0, 0});
  Play(2, [&] { ASSERT_EQ(hero.GetGroundActor(), plank); });
  Walk({});
  Play(2);
  EXPECT_NEAR(AngleOf(plank), -tipped, 0.005F);
  EXPECT_TRUE(stage.IsIdle());
}

TEST_P(Pushing, ABoxRidesOnItsHead) {
  Floor();
  Spawn({}, BoxShape());
  const Actor hat = WithFriction(Box("hat", {0, -80, 0}, {20, 10, 20}), 1);
  Play(1);
  EXPECT_TRUE(Near(PositionOf(hat), {0, -2 * HALF_HEIGHT - 5, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(Feet(), {}, CLOSE));
  Walk({30, 0, 0});
  Play(1);
  EXPECT_NEAR(VelocityOf(hat).x, 30, 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing

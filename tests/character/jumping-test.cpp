#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_REGIMES(Jumping, RegimesWhere([](const Regime& regime) { return regime.driver == Driver::STAGE; }));

// The height that it reaches in that time.
float MeasureApex(Course& course, float seconds) {
  float apex = 0;
  course.Play(seconds, [&] { apex = std::max(apex, -course.Feet().y); });
  return apex;
}

TEST_P(Jumping, FollowsTheExactParabolaAtAnyGravityScale) {
  Floor();
  Spawn({});
  for (const float scale : {1.0F, 2.0F}) {
    hero.SetGravityScale(scale);
    hero.Jump(500);
    const float start = time;
    Play(1 / scale, [&] {
      const float flown = time - start;
      ASSERT_NEAR(Feet().y, -500 * flown + GRAVITY * scale * flown * flown / 2, CLOSE);
    });
    Play(0.1F);
    EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
  }
}

TEST_P(Jumping, CanBeCutShortOnce) {
  Floor();
  Spawn({});
  hero.Jump(500);
  Play(0.1F);
  hero.CutJump(0.25F);
  hero.CutJump(0.25F);
  EXPECT_NEAR(MeasureApex(*this, 1), 45 + 100 * 100 / (2 * GRAVITY), CLOSE);
}

TEST_P(Jumping, EndsAtACeiling) {
  Floor();
  AddBlock(*this, -100, -200, 100, -80);
  Spawn({});
  hero.Jump(2000);
  EXPECT_NEAR(MeasureApex(*this, 0.25F), 20, CLOSE);
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
}

TEST_P(Jumping, WorksForTheCoyoteTimeAfterALedge) {
  for (const auto& [late, works] : {std::pair(0.05F, true), {0.15F, false}}) {
    Course course(regime);
    AddBlock(course, -100, 0, 10, 100);
    course.Spawn({}, BoxShape());
    course.Walk({300, 0, 0});
    do {
      course.Play(step);
    } while (course.hero.GetGroundState() == ON_GROUND);
    course.Play(late);
    course.hero.Jump(500);
    course.Play(step);
    EXPECT_NEAR(course.hero.GetLinearVelocity().y, works ? -500 + GRAVITY * step : GRAVITY * (late + 2 * step), 0.1F);
  }
}

TEST_P(Jumping, GivesNoSecondJumpInTheAir) {
  Floor();
  Spawn({});
  hero.Jump(500);
  Play(0.05F);
  hero.Jump(500);
  EXPECT_NEAR(MeasureApex(*this, 1.5F), 125, CLOSE);
}

TEST_P(Jumping, IsBufferedJustBeforeLanding) {
  for (const auto& [early, works] : {std::pair(0.05F, true), {0.15F, false}}) {
    Course course(regime);
    course.Floor();
    course.Spawn({0, -125, 0});
    course.Play(0.5F - early);
    course.hero.Jump(400);
    course.Play(early + 0.05F);
    EXPECT_NEAR(MeasureApex(course, 1), works ? 80 : 0, CLOSE);
  }
}

TEST_P(Jumping, KeepsTheSpeedOfThePlatform) {
  const Actor platform = Kinematic(Box("platform", {0, 5, 0}, {60, 10, 60}));
  Spawn({});
  Play(0.1F);
  prepare = [&](float now) { platform.SetPosition(Vector3(0, 5, 0) + Vector3(200, -50, 0) * (now - 0.1F)); };
  Play(0.1F);
  hero.Jump(500);
  Play(0.5F);
  EXPECT_TRUE(Near(Feet() - PositionOf(platform), {0, -130, 0}, 0.2F));
  Play(1);
  EXPECT_TRUE(Near(Feet() - PositionOf(platform), {0, -5, 0}, 200 * step + 0.2F));
}

TEST_P(Jumping, GoesUpThroughAOneWayLedge) {
  Floor();
  Body(AddBlock(*this, -50, -100, 50, -90)).SetOneWay(UP);
  Spawn({});
  hero.Jump(400);
  EXPECT_NEAR(MeasureApex(*this, 1), 80, CLOSE);
  EXPECT_NEAR(Feet().y, 0, CLOSE);
  hero.Jump(500);
  EXPECT_NEAR(MeasureApex(*this, 1), 125, CLOSE);
  EXPECT_NEAR(Feet().y, -100, CLOSE);
}

TEST_P(Jumping, KnockBackThrowsItAndFades) {
  Floor();
  Spawn({});
  Play(0.1F);
  hero.KnockBack({-600, -300, 0});
  EXPECT_NEAR(MeasureApex(*this, 2), 45, CLOSE);
  EXPECT_TRUE(Near(Feet(), {-600 * 0.2F, 0, 0}, 0.2F));
  EXPECT_TRUE(Settle(1));
}

TEST_P(Jumping, SettingTheVelocityLaunchesItAndStopDrivingKeepsThat) {
  Floor();
  Spawn({});
  Play(0.1F);
  hero.SetLinearVelocity({100, -500, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(Feet(), {50, -125, 0}, CLOSE));
  hero.StopDriving();
  Play(0.5F);
  EXPECT_FALSE(hero.IsDrivenByStage());
  EXPECT_TRUE(Near(Feet(), {50, -125, 0}, CLOSE));
  EXPECT_TRUE(Near(hero.GetLinearVelocity(), {100, 0, 0}, 0.01F));
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_REGIMES(Slopes, Regimes());

TEST_P(Slopes, DoesNotCreepWhileIdle) {
  for (const float degrees : {5.0F, 20.0F, 35.0F, 50.0F}) {
    SWEEP("slope " << degrees);
    Course course(regime);
    AddSlope(course, degrees);
    course.Spawn({0, -60, 0});
    course.Play(1.5F, [&] { ASSERT_NEAR(course.Feet().x, 0, 1e-3F); });
    EXPECT_TRUE(Near(course.Feet(), FeetOnSlope(degrees), CLOSE));
    EXPECT_EQ(course.hero.GetGroundState(), ON_GROUND);
    EXPECT_TRUE(Near(course.hero.GetGroundNormal(), {-Sin(degrees), -Cos(degrees), 0}));
  }
}

TEST_P(Slopes, KeepsItsLevelSpeedAndItsFootingUphillAndDown) {
  for (const float degrees : {5.0F, 20.0F, 35.0F, 49.0F}) {
    for (const float speed : {200.0F, -200.0F, -1200.0F}) {
      SWEEP("slope " << degrees << " speed " << speed);
      Course course(regime);
      AddSlope(course, degrees);
      course.Spawn(FeetOnSlope(degrees));
      course.Walk({speed, 0, 0});
      course.Play(0.5F, [&] { ASSERT_EQ(course.hero.GetGroundState(), ON_GROUND); });
      EXPECT_TRUE(Near(course.Feet(), FeetOnSlope(degrees, speed / 2), 0.1F));
    }
  }
}

TEST_P(Slopes, FliesOffADescentWithoutSticking) {
  AddSlope(*this, 30);
  Spawn(FeetOnSlope(30));
  hero.SetStickDistance(0);
  Walk({-400, 0, 0});
  Play(0.25F);
  EXPECT_EQ(hero.GetGroundState(), IN_AIR);
}

TEST_P(Slopes, CannotClimbPastItsLimit) {
  for (const float degrees : {55.0F, 65.0F, 75.0F}) {
    SWEEP("slope " << degrees);
    Course course(regime);
    course.Floor();
    AddSlope(course, degrees, {50, 0, 0});
    course.Spawn({});
    course.Walk({200, 0, 0});
    course.Play(0.5F);
    const Vector3 foot(50 - RADIUS * Tan(degrees / 2), 0, 0);
    course.Play(0.25F, [&] { ASSERT_TRUE(Near(course.Feet(), foot, CLOSE)); });
    EXPECT_EQ(course.hero.GetGroundState(), ON_GROUND);
    course.hero.SetMaxSlope(Degree(80));
    course.Play(0.25F);
    EXPECT_TRUE(Near(course.Feet(), foot + Vector3(50, -50 * Tan(degrees), 0), 0.3F));
  }
}

TEST_P(Slopes, SlidesDownSteepGroundWithoutFriction) {
  for (const float degrees : {55.0F, 65.0F, 75.0F}) {
    SWEEP("slope " << degrees);
    Course course(regime);
    AddSlope(course, degrees);
    course.Spawn(FeetOnSlope(degrees));
    course.Play(0.5F, [&] { ASSERT_EQ(course.hero.GetGroundState(), ON_STEEP_GROUND); });
    const Vector3 slid = Vector3(-Cos(degrees), Sin(degrees), 0) * (GRAVITY * Sin(degrees) / 8);
    EXPECT_TRUE(Near(course.Feet(), FeetOnSlope(degrees) + slid, regime.driver == Driver::STAGE ? 0.1F : 260 * step));
  }
}

TEST_P(Slopes, StandsBetweenTwoSteepSlopes) {
  AddSlope(*this, 70);
  AddSlope(*this, -60);
  Spawn({5, -80, 0});
  Play(1);
  const Vector3 rest = Feet();
  const Vector3 centre = Vector3(-Sin(5), -Cos(5), 0) * (RADIUS / Sin(25));
  EXPECT_TRUE(Near(rest, centre - UP * RADIUS, 0.1F));
  Walk({100, 0, 0});
  Play(0.25F, [&] {
    ASSERT_EQ(hero.GetGroundState(), ON_GROUND);
    ASSERT_TRUE(Near(Feet(), rest, 0.01F));
  });
  if (regime.driver == Driver::STAGE) {
    Walk({});
    hero.Jump(500);
    Play(0.5F);
    EXPECT_NEAR(Feet().y, rest.y - 125, CLOSE);
  }
}

TEST_P(Slopes, FollowsAHillOverItsCrest) {
  Floor();
  AddShape(*this, DynamicsShape::NewPolygon({{30, 0}, {130, -60}, {230, 0}}, 500), {}, 0);
  for (const DynamicsShape& shape : {DynamicsShape(), BoxShape()}) {
    Spawn({}, shape);
    Walk({300, 0, 0});
    Play(1, [&] { ASSERT_EQ(hero.GetGroundState(), ON_GROUND) << Feet(); });
    EXPECT_TRUE(Near(Feet(), {300, 0, 0}, 0.2F));
    hero.GetActor().Unparent();
  }
}

TEST_IN_REGIMES(Stairs, Regimes());

TEST_P(Stairs, AreClimbedAndDescendedAtFullSpeed) {
  for (const float riser : {4.0F, 10.0F, 15.0F}) {
    for (const float speed : {100.0F, 400.0F}) {
      for (const DynamicsShape& shape : {DynamicsShape(), BoxShape()}) {
        SWEEP("riser " << riser << " speed " << speed << (shape ? " box" : " capsule"));
        Course course(regime);
        course.Floor();
        for (const float stair : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
          AddBlock(course, 10 + 24 * stair, -riser * stair, 400, -riser * (stair - 1));
        }
        course.Spawn({}, shape);
        const auto stands = [&] { ASSERT_EQ(course.hero.GetGroundState(), ON_GROUND) << course.Feet(); };
        course.Walk({speed, 0, 0});
        course.Play(200 / speed, stands);
        EXPECT_NEAR(course.Feet().y, -5 * riser, CLOSE);
        EXPECT_NEAR(course.Feet().x, 200, 1);
        course.Walk({-speed, 0, 0});
        course.Play(200 / speed, stands);
        EXPECT_TRUE(Near(course.Feet(), {}, 1));
      }
    }
  }
}

TEST_P(Stairs, StopItWhenTooHighOrTurnedOff) {
  for (const auto& [riser, limit] : {std::pair(16.0F, 15.0F), {12.0F, 11.0F}, {10.0F, 0.0F}}) {
    SWEEP("riser " << riser << " limit " << limit);
    Course course(regime);
    course.Floor();
    AddBlock(course, 50, -riser, 400, 0);
    course.Spawn({});
    course.hero.SetStepHeight(limit);
    course.Walk({300, 0, 0});
    course.Play(0.5F);
    const float belowCentre = std::max(RADIUS - riser, 0.0F);
    EXPECT_TRUE(Near(course.Feet(), {50 - std::sqrt(RADIUS * RADIUS - belowCentre * belowCentre), 0, 0}, 0.2F));
  }
}

TEST_P(Stairs, NeedHeadroom) {
  Floor();
  AddBlock(*this, 50, -10, 400, 0);
  AddBlock(*this, -100, -100, 400, -65);
  Spawn({}, BoxShape());
  Walk({200, 0, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(Feet(), {50 - RADIUS, 0, 0}, CLOSE));
}

TEST_P(Stairs, MayHaveRoundedEdges) {
  Floor();
  AddShape(*this, DynamicsShape::NewRoundedRectangle({400, 28, 400}, 8), {250, 0, 0}, 0);
  Spawn({});
  Walk({100, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {100, -14, 0}, 1));
}

TEST_P(Stairs, HoldItStillOnAnEdge) {
  Floor();
  AddBlock(*this, 30, -14, 400, 0);
  Spawn({});
  Walk({60, 0, 0});
  Play(1.0F / 3);
  Walk({});
  const Vector3 perched = Feet();
  EXPECT_NEAR(perched.y, -14 + RADIUS - std::sqrt(RADIUS * RADIUS - 100), 0.5F);
  Play(1, [&] { ASSERT_TRUE(Near(Feet(), perched, CLOSE)); });
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
}

TEST_P(Stairs, ALedgeIsLeftInFreeFall) {
  AddBlock(*this, -100, 0, 30, 100);
  Spawn({});
  Walk({300, 0, 0});
  Play(0.5F, [&] {
    const float falling = std::max(0.0F, time - 0.1F) + 2 * step;
    ASSERT_LE(Feet().y, GRAVITY * falling * falling / 2 + CLOSE);
  });
  EXPECT_EQ(hero.GetGroundState(), IN_AIR);
}

}  // namespace
}  // namespace DaliDynamics::Testing

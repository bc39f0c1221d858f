#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_REGIMES(Platforms, Regimes());

TEST_P(Platforms, CarryItInEveryDirection) {
  for (const Vector3& velocity : {Vector3(120, 0, 0), Vector3(0, -120, 0), Vector3(0, 120, 0), Vector3(-90, 240, 0)}) {
    SWEEP("velocity " << velocity);
    Course course(regime);
    const Actor platform = Kinematic(course.Box("platform", {0, 5, 0}, {200, 10, 200}));
    course.Spawn({});
    course.Play(1);
    course.prepare = [&](float now) { platform.SetPosition(Vector3(0, 5, 0) + velocity * (now - 1)); };
    course.Play(1, [&] {
      ASSERT_EQ(course.hero.GetGroundState(), ON_GROUND);
      ASSERT_NEAR(course.Feet().y, velocity.y * (course.time - 1), CLOSE);
    });
    // By hand, the velocity that is added is that of the update before.
    EXPECT_TRUE(Near(course.Feet(), velocity, CLOSE + (regime.driver == Driver::STAGE ? 0 : 120 * step)));
    EXPECT_TRUE(Near(course.hero.GetGroundVelocity(), velocity, 0.1F));
    EXPECT_EQ(course.log, Log{"start platform hero"});
  }
}

TEST_P(Platforms, AnAnimatedLiftKeepsItBothWays) {
  const Actor lift = Kinematic(Box("lift", {0, 5, 0}, {200, 10, 200}));
  Spawn({});
  Play(0.1F);
  const Animation animation = Animation::New(1);
  animation.MoveBy(lift, {100, -200, 0});
  animation.SetAutoReverse(true);
  animation.SetLoopCount(2);
  animation.Play();
  float highest = 0;
  Play(2.1F, [&] {
    ASSERT_EQ(hero.GetGroundState(), ON_GROUND);
    // A tick's slot runs before the animation has moved the lift.
    ASSERT_NEAR(Feet().y, Y(lift) - 5, regime.driver == Driver::TICK_SLOT ? 400 * step + CLOSE : CLOSE);
    highest = std::min(highest, Feet().y);
  });
  EXPECT_NEAR(highest, -200, 400 * step);
  EXPECT_TRUE(Near(Feet(), {}, 0.2F));
}

TEST_P(Platforms, RefreshingKeepsItOnASinkingLift) {
  const Actor lift = Kinematic(Box("lift", {0, 5, 0}, {200, 10, 200}));
  Spawn({});
  Play(0.1F);
  prepare = [&](float now) { lift.SetPosition(0, 5 + 300 * (now - 0.1F)); };
  Play(0.1F);
  prepare(time + step);
  world.RefreshCharacterContacts(hero);
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
  EXPECT_TRUE(Near(hero.GetGroundVelocity(), {0, 300, 0}, 0.1F));
}

TEST_P(Platforms, ABeltCarriesItAndWakesIt) {
  const Actor belt = AddBlock(*this, -1000, 0, 1000, 20);
  Spawn({});
  Play(1);
  Body(belt).SetSurfaceVelocity({120, 0, 0});
  Play(1);
  EXPECT_NEAR(Feet().x, 120, 120 * step + CLOSE);
  EXPECT_EQ(hero.GetGroundVelocity(), Vector3(120, 0, 0));
}

TEST_P(Platforms, AThinFastLiftIsNotFallenThrough) {
  for (const bool oneWay : {false, true}) {
    SWEEP("one way " << oneWay);
    Course course(regime);
    const Actor lift = Kinematic(course.Box("lift", {0, 200, 0}, {200, 2, 200}));
    Body(lift).SetOneWay(oneWay ? UP : Vector3::ZERO);
    course.Spawn({});
    course.Play(0.1F);
    course.prepare = [&](float now) { lift.SetPosition(0, 200 - 6000 * (now - 0.1F)); };
    course.Play(0.5F, [&] { ASSERT_LE(course.Feet().y, Y(lift) - 1 + CLOSE); });
    EXPECT_TRUE(Near(course.Feet(), {0, Y(lift) - 1, 0}, CLOSE));
  }
}

TEST_P(Platforms, ALiftThatStopsDoesNotThrowIt) {
  const Actor lift = Kinematic(Box("lift", {0, 5, 0}, {200, 10, 200}));
  Spawn({});
  Play(0.1F);
  prepare = [&](float now) { lift.SetPosition(0, 5 - 300 * std::min(now - 0.1F, 0.5F)); };
  Play(1, [&] { ASSERT_EQ(hero.GetGroundState(), ON_GROUND); });
  EXPECT_TRUE(Near(Feet(), {0, -150, 0}, CLOSE));
}

TEST_P(Platforms, AMovingWallPushesItUnlessTheListenerSaysNo) {
  for (const bool pushes : {true, false}) {
    Course course(regime);
    course.Floor();
    const Actor wall = Kinematic(course.Box("wall", {-55, -100, 0}, {20, 200, 200}));
    Recorder::ListenTo(course.world)->touch = [pushes](const CharacterContact&, CharacterContactSettings& settings) {
      settings.canPushCharacter = pushes;
    };
    course.Spawn({});
    course.Play(0.1F);
    course.prepare = [&](float now) { wall.SetPosition(-55 + 130 * (now - 0.1F), -100); };
    course.Play(1);
    EXPECT_TRUE(Near(course.Feet(), {pushes ? 100.0F : 0.0F, 0, 0}, CLOSE));
  }
}

TEST_P(Platforms, NothingSqueezesItThroughTheFloor) {
  AddBlock(*this, -500, 0, 500, 1);
  const Actor press = Kinematic(Box("press", {0, -120, 0}, {400, 100, 400}));
  Spawn({});
  Play(0.1F);
  prepare = [&](float now) { press.SetPosition(0, -120 + 40 * std::sin(PI * (now - 0.1F))); };
  Play(1, [&] { ASSERT_TRUE(Near(Feet(), {}, CLOSE)); });
}

TEST_P(Platforms, ALiftRaisesAStackOfCharacters) {
  const Actor lift = Kinematic(Box("lift", {0, 5, 0}, {200, 10, 200}));
  Spawn({}, BoxShape());
  const DynamicsCharacter rider = AddCharacter(*this, {0, -2 * HALF_HEIGHT, 0}, BoxShape());
  rider.Walk({});
  Play(0.1F);
  prepare = [&](float now) { lift.SetPosition(0, 5 - 100 * std::min(now - 0.1F, 1.0F)); };
  Play(1.2F);
  EXPECT_TRUE(Near(Feet(), {0, -100, 0}, CLOSE));
  EXPECT_TRUE(Near(FeetOf(rider), {0, -100 - 2 * HALF_HEIGHT, 0}, CLOSE));
}

TEST_P(Platforms, C2_AConveyorCarriesItAtTheAdjustedVelocity) {
  Body(Floor()).SetUserData(80);
  Recorder::ListenTo(world)->adjust = [](BodyId, std::uint64_t userData, BodyVelocity& velocity) {
    EXPECT_EQ(velocity.linear, Vector3::ZERO);
    EXPECT_EQ(velocity.angular, Vector3::ZERO);
    velocity.linear.x = static_cast<float>(userData);
  };
  Spawn({});
  world.RefreshCharacterContacts(hero);
  EXPECT_EQ(hero.GetGroundVelocity(), Vector3(80, 0, 0));
  Play(1);
  EXPECT_TRUE(Near(Feet(), {80, 0, 0}, CLOSE));
  Walk({-50, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {110, 0, 0}, CLOSE));
}

TEST_P(Platforms, ATiltingPlankKeepsItOnTheSameSpot) {
  const Actor plank = Kinematic(Box("plank", {}, {600, 10, 200}));
  Spawn({200, -5, 0});
  Play(0.1F);
  prepare = [&](float now) { plank.SetOrientation(Turn(20 * (now - 0.1F))); };
  Play(1, [&] { ASSERT_EQ(hero.GetGroundState(), ON_GROUND); });
  // Its round foot rolls a little, since it stays upright.
  const Vector3 spot = Turn(20).Rotate({200, -5 - RADIUS, 0}) - UP * RADIUS;
  EXPECT_TRUE(Near(Feet(), spot, RADIUS * 20 * PI / 180 + 0.5F));
}

TEST_P(Platforms, AOneWayLedgeHoldsItOnlyFromAbove) {
  Floor();
  const Actor low = AddBlock(*this, 40, -25, 140, -20);
  const Actor high = AddBlock(*this, 300, -105, 400, -100);
  Body(low).SetOneWay(UP);
  Body(high).SetOneWay(UP);
  Spawn({});
  Walk({350, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {350, 0, 0}, CLOSE));
  Walk({});
  hero.GetActor().SetPosition(350, -200);
  Play(1);
  EXPECT_TRUE(Near(Feet(), {350, -105, 0}, CLOSE));
  EXPECT_TRUE(hero.DropThrough());
  Play(1);
  EXPECT_TRUE(Near(Feet(), {350, 0, 0}, CLOSE));
  EXPECT_FALSE(hero.DropThrough());
}

TEST_P(Platforms, ItDropsThroughOneRowOfLedgesAtATime) {
  for (const float top : {0.0F, 20.0F}) {
    for (const float left : {-32.0F, -16.0F, 0.0F, 16.0F}) {
      Body(AddBlock(*this, left, top, left + 16, top + 4)).SetOneWay(UP);
    }
  }
  Spawn({1, 0, 0});
  Play(0.1F);
  EXPECT_TRUE(hero.DropThrough());
  Play(0.5F);
  EXPECT_TRUE(Near(Feet(), {1, 20, 0}, CLOSE));
}

TEST_IN_REGIMES(Turntables, RegimesWhere([](const Regime& regime) { return !regime.planar; }));

TEST_P(Turntables, CarryItRoundWithoutSpiralling) {
  const Actor table = Kinematic(Box("table", {0, 5, 0}, {400, 10, 400}));
  Spawn({100, 0, 0});
  Play(0.1F);
  prepare = [&](float now) { table.SetOrientation({Radian(PI * (now - 0.1F)), Vector3::YAXIS}); };
  Play(3, [&] { ASSERT_NEAR(Feet().Length(), 100, 0.1F); });
  EXPECT_TRUE(Near(Feet(), {-100, 0, 0}, 0.2F + (regime.driver == Driver::STAGE ? 0 : 100 * PI * step)));
}

TEST_AT_EVERY_TIMING(Rides);

TEST_P(Rides, ALiftThatIsMovedEachFrameKeepsItsRider) {
  const Actor lift = Kinematic(Box("lift", {0, 5, 0}, {100, 10, 100}));
  const DynamicsCharacter hero = AddCharacter(*this, {});
  hero.Walk({});
  Play(1);
  Drive(lift, {200, 150, 0}, 1);
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
  Play(1.0F / 6);
  EXPECT_TRUE(Near(FeetOf(hero), {200, 150, 0}, CLOSE));
  EXPECT_EQ(log, Log{"start lift hero"});
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Sensors);

TEST_P(Sensors, E12_ASensorReportsEveryKindOfBodyAndWakesNone) {
  world.SetGravity({});
  Ball("static", {-60, 0, 0}, 20, 0);
  Kinematic(Ball("kinematic", {-20, 0, 0}));
  const Actor sleeper = Ball("sleeper", {20, 0, 0});
  ASSERT_TRUE(Settle());
  Ball("awake", {60, 0, 0});
  const Actor zone = Sensor(Box("zone", {}, {200, 50, 50}, 0));
  Ticks(1);
  EXPECT_EQ(log, (Log{"start static zone", "start kinematic zone", "start sleeper zone", "start awake zone"}));
  EXPECT_TRUE(Body(sleeper).IsSleeping());
  zone.SetPosition(0, 500);
  Ticks(1);
  EXPECT_TRUE(Paired(log));
  EXPECT_TRUE(Body(sleeper).IsSleeping());
}

TEST_P(Sensors, E12_ASensorPushesNothingAndIsNotPushed) {
  const Actor zone = Sensor(Box("zone", {0, 50, 0}));
  Body(zone).SetGravityScale(0);
  const Actor ball = Ball("ball", {5, 0, 0});
  Ticks(30);
  EXPECT_EQ(log, (Log{"start zone ball", "end zone ball"}));
  EXPECT_TRUE(Near(ball.GetCurrentPosition(), {5, 125, 0}, 0.01F));
  EXPECT_TRUE(Near(zone.GetCurrentPosition(), {0, 50, 0}));
}

TEST_P(Sensors, E12_AMovingSensorKeepsNothingAwake) {
  world.SetGravity({});
  const Actor zone = Kinematic(Sensor(Box("zone", {}, {200, 50, 50})));
  const Actor ball = Ball("ball", {});
  for (int tick = 0; tick < 60; ++tick) {
    zone.SetPosition(static_cast<float>(tick), 0);
    Ticks(1);
  }
  EXPECT_TRUE(Body(ball).IsSleeping());
  EXPECT_TRUE(Settle(0.1F));
  EXPECT_EQ(log, Log{"start zone ball"});
}

TEST_P(Sensors, E12_ResizingIsSilentAboutWhatStaysInside) {
  world.SetGravity({});
  const Actor zone = Sensor(Box("zone", {}, {100, 100, 100}, 0));
  const Actor inner = Ball("inner", {});
  Ball("outer", {100, 0, 0});
  ASSERT_TRUE(Settle());
  zone.SetSize(300, 300);
  Ticks(2);
  zone.SetSize(50, 50);
  Ticks(2);
  EXPECT_EQ(log, (Log{"start zone inner", "start zone outer", "end zone outer"}));
  EXPECT_TRUE(Body(inner).IsSleeping());
}

TEST_P(Sensors, E12_AFastBodyCannotSkipASensor) {
  for (const DynamicsShape::ShapeType type : {DynamicsShape::SPHERE, DynamicsShape::CUBE}) {
    for (const float distance : {200.0F, 250.0F, 300.0F, 330.0F}) {
      SCOPED_TRACE(::testing::Message() << "shape " << type << " from " << distance << " px");
      const TestScene scene(Planar());
      Sensor(scene.Box("line", {}, {1, 200, 200}, 0));
      const DynamicsBody bullet = Body(scene.Add("bullet", {-distance, 0, 0}, {4, 4, 4}, type, 1));
      bullet.SetLinearVelocity({10000, 0, 0});
      scene.Ticks(6);
      EXPECT_EQ(scene.log, (Log{"start line bullet", "end line bullet"}));
      EXPECT_NEAR(bullet.GetCurrentLinearVelocity().x, 10000, 0.1);
    }
  }
}

TEST_P(Sensors, E12_ASensorMaskLetsItsGroupsThroughAndStopsTheRest) {
  Body(Floor()).SetSensorMask(2);
  const Actor solid = Ball("solid", {0, -11, 0});
  const Actor ghost = Ball("ghost", {100, -20, 0});
  Body(ghost).SetCollisionGroup(2);
  Ticks(45);
  ASSERT_EQ(log, (Log{"start floor solid", "start floor ghost", "end floor ghost"}));
  EXPECT_FALSE(events[0].IsSensor());
  EXPECT_TRUE(events[1].IsSensor());
  EXPECT_NEAR(Y(solid), -10, 0.5);
  EXPECT_NEAR(Y(ghost), -20 + GRAVITY * 0.75 * 0.75 / 2, 0.05);
}

TEST_P(Sensors, E12_ATurningBodyCannotSkipIt) {
  for (const float angle : {0.7F, 1.25F, 2.2F}) {
    const TestScene scene(Planar());
    scene.world.SetGravity({});
    Sensor(scene.Ball("gate", Vector3(std::cos(angle), std::sin(angle), 0) * 180, 6, 0));
    Body(scene.Box("blade", {}, {400, 4, 4})).SetAngularVelocity({0, 0, 30});
    scene.Ticks(6);
    EXPECT_EQ(scene.log, (Log{"start gate blade", "end gate blade"})) << angle;
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

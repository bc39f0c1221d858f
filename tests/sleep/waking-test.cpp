#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

/// Ways to take a support from under what it holds.
const Change LOSSES_OF_SUPPORT[] = {
    {"moved", [](const TestScene&, const Actor& actor) { actor.SetPosition(0, Y(actor) + 30); }},
    {"removed", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
    {"disabled", [](const TestScene&, const Actor& actor) { actor.DisableDynamics(); }},
    {"made dynamic",
     [](const TestScene&, const Actor& actor) {
       Body(actor).SetKinematic(false);
       Body(actor).SetMass(1);
     }},
};

/// The same, for a support that holds by touch alone.
const Change LOSSES_OF_TOUCH[] = {
    {"resized", [](const TestScene&, const Actor& actor) { actor.SetSize(200, 40, 200); }},
    {"scaled", [](const TestScene&, const Actor& actor) { actor.SetScale(0.4F); }},
    {"reshaped", [](const TestScene&, const Actor& actor) { Body(actor).SetShape(DynamicsShape::CUBE, {99, 9, 99}); }},
    {"filtered out", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionMask(0); }},
    {"made a sensor", [](const TestScene&, const Actor& actor) { Sensor(actor); }},
};

void ExpectStackToFall(bool planar, const Change& change) {
  for (const bool kinematic : {false, true}) {
    SCOPED_TRACE(::testing::Message() << change.name << ", kinematic " << kinematic);
    const TestScene scene(planar);
    const Actor floor = scene.Floor();
    Body(floor).SetKinematic(kinematic);
    scene.Box("lower", {0, -10, 0});
    const Actor upper = scene.Box("upper", {0, -30, 0});
    ASSERT_TRUE(scene.Settle());
    change.apply(scene, floor);
    scene.Ticks(12);
    EXPECT_NEAR(Y(upper), -30 + 20, 4);  // 0.2 s of free fall, give or take a tick
  }
}

TEST_IN_BOTH_WORLDS(Waking);

TEST_P(Waking, S2_AWholeStackFallsWhenItsSupportChanges) {
  for (const Change& change : LOSSES_OF_SUPPORT) {
    ExpectStackToFall(Planar(), change);
  }
  for (const Change& change : LOSSES_OF_TOUCH) {
    ExpectStackToFall(Planar(), change);
  }
}

TEST_P(Waking, S2_AHangingBodyFallsWhenItsHookChanges) {
  for (const Change& change : LOSSES_OF_SUPPORT) {
    for (const bool kinematic : {false, true}) {
      SCOPED_TRACE(::testing::Message() << change.name << ", kinematic " << kinematic);
      const TestScene scene(Planar());
      const Actor hook = scene.Box("hook", {}, {20, 20, 20}, 0);
      Body(hook).SetKinematic(kinematic);
      const Actor bob = scene.Ball("bob", {0, 100, 0});
      hook.AddRopeJoint(bob, 100);
      ASSERT_TRUE(scene.Settle());
      change.apply(scene, hook);
      scene.Ticks(12);
      EXPECT_NEAR(Y(bob), 100 + 20, 4);
    }
  }
}

TEST_P(Waking, S2_ASleeperThatIsHitTakesItsShareOfTheMomentum) {
  world.SetGravity({});
  const DynamicsBody sleeper = Body(Ball("sleeper", {}));
  const DynamicsBody bystander = Body(Ball("bystander", {0, 100, 0}));
  ASSERT_TRUE(Settle());
  Body(Ball("hitter", {-52, 0, 0})).SetLinearVelocity({300, 0, 0});
  Ticks(12);
  EXPECT_NEAR(sleeper.GetCurrentLinearVelocity().x, 150, 3);
  EXPECT_TRUE(bystander.IsSleeping());
}

TEST_P(Waking, S2_AMovingKinematicBodyPushesASleeper) {
  world.SetGravity({});
  const Actor sleeper = Ball("sleeper", {50, 0, 0});
  const Actor pusher = Kinematic(Box("pusher", {}));
  ASSERT_TRUE(Settle());
  for (int tick = 1; tick <= 30; ++tick) {
    pusher.SetPosition(static_cast<float>(tick * 2), 0);
    Ticks(1);
  }
  EXPECT_NEAR(X(sleeper), 60 + 20, 2.5);
}

TEST_P(Waking, S2_ASleeperAnswersForcesVelocitiesPosesAndGravity) {
  // A 20 px ball of 1 kg. Each push is worth 60 px/s after one tick.
  struct Push {
    Change change;
    float speed = 0;
  };
  const Push pushes[] = {
      {{"gravity", [](const TestScene& scene, const Actor&) { scene.world.SetGravity({36, 0, 0}); }}, 60},
      {{"force", [](const TestScene&, const Actor& actor) { Body(actor).ApplyForce({36, 0, 0}); }}, 60},
      {{"force at", [](const TestScene&, const Actor& actor) { Body(actor).ApplyForce({36, 0, 0}, {0, 5, 0}); }}, 60},
      {{"impulse", [](const TestScene&, const Actor& actor) { Body(actor).ApplyImpulse({0.6F, 0, 0}); }}, 60},
      {{"velocity", [](const TestScene&, const Actor& actor) { Body(actor).SetLinearVelocity({60, 0, 0}); }}, 60},
      {{"torque", [](const TestScene&, const Actor& actor) { Body(actor).ApplyTorque({0, 0, 1}); }}},
      {{"twist", [](const TestScene&, const Actor& actor) { Body(actor).ApplyAngularImpulse({0, 0, 0.01F}); }}},
      {{"spin", [](const TestScene&, const Actor& actor) { Body(actor).SetAngularVelocity({0, 0, 1}); }}},
      {{"position", [](const TestScene&, const Actor& actor) { actor.SetPosition(5, 5); }}},
      {{"orientation", [](const TestScene&, const Actor& actor) { actor.SetOrientation(Degree(9), Vector3::ZAXIS); }}},
  };
  for (const Push& push : pushes) {
    SCOPED_TRACE(push.change.name);
    const TestScene scene(Planar());
    scene.world.SetGravity({});
    const Actor ball = scene.Ball("ball", {});
    ASSERT_TRUE(scene.Settle());
    ASSERT_TRUE(Body(ball).IsSleeping());
    push.change.apply(scene, ball);
    scene.Ticks(1);
    EXPECT_FALSE(Body(ball).IsSleeping());
    EXPECT_NEAR(Body(ball).GetCurrentLinearVelocity().x, push.speed, 0.01);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

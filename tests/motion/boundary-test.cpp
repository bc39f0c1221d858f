#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

/// A boundary from (-200, -150) to (200, 150).
struct Boundary : BothWorlds {
  Boundary() {
    frame.SetName("frame");
    frame.SetSize(400, 300);
    stage.Add(frame);
    world.SetBoundary(frame);
  }

  /// How far a ball of that radius reaches past the nearest wall; negative while it is clear of them all.
  float Overhang(const Actor& ball, float radius) const {
    const Vector3 offset = PositionOf(ball) - PositionOf(frame);
    const Vector3 half = frame.GetCurrentSize() / 2;
    return std::max(std::abs(offset.x) - half.x, std::abs(offset.y) - half.y) + radius;
  }

  Actor frame = Actor::New();
};
INSTANTIATE_TEST_SUITE_P(, Boundary, ::testing::Bool(), WorldName);

TEST_P(Boundary, ABallRestsOnTheBottomAtAnyDepthAndEventsNameTheActor) {
  const Actor ball = Ball("ball", {0, 0, 50000});
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {0, 140, 50000}, HALF_PIXEL));
  ASSERT_EQ(events.size(), 1U);
  EXPECT_TRUE(events[0].GetActorA() == frame || events[0].GetActorB() == frame);
  EXPECT_EQ(world.GetBoundary(), frame);
}

TEST_P(Boundary, TheRootLayerFollowsTheStageSize) {
  stage.SetSize({800, 600});
  world.SetBoundary(stage.GetRootLayer());
  world.SetGravity({10, 10, 0});
  const Actor ball = Ball("ball", {100, 100, 0});
  Body(ball).SetRotationLocked(true);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {790, 590, 0}, HALF_PIXEL));
  stage.SetSize({1000, 700});
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {990, 690, 0}, HALF_PIXEL));
}

TEST_P(Boundary, M2NothingIsThrownThrough) {
  std::vector<Actor> balls;
  for (int index = 0; index < 12; ++index) {
    const Vector3 direction = Turn(static_cast<float>(index) * 31).Rotate(Vector3::XAXIS);
    balls.push_back(Moving(Elastic(Ball("ball", direction * 50, 4)), direction * 10000));
  }
  for (int tick = 0; tick < 120; ++tick) {
    Ticks(1);
    for (const Actor& ball : balls) {
      ASSERT_LT(Overhang(ball, 2), HALF_PIXEL) << "tick " << tick;
    }
  }
}

TEST_P(Boundary, M2NothingIsPulledThrough) {
  const Actor ball = Ball("ball", {});
  Body(ball).SnapTo({5000, 0, 0}, Spring::FromDuration(0.1F));
  Run(1);
  EXPECT_NEAR(Overhang(ball, 10), 0, HALF_PIXEL);
}

TEST_P(Boundary, M2NothingIsHammeredThrough) {
  const Actor pea = Ball("pea", {0, 148, 0}, 4, 0.001F);
  Moving(Box("anvil", {0, -50, 0}, {100, 100, 100}, 1000), {0, 5000, 0});
  for (int tick = 0; tick < 60; ++tick) {
    Ticks(1);
    ASSERT_LE(Overhang(pea, 0), HALF_PIXEL) << "tick " << tick;
  }
}

TEST_P(Boundary, M2NothingIsSqueezedThrough) {
  const Actor ball = Ball("ball", {150, 140, 0});
  const Actor piston = Kinematic(Box("piston", {}, {100, 1000, 1000}));
  Ticks(1);
  for (int x = 5; x <= 400; x += 5) {  // on through the wall
    piston.SetPosition(static_cast<float>(x), 0);
    Ticks(1);
    ASSERT_LE(Overhang(ball, 0), HALF_PIXEL) << "piston at " << x;
  }
  Run(1);
  EXPECT_LT(Overhang(ball, 10), HALF_PIXEL);
}

TEST_P(Boundary, GrowingDisturbsNothing) {
  const Actor onFloor = Box("on the floor", {0, 140, 0});
  const Actor inCorner = Box("in the corner", {190, 140, 0});
  ASSERT_TRUE(Settle());
  const Vector3 floorPlace = PositionOf(onFloor);
  const Vector3 cornerPlace = PositionOf(inCorner);
  frame.SetSize(900, 300);
  Run(1);
  EXPECT_TRUE(Near(PositionOf(onFloor), floorPlace, 0.05F));
  EXPECT_TRUE(Near(PositionOf(inCorner), cornerPlace, 0.05F));
}

TEST_P(Boundary, ShrinkingBringsSleepersInsideWithoutFlingingThem) {
  world.SetGravity({});
  const std::vector balls{Ball("a", {190, 0, 0}), Ball("b", {-190, -140, 0}), Ball("c", {0, 55, 0})};
  const Actor bystander = Ball("bystander", {});
  ASSERT_TRUE(Settle());
  frame.SetSize(120, 100);
  EXPECT_TRUE(Settle(3));
  for (const Actor& ball : balls) {
    EXPECT_LT(Overhang(ball, 10), HALF_PIXEL) << ball.GetName();
  }
  EXPECT_TRUE(Near(PositionOf(bystander), {}, 0.01F));
}

TEST_P(Boundary, ItFollowsItsActorToANewPlace) {
  const Actor ball = Ball("ball", {});
  ASSERT_TRUE(Settle());
  frame.SetPosition(0, 200);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, 340, HALF_PIXEL);
}

TEST_P(Boundary, EachSideCanBeLeftOpen) {
  world.SetGravity({});
  const std::vector<Vector3> outward{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
  for (int open = 0; open < 4; ++open) {
    world.SetBoundary(frame, {.left = open != 0, .right = open != 1, .top = open != 2, .bottom = open != 3});
    for (int side = 0; side < 4; ++side) {
      const Actor ball = Moving(Ball("ball", {}), outward[side] * 1000);
      Run(0.5F);
      const float wall = side < 2 ? 190 : 140;
      EXPECT_TRUE(Near(PositionOf(ball), outward[side] * (side == open ? 500 : wall), HALF_PIXEL)) << "open " << open;
      ball.Unparent();
    }
  }
}

TEST_P(Boundary, M1ItTakesNothingFromABounceUnlessToldTo) {
  world.SetGravity({});
  const Actor ball = Moving(Elastic(Ball("ball", {}), 0.8F), {500, 0, 0});
  Run(0.5F);
  EXPECT_NEAR(VelocityOf(ball).x, -400, 8);
  world.SetBoundary(frame, {.elasticity = 0.5F});
  Run(1.5F);
  EXPECT_NEAR(VelocityOf(ball).x, 160, 3.2F);
  EXPECT_EQ(world.GetBoundarySettings().elasticity, 0.5F);
}

TEST_P(Boundary, ItsFrictionBrakesASlide) {
  world.SetBoundary(frame, {.friction = 0.4F});
  const Actor box = Moving(Box("box", {-150, 140, 0}, {40, 20, 40}), {300, 0, 0});
  EXPECT_TRUE(Settle());
  const float distance = 300 * 300 / (2 * 0.4F * 0.5F * GRAVITY);
  EXPECT_NEAR(PositionOf(box).x, distance - 150, 0.02F * distance);
}

TEST_P(Boundary, F4ItObeysGroupMaskAndIndex) {
  world.SetBoundary(frame, {.collisionGroup = 4, .collisionMask = 1, .collisionGroupIndex = -7});
  const Actor held = Ball("held", {-150, 0, 0});
  const std::vector passing{Ball("group", {-50, 0, 0}), Ball("mask", {50, 0, 0}), Ball("index", {150, 0, 0})};
  Body(passing[0]).SetCollisionGroup(2);
  Body(passing[1]).SetCollisionMask(~4U);
  Body(passing[2]).SetCollisionGroupIndex(-7);
  Run(1);
  EXPECT_NEAR(PositionOf(held).y, 140, HALF_PIXEL);
  for (const Actor& ball : passing) {
    EXPECT_NEAR(PositionOf(ball).y, GRAVITY / 2, 0.1F) << ball.GetName();
  }
}

TEST_P(Boundary, OneThatHasNeverHadASizeIsReportedOnceWhenABodyMoves) {
  const Actor flat = Actor::New();
  flat.SetSize(400, 0);
  stage.Add(flat);
  for (const Actor& sizeless : {stage.GetRootLayer(), flat}) {
    world.SetBoundary(sizeless);
    Run(0.1F);  // nothing needs it yet
    const Actor ball = Ball("ball", {100, 100, 0});
    EXPECT_REFUSED(stage.Update(TICK), "call SetSize");
    EXPECT_GT(PositionOf(ball).y, 100);  // the frame was finished
    Run(0.1F);
    ball.Unparent();
  }
}

TEST_P(Boundary, ItsSizeMayBeSetAfterItAndItMayStartAtAScaleOfZero) {
  const Actor ball = Ball("ball", {100, 100, 0});
  world.SetBoundary(stage.GetRootLayer());
  stage.SetSize({200, 300});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, 290, HALF_PIXEL);
  frame.SetScale(0);
  world.SetBoundary(frame);
  EXPECT_NO_THROW(Run(0.1F));
}

TEST_P(Boundary, S2RemovingItDropsWhatItHeld) {
  const Actor ball = Ball("ball", {0, 140, 0});
  ASSERT_TRUE(Settle());
  world.SetBoundary(Actor());
  Run(1);
  EXPECT_NEAR(PositionOf(ball).y, 140 + GRAVITY / 2, HALF_PIXEL);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_TRUE(events[1].IsEnded());
}

}  // namespace
}  // namespace DaliDynamics::Testing

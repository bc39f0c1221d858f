#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Fitted);

/// How far from the origin a ray that comes from that direction meets a body.
float ReachAlong(const DynamicsWorld& world, const Vector3& direction) {
  const std::optional<RayHit> hit = world.RayCast(direction.Normalized() * 1000, {});
  return hit ? hit->point.Length() : 0;
}

TEST_P(Fitted, M7EachTypeFillsItsActorThroughResizesAndScales) {
  for (const auto type :
       {DynamicsShape::CUBE, DynamicsShape::CAPSULE, DynamicsShape::CYLINDER, DynamicsShape::ROUNDED_RECTANGLE}) {
    SWEEP("shape " << type);
    const TestScene scene(Planar());
    const Actor actor = scene.Add("actor", {}, {20, 60, 20}, type, 0);
    const auto reach = [&] {
      return Vector3(ReachAlong(scene.world, Vector3::XAXIS), ReachAlong(scene.world, Vector3::YAXIS), 0);
    };
    EXPECT_TRUE(Near(reach(), {10, 30, 0}, HALF_PIXEL));
    actor.SetSize(100, 400);
    EXPECT_TRUE(Near(reach(), {50, 200, 0}, HALF_PIXEL));
    actor.SetScale(0.5F, 2, 0.5F);
    EXPECT_TRUE(Near(reach(), {25, 400, 0}, HALF_PIXEL));
  }
}

TEST_P(Fitted, M7AFixedShapeTakesTheScaleButNotTheSize) {
  const Actor actor = AddShape(*this, DynamicsShape::NewSphere(30), {}, 0);
  actor.SetSize(500, 500);
  EXPECT_NEAR(ReachAlong(world, {1, 1, 0}), 30, HALF_PIXEL);
  actor.SetScale(3);
  EXPECT_NEAR(ReachAlong(world, {1, 1, 0}), 90, HALF_PIXEL);
  EXPECT_FLOAT_EQ(Body(actor).GetShape().GetRadius(), 30);
}

TEST_P(Fitted, M7ScalingOneActorLeavesOthersOfTheSameShapeAlone) {
  const DynamicsShape shared = DynamicsShape::NewCube({20, 20, 20});
  Floor();
  const Actor plain = AddShape(*this, shared, {-100, -50, 0});
  const Actor scaled = AddShape(*this, shared, {100, -50, 0});
  scaled.SetScale(4);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(plain).y, -10, HALF_PIXEL);
  EXPECT_NEAR(PositionOf(scaled).y, -40, HALF_PIXEL);
}

TEST_P(Fitted, M7ANegativeScaleMirrorsAPolygon) {
  const Actor wedge = AddShape(*this, DynamicsShape::NewPolygon({{-10, -50}, {100, 0}, {-10, 50}}, 50), {}, 0);
  wedge.SetScale(-1, 1, 1);
  EXPECT_NEAR(ReachAlong(world, Vector3::XAXIS), 10, HALF_PIXEL);
  EXPECT_EQ(world.QueryPoint({-80, 0, 0}).size(), 1U);
}

TEST_P(Fitted, TheCornerRadiusStaysThroughAResize) {
  const Actor card = Add("card", {}, {60, 60, 60}, DynamicsShape::ROUNDED_RECTANGLE, 0);
  Body(card).SetCornerRadius(20);
  card.SetSize(200, 200);
  EXPECT_NEAR(ReachAlong(world, {1, 1, 0}), 80 * std::sqrt(2.0F) + 20, HALF_PIXEL);
}

TEST_P(Fitted, TheShapeStaysCentredOnTheBoxAtAnyAnchorPoint) {
  Floor();
  const Actor box = Box("box", {100, -200, 0}, {80, 40, 40});
  box.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(box.GetCurrentPosition(), {100, -40, 0}, HALF_PIXEL));
  EXPECT_TRUE(world.QueryPoint({98, -20, 0}).empty());
  EXPECT_EQ(world.QueryPoint({178, -20, 0}).size(), 1U);
}

/// Shrinks a resting body of 40 px to nothing and grows it back, in steps or at once, through `resize(actor, share)`.
void ExpectReturnFromZero(bool planar, int steps, const std::function<void(const Actor&, float)>& resize) {
  for (const auto type :
       {DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::CYLINDER, DynamicsShape::ROUNDED_RECTANGLE}) {
    SWEEP("shape " << type << " in " << steps << " steps");
    const TestScene scene(planar);
    scene.Floor();
    const Actor actor = scene.Add("actor", {0, -20, 0}, {40, 40, 40}, type, 1);
    for (const int target : {0, 1}) {
      for (int step = 1; step <= steps; ++step) {
        resize(actor, static_cast<float>(target == 0 ? steps - step : step) / static_cast<float>(steps));
        scene.Ticks(1);
      }
      EXPECT_TRUE(scene.Settle(3));
      EXPECT_NEAR(PositionOf(actor).y, target == 0 ? -0.25F : -20, target == 0 ? 0.75F : HALF_PIXEL);  // 0 to 1 px high
    }
  }
}

TEST_P(Fitted, M7ABodyFollowsItsSizeToZeroAndBack) {
  for (const int steps : {1, 30}) {
    ExpectReturnFromZero(Planar(), steps,
                         [](const Actor& actor, float share) { actor.SetSize(40 * share, 40 * share); });
  }
}

TEST_P(Fitted, M7ABodyFollowsItsScaleToZeroAndBack) {
  for (const int steps : {1, 30}) {
    ExpectReturnFromZero(Planar(), steps, [](const Actor& actor, float share) { actor.SetScale(share); });
  }
}

TEST_P(Fitted, S2WhatRestsOnAShrinkingBodyComesDown) {
  const Actor plinth = Box("plinth", {}, {100, 100, 100}, 0);
  const Actor ball = Ball("ball", {0, -60, 0});
  ASSERT_TRUE(Settle());
  plinth.SetSize(100, 20, 100);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, -20, HALF_PIXEL);
}

TEST_AT_EVERY_TIMING(Growth);

/// A row of three touching, bouncy bubbles of 40 px, asleep without gravity. The first is the one in the middle.
std::vector<Actor> AddBubbles(const TestScene& scene) {
  scene.world.SetGravity({});
  std::vector<Actor> bubbles;
  for (const float x : {0.0F, -40.0F, 40.0F}) {
    bubbles.push_back(Elastic(scene.Ball("bubble", {x, 0, 0}, 40), 0.85F));
  }
  EXPECT_TRUE(scene.Settle());
  return bubbles;
}

TEST_P(Growth, M7ASuddenGrowthEasesTheNeighboursAside) {
  const std::vector<Actor> bubbles = AddBubbles(*this);
  bubbles[0].SetSize(120, 120);
  Play(2);
  for (const Actor& neighbour : {bubbles[1], bubbles[2]}) {
    const float gap = (PositionOf(neighbour) - PositionOf(bubbles[0])).Length() - 80;
    EXPECT_GT(gap, -HALF_PIXEL);
    EXPECT_LT(gap, 40);  // it does not coast even as far again as it had to move
  }
}

TEST_P(Growth, M7ASteadyGrowthPushesNoFasterThanTheRimMoves) {
  const std::vector<Actor> bubbles = AddBubbles(*this);
  float fastest = 0;
  Play(1, [&](float time) {
    bubbles[0].SetScale(1 + 2 * time);  // the rim moves at 40 px/s
    fastest = std::max(fastest, VelocityOf(bubbles[2]).Length());
  });
  Play(0.5F);
  EXPECT_LT(fastest, 40 * 1.1F);
  EXPECT_GT(PositionOf(bubbles[2]).x - PositionOf(bubbles[0]).x, 80 - HALF_PIXEL);
}

TEST_P(Growth, S1BubblesThatGrowBeyondTheirRoomStillComeToRest) {
  const std::vector<Actor> bubbles = AddBubbles(*this);
  for (const float x : {-110.0F, 110.0F}) {
    Box("wall", {x, 0, 0}, {100, 400, 400}, 0);
  }
  bubbles[0].SetSize(60, 60);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(bubbles[2]).x, 40, 2);  // against its wall, not in it
}

TEST_P(Growth, M7AGrowingBodyLiftsItsLoadWithoutThrowingIt) {
  Floor();
  const Actor base = Elastic(Box("base", {0, -20, 0}, {40, 40, 40}), 0.85F);
  const Actor load = Elastic(Box("load", {0, -50, 0}), 0.85F);
  ASSERT_TRUE(Settle());
  base.SetSize(60, 60);
  float highest = 0;
  Play(2, [&](float) { highest = std::max(highest, -PositionOf(load).y); });
  EXPECT_NEAR(PositionOf(load).y, -70, 2 * HALF_PIXEL);
  EXPECT_LT(highest, 70 + 10);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Parents);

Actor AddGroup(const Actor& parent, const Vector3& position, float degrees = 0, float scale = 1) {
  Actor group = Actor::New();
  group.SetPosition(position);
  group.SetScale(scale);
  parent.Add(Turned(group, degrees));
  return group;
}

TEST_P(Parents, M7ABodyFallsStraightDownUnderAMovedTurnedAndScaledParent) {
  Floor();
  const Actor ball = Ball("ball", {50, 0, 0});
  AddGroup(stage.GetRootLayer(), {300, -400, 0}, 90, 2).Add(ball);
  Run(0.5F);
  EXPECT_TRUE(Near(PositionOf(ball), {300, -300 + GRAVITY / 8, 0}, 0.1F));
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {300, -20, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(ball.GetCurrentPosition(), {190, 0, 0}, HALF_PIXEL));
  EXPECT_NEAR(AngleOf(ball), 0, 0.01F);
}

TEST_P(Parents, M7TransformsAddUpAtAnyDepth) {
  Floor(500);
  Actor parent = stage.GetRootLayer();
  for (int level = 0; level < 36; ++level) {
    parent = AddGroup(parent, {10, 0, 0}, 10);  // round a full circle, back to the origin
  }
  const Actor box = Box("box", {10, 0, 0}, {40, 20, 40});
  AddGroup(AddGroup(parent, {}, 0, 6), {}, 0, 0.5F).Add(box);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(box), {30, 470, 0}, HALF_PIXEL));
}

TEST_P(Parents, M7MovingAParentTakesItsBodiesAlongAndFlingsNothing) {
  const Actor group = AddGroup(stage.GetRootLayer(), {});
  group.Add(Box("shelf", {0, 10, 0}, {200, 20, 200}, 0));
  const Actor box = Box("box", {0, -10, 0});
  group.Add(box);
  ASSERT_TRUE(Settle());
  group.SetPosition(700, -300);
  Ticks(1);
  EXPECT_LT(VelocityOf(box).Length(), GRAVITY * TICK);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(box), {700, -310, 0}, HALF_PIXEL));
  EXPECT_EQ(log, Log{"start shelf box"});
}

TEST_P(Parents, M7TurningAParentTipsItsShelf) {
  const Actor group = AddGroup(stage.GetRootLayer(), {});
  group.Add(WithFriction(Box("shelf", {0, 10, 0}, {2000, 20, 200}, 0), 0));
  const Actor box = Box("box", {0, -10, 0});
  group.Add(box);
  ASSERT_TRUE(Settle());
  Turned(group, 30);
  Run(1);
  EXPECT_NEAR(box.GetCurrentPosition().x, GRAVITY / 4, 0.02F * GRAVITY / 4);
  EXPECT_NEAR(box.GetCurrentPosition().y, -10, HALF_PIXEL);
}

TEST_P(Parents, M7ScalingAParentResizesItsBodies) {
  Floor();
  const Actor ball = Ball("ball", {100, -10, 0});
  const Actor group = AddGroup(stage.GetRootLayer(), {});
  group.Add(ball);
  ASSERT_TRUE(Settle());
  group.SetScale(3);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).x, 300, HALF_PIXEL);
  EXPECT_NEAR(PositionOf(ball).y, -30, HALF_PIXEL);
}

TEST_P(Parents, M7ResizingAParentMovesWhatIsPlacedFromItsFarEdge) {
  const Actor panel = AddGroup(stage.GetRootLayer(), {});
  panel.SetSize(400, 400);
  const Actor shelf = Box("shelf", {}, {200, 20, 200}, 0);
  shelf.SetParentOrigin(ParentOrigin::BOTTOM_CENTER);
  panel.Add(shelf);
  const Actor ball = Ball("ball", {});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, 180, HALF_PIXEL);
  panel.SetSize(400, 600);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, 280, HALF_PIXEL);
}

TEST_P(Parents, M7AKinematicChildRidesOnADynamicParent) {
  const Actor parent = Ball("parent", {});
  const Actor halo = Kinematic(Ball("halo", {100, 0, 0}));
  parent.Add(halo);
  Run(1);
  EXPECT_NEAR(PositionOf(parent).y, GRAVITY / 2, 0.1F);
  const std::vector<Actor> found = world.QueryBox({80, 450, -5}, {120, 520, 5});
  EXPECT_TRUE(found == std::vector{halo});
}

TEST_P(Parents, M7TheSimulationRunsInTheRootActorsSpace) {
  const Actor root = AddGroup(stage.GetRootLayer(), {500, 500, 0}, 90, 3);
  root.SetSize(400, 300);
  world.SetRootActor(root);
  const Actor ball = Ball("ball", {40, 0, 0});
  root.Add(ball);
  root.Add(Floor(200));
  const Actor outsider = Ball("outsider", {40, 50, 0});
  Run(0.5F);
  EXPECT_TRUE(Near(ball.GetCurrentPosition(), {40, GRAVITY / 8, 0}, 0.1F));
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(ball.GetCurrentPosition(), {40, 190, 0}, HALF_PIXEL));
  EXPECT_TRUE(world.QueryPoint({40, 190, 0}) == std::vector{ball});
  EXPECT_FALSE(Body(outsider).IsInWorld());
  EXPECT_EQ(outsider.GetCurrentPosition(), Vector3(40, 50, 0));
}

TEST_P(Parents, M7MovingTheRootActorDisturbsNothing) {
  const Actor root = AddGroup(stage.GetRootLayer(), {});
  world.SetRootActor(root);
  const Actor ball = Ball("ball", {0, -10, 0});
  root.Add(ball);
  root.Add(Floor());
  ASSERT_TRUE(Settle());
  const std::uint64_t hash = world.GetStateHash();
  Turned(root, 90).SetPosition(1000, 0);
  root.SetScale(2);
  Ticks(2);
  EXPECT_TRUE(Body(ball).IsSleeping());
  EXPECT_EQ(world.GetStateHash(), hash);
  EXPECT_TRUE(Near(PositionOf(ball), {1020, 0, 0}, 2 * HALF_PIXEL));
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Drag : BothWorlds {
  Drag() {
    world.SetGravity({});
    drag.SignalStarted().Connect([this](const DragBehavior&) { heard.emplace_back("started"); });
    drag.SignalReleased().Connect([this](const DragBehavior&, const Vector3& velocity) {
      heard.emplace_back("released");
      thrown = velocity;
    });
    drag.SignalSettled().Connect([this](const DragBehavior&) { heard.emplace_back("settled"); });
  }

  Actor item = Box("item", {100, 100, 0}, {40, 40, 40});
  DragBehavior drag = DragBehavior::New(item);
  Finger finger{stage};
  Log heard;
  Vector3 thrown;
};
INSTANTIATE_TEST_SUITE_P(, Drag, ::testing::Bool(), WorldName);

TEST_P(Drag, KeepsTheHeldPointUnderTheFingerAgainstGravityAndWithoutTurning) {
  world.SetGravity({0, 10, 0});
  ASSERT_TRUE(finger.Down({115, 90}));
  EXPECT_TRUE(drag.IsDragging());
  const auto check = [&] { EXPECT_TRUE(Near(PositionOf(item), Vector3(finger.position - Vector2(15, -10)), 0.01F)); };
  finger.Move({900, -400}, 0.2F, check);
  finger.Move({0, 300}, 0.1F, check);
  EXPECT_EQ(AngleOf(item), 0);
  EXPECT_TRUE(Settle(1));
  check();
  finger.Move({50, 50}, 0.1F, check);
}

TEST_P(Drag, TellsADropFromATapAndFromACancel) {
  Box("wall", {200, 100, 0}, {20, 2000, 2000}, 0);
  std::vector<std::optional<Vector2>> drops;
  drag.SignalReleased().Connect(
      [&](const DragBehavior& ended, const Vector3&) { drops.push_back(ended.GetDropPoint()); });
  const auto pullIntoTheWall = [&] {
    ASSERT_TRUE(finger.Down(PositionOf(item).GetVectorXY()));
    finger.Move({400, 100}, 0.2F);
  };

  pullIntoTheWall();
  finger.position = {405, 102};  // the lift has a position of its own
  finger.Up();
  Settle(10);
  ASSERT_TRUE(finger.Down(PositionOf(item).GetVectorXY()));
  finger.Up();
  pullIntoTheWall();
  stage.FeedPointer({.state = PointerEvent::INTERRUPTED, .position = finger.position, .seconds = finger.seconds});
  pullIntoTheWall();
  item.Unparent();
  stage.Update(TICK);
  EXPECT_EQ(drops, (std::vector<std::optional<Vector2>>{Vector2(405, 102), {}, {}, {}}));
}

TEST_P(Drag, DoesNotLagUnderAScaledAndTurnedParentOrRoot) {
  const Actor root = AddPlain(stage, {30, 40}, {0, 0});
  const Actor parent = Turned(AddPlain(stage, {10, 10}, {0, 0}), 30);
  root.SetScale(0.5F);
  parent.SetScale(3);
  root.Add(parent);
  parent.Add(item);
  world.SetRootActor(root);
  const Vector2 start = PositionOf(item).GetVectorXY();
  ASSERT_TRUE(finger.Down(start + Vector2(20, 0)));
  finger.Move(finger.position + Vector2(200, 100), 0.2F,
              [&] { EXPECT_TRUE(Near(PositionOf(item), Vector3(finger.position - Vector2(20, 0)), 0.01F)); });
  finger.Up();
  EXPECT_TRUE(Near(VelocityOf(item), {2000, 1000, 0}, 2));  // the root halves all that is shown
}

TEST_P(Drag, StaysUnderAStillFingerWhileTheRootScrolls) {
  const Actor root = AddPlain(stage, {0, 0}, {0, 0});
  root.Add(item);
  world.SetRootActor(root);
  finger.Down({100, 100});
  ASSERT_TRUE(Settle());
  root.SetPosition(0, -500);
  Ticks(1);
  EXPECT_TRUE(Near(PositionOf(item), {100, 100, 0}, 0.01F));
}

TEST_P(Drag, ThrowsAtTheFingersSpeedAndSettlesWhenItSleeps) {
  Body(item).SetLinearDamping(0.99F);
  finger.Down({100, 100});
  finger.Flick({900, -300});
  EXPECT_TRUE(Near(thrown, {900, -300, 0}, 1));
  EXPECT_EQ(VelocityOf(item), thrown);
  EXPECT_EQ(heard, (Log{"started", "released"}));
  EXPECT_TRUE(Settle());
  EXPECT_EQ(heard, (Log{"started", "released", "settled"}));
}

TEST_P(Drag, ACaughtItemDoesNotCoastAgainWhenLetGo) {
  for (const float held : {0.0F, 0.02F, 0.5F}) {
    finger.Down(PositionOf(item).GetVectorXY());
    finger.Flick({600, 0});
    finger.Rest(0.1F);
    Body(item).SetAngularVelocity({0, 0, 3});
    const Vector3 caught = PositionOf(item);
    ASSERT_TRUE(finger.Down(caught.GetVectorXY()));
    finger.Rest(held);
    finger.Up();
    EXPECT_TRUE(Settle(1)) << held;
    EXPECT_TRUE(Near(PositionOf(item), caught, 0.01F));
  }
}

TEST_P(Drag, KeepsToItsAxis) {
  drag.SetAxis(DragBehavior::VERTICAL);
  finger.Down({100, 100});
  finger.Flick({600, 1200});
  EXPECT_TRUE(Near(PositionOf(item), {100, 300, 0}, 0.01F));
  EXPECT_TRUE(Near(VelocityOf(item), {0, 1200, 0}, 2));
}

TEST_P(Drag, SnapsToThePointNearestToWhereTheThrowWouldEnd) {
  drag.SetSnapPoints({{0, 100, 0}, {300, 100, 0}, {1000, 100, 0}});
  // From 100, the finger goes v / 6 and the throw v / 2.002: it ends at 650, between the last two, for v = 826.
  for (const auto& [speed, end] : {std::pair(0.0F, 0.0F), {120, 300}, {810, 300}, {840, 1000}}) {
    Body(item).ReleaseSnap();
    item.SetPosition(100, 100);
    heard.clear();
    finger.Down({100, 100});
    finger.Flick({speed, 0});
    EXPECT_EQ(drag.GetSnapTarget(), Vector3(end, 100, 0)) << speed;
    const float from = X(item);
    Run(0.1F);
    EXPECT_NEAR(X(item), end + SpringOffset(drag.GetSnapSpring(), from - end, speed, 0.1), 0.5F);
    EXPECT_TRUE(Settle(3));
    EXPECT_EQ(X(item), end);
    EXPECT_EQ(heard, (Log{"started", "released", "settled"}));
  }
}

TEST_P(Drag, CanBeCaughtOnItsWayToASnapPoint) {
  drag.SetSnapPoints({{100, 100, 0}, {900, 100, 0}});
  drag.Throw({2000, 0, 0});
  Run(0.05F);
  const Vector3 caught = PositionOf(item);
  ASSERT_TRUE(finger.Down(caught.GetVectorXY()));
  EXPECT_FALSE(drag.GetSnapTarget());
  EXPECT_TRUE(Settle(1));
  EXPECT_TRUE(Near(PositionOf(item), caught, 0.01F));
  EXPECT_EQ(heard, Log{"started"});
}

TEST_P(Drag, TurnsOnlyWhenAskedAndStraightensAsItSnaps) {
  drag.SetTurning(true);
  drag.SetSnapPoints({{100, 100, 0}});
  drag.SetSnapOrientation(Quaternion());
  finger.Down({100, 82});
  finger.Move({700, 82}, 1);
  EXPECT_NEAR(AngleOf(item), PI / 2, 0.01F);  // the held edge leads
  EXPECT_TRUE(Near(PositionOf(item), {700 - 18, 82, 0}, 0.2F));
  finger.PutDown();
  EXPECT_TRUE(Settle(3));
  EXPECT_EQ(item.GetCurrentOrientation(), Quaternion());
}

TEST_P(Drag, TurnsAWheelOnItsHinge) {
  Box("axle", {100, 100, 0}, {2, 2, 2}, 0).AddHingeJoint(item, {});
  finger.Down({118, 100});
  for (int degrees = 3; degrees <= 90; degrees += 3) {
    finger.Jump(Vector2(100, 100) + Turn(static_cast<float>(degrees)).Rotate({18, 0, 0}).GetVectorXY());
  }
  finger.Rest(0.5F);
  EXPECT_NEAR(AngleOf(item), PI / 2, 0.05F);
  EXPECT_TRUE(Near(PositionOf(item), {100, 100, 0}, 1));
}

TEST_P(Drag, EveryWayOfCancellingReleasesOnceWithoutAThrow) {
  const std::vector<std::function<void()>> ways{
      [&] { finger.Feed(PointerEvent::INTERRUPTED); }, [&] { drag.SetEnabled(false); }, [&] { item.Unparent(); },
      [&] { Body(item).SnapTo(PositionOf(item)); }, [&] { finger.Down({-500, -500}); }};
  for (const auto& cancel : ways) {
    stage.Add(item);
    drag.SetEnabled(true);
    ASSERT_TRUE(finger.Down(PositionOf(item).GetVectorXY()));
    finger.Move(finger.position + Vector2(100, 0), 0.1F);
    heard.clear();
    thrown = Vector3::ONE;
    cancel();
    EXPECT_FALSE(drag.IsDragging());
    const Vector3 left = PositionOf(item);
    finger.Flick({600, 0});
    stage.Add(item);
    EXPECT_TRUE(Settle(1));
    EXPECT_EQ(std::ranges::count(heard, "released"), 1);
    EXPECT_EQ(thrown, Vector3::ZERO);
    EXPECT_TRUE(Near(PositionOf(item), left, 0.01F));
  }
}

TEST_P(Drag, EachFingerHasItsOwnItem) {
  const Actor other = Ball("other", {100, 400, 0});
  DragBehavior::New(other);
  Finger second{stage, 1};
  Finger third{stage, 2};
  finger.Down({100, 100});
  second.Down({100, 400});
  EXPECT_TRUE(third.Down({105, 100}));
  finger.Move({300, 100}, 0.1F);
  third.Flick({0, -900});
  second.Flick({-600, 0});
  EXPECT_TRUE(Near(PositionOf(item), {300, 100, 0}, 0.01F));
  EXPECT_TRUE(Near(VelocityOf(other), {-600, 0, 0}, 1));
  EXPECT_EQ(heard, Log{"started"});
}

TEST_P(Drag, GoesOnWhenItsWorldEndsOrItsBodyIsReplaced) {
  finger.Down({100, 100});
  item.DisableDynamics();
  finger.Move({200, 100}, 0.1F);
  item.EnableDynamics(DynamicsBodyConfig::New());
  finger.Move({300, 100}, 0.1F);
  stage.TerminateDynamics();
  finger.Move({400, 100}, 0.1F);
  EXPECT_NEAR(X(item), 400, 0.01F);
  finger.PutDown();
  stage.InitializeDynamics(WorldConfig(Planar()));
  finger.Rest(0.5F);
  EXPECT_NEAR(Y(item), 100 + GRAVITY * 0.125F, 1);
}

TEST_P(Drag, ReducedMotionSnapsAtOnceAndThrowsNothing) {
  stage.SetReducedMotion(true);
  finger.Down({100, 100});
  finger.Flick({600, 0});
  EXPECT_EQ(VelocityOf(item), Vector3::ZERO);
  drag.SetSnapPoints({{0, 0, 0}, {700, 0, 0}});
  finger.Down({200, 100});
  finger.Flick({600, 0});
  Ticks(1);
  EXPECT_EQ(PositionOf(item), Vector3(700, 0, 0));
  EXPECT_EQ(heard.back(), "settled");
}

TEST_AT_EVERY_TIMING(DragTiming);

TEST_P(DragTiming, MovesAtTheFingersSpeedAndThrowsAtIt) {
  const Actor item = Box("item", {}, {40, 40, 40});
  DragBehavior::New(item);
  Finger finger{stage, 0, 1 / static_cast<float>(timing.frameRate)};
  finger.Down({0, 0});
  finger.Move({300, 0}, 0.5F,
              [&] { EXPECT_NEAR(X(item), finger.position.x, timing.frameRate > 60 ? 1200 * TICK : 0.01F); });
  EXPECT_NEAR(VelocityOf(item).x, 600, timing.frameRate > 60 ? 180 : 1);
  finger.Up();
  EXPECT_NEAR(VelocityOf(item).x, 600, 1);
}

TEST(DragWithoutABody, FollowsAndCoastsAsAFlingDoes) {
  const Stage stage = Stage::New();
  const Actor card = AddPlain(stage, {100, 100});
  const DragBehavior drag = DragBehavior::New(card);
  int moves = 0;
  drag.SignalMoved().Connect([&](const DragBehavior&) { ++moves; });
  Finger finger{stage};
  finger.Down({110, 100});
  finger.Flick({600, 0});
  EXPECT_NEAR(X(card), 200, 0.01F);
  EXPECT_EQ(moves, 10);
  finger.Rest(0.5F);
  EXPECT_NEAR(X(card), 200 + 600 / 2.002F * (1 - std::pow(0.998F, 500.0F)), 0.5F);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_NEAR(X(card), 200 + 600 / 2.002F, 0.5F);
}

TEST(DragWithoutABody, PansTheRootActor) {
  const TestScene scene(true);
  const Actor root = AddPlain(scene.stage, {0, 0}, {1000, 1000});
  scene.world.SetRootActor(root);
  DragBehavior::New(root);
  Finger finger{scene.stage};
  finger.Down({10, 10});
  finger.Move({110, 60}, 0.2F);
  finger.PutDown();
  EXPECT_TRUE(scene.Settle(1));
  EXPECT_TRUE(Near(PositionOf(root), {100, 50, 0}));
}

}  // namespace
}  // namespace DaliDynamics::Testing

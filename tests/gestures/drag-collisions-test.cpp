#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct DragCollisions : BothWorlds {
  DragCollisions() {
    world.SetGravity({});
    DragBehavior::New(held);
    finger.Down({0, 0});
  }

  Actor held = Box("held", {}, {40, 40, 40});
  Finger finger{stage};
};
INSTANTIATE_TEST_SUITE_P(, DragCollisions, ::testing::Bool(), WorldName);

TEST_P(DragCollisions, CannotBeForcedThroughAThinWall) {
  Box("wall", {100.5F, 0, 0}, {1, 4000, 400}, 0);
  for (const float reach : {200.0F, 5000.0F, 1e6F}) {
    finger.Jump({reach, 0});
    finger.Move({reach, 0}, 0.2F, [&] { EXPECT_LT(X(held), 80 + HALF_PIXEL) << reach; });
    EXPECT_NEAR(X(held), 80, HALF_PIXEL);
    finger.Jump({0, 0});
    EXPECT_NEAR(X(held), 0, 0.01F);
  }
  EXPECT_EQ(log.front(), "start held wall");
}

TEST_P(DragCollisions, SlidesAlongTilesWithoutLagHoweverHardItIsPulledIntoThem) {
  for (int tile = 0; tile < 10; ++tile) {
    WithFriction(Box("tile", {static_cast<float>(tile) * 50, 45, 0}, {50, 50, 100}, 0), 1);
  }
  finger.Move({0, 300}, 0.1F);
  finger.Move({400, 300}, 1, [&] { EXPECT_TRUE(Near(PositionOf(held), {finger.position.x, 0, 0}, 1)); });
}

TEST_P(DragCollisions, StaysInACornerOfTheBoundaryAndLetsTheStageRest) {
  world.SetBoundary(AddPlain(stage, {0, 0}, {400, 400}));
  finger.Move({900, 700}, 0.2F);
  EXPECT_TRUE(Settle(1));
  EXPECT_TRUE(Near(PositionOf(held), {180, 180, 0}, HALF_PIXEL));
}

TEST_P(DragCollisions, PushesOthersAtTheFingersSpeedWhateverTheyWeigh) {
  for (const float mass : {0.01F, 1.0F, 100.0F}) {
    SWEEP("mass " << mass);
    const Actor pushed = Box("pushed", {finger.position.x + 60, 0, 0}, {40, 40, 40}, mass);
    finger.Move(finger.position + Vector2(300, 0), 0.5F);
    EXPECT_NEAR(X(held), finger.position.x, 1);
    EXPECT_NEAR(VelocityOf(pushed).x, 600, 600 * 0.4F);
    EXPECT_GE(X(pushed) - X(held), 40 - HALF_PIXEL);
    pushed.Unparent();
  }
  EXPECT_EQ(Body(held).GetMass(), 1);
}

TEST_P(DragCollisions, CannotBeForcedThroughNeighboursAgainstAWall) {
  Box("wall", {300.5F, 0, 0}, {1, 400, 400}, 0);
  std::vector<Actor> row{held};
  for (const float x : {200.0F, 240.0F, 280.0F}) {
    row.push_back(Box("neighbour", {x, 0, 0}, {40, 40, 40}));
    Body(row.back()).SetRotationLocked(true);
  }
  for (const float mass : {1.0F, 1000.0F}) {
    for (const float seconds : {TICK, 1.0F}) {
      SWEEP("mass " << mass << ", seconds " << seconds);
      Body(held).SetMass(mass);
      finger.Move({2000, 0}, seconds, [&] { EXPECT_LT(X(held), 160 + 20); });
      finger.Move({2000, 0}, 0.5F, [&] { EXPECT_LT(X(held), 160 + 20); });
      EXPECT_TRUE(Settle(2));
      for (std::size_t place = 1; place < row.size(); ++place) {
        EXPECT_NEAR(X(row[place]) - X(row[place - 1]), 40, 2);
      }
      EXPECT_NEAR(X(row.back()), 280, 1.1F);
      finger.Move({0, 0}, 0.5F);
    }
  }
}

TEST_P(DragCollisions, PloughsThroughAHeapAndLetsItRestWhilePressedIntoIt) {
  world.SetGravity({0, 10, 0});
  world.SetBoundary(AddPlain(stage, {0, 0}, {600, 600}));
  for (int index = 0; index < 70; ++index) {
    const int row = index / 14;
    const Vector3 place(static_cast<float>(index % 14 * 41 + row % 2 * 9 - 275), static_cast<float>(280 - row * 41), 0);
    Body(Box("brick", place, {36, 36, 36})).SetRotationLocked(!Planar());
  }
  finger.Rest(1);
  finger.Move({0, 200}, 0.5F);
  finger.Move({-150, 200}, 0.5F);
  EXPECT_GT(Y(held), 100);  // it is in the heap
  finger.Move({-900, 900}, 0.5F);
  EXPECT_TRUE(Settle(5));
  EXPECT_EQ(world.QueryBox({-290, -290, -100}, {290, 290, 100}, {}).size(), 71U);
}

TEST_P(DragCollisions, PassesWhatItDoesNotCollideWith) {
  Sensor(Box("sensor", {60, 0, 0}, {10, 400, 400}, 0));
  Body(Box("filtered", {120, 0, 0}, {10, 400, 400}, 0)).SetCollisionMask(0);
  Body(Box("one way", {180, 0, 0}, {10, 400, 400}, 0)).SetOneWay(Vector3::XAXIS);
  finger.Move({300, 0}, 0.5F, [&] { EXPECT_NEAR(X(held), finger.position.x, 0.01F); });
  finger.Move({0, 0}, 0.5F);
  EXPECT_NEAR(X(held), 185 + 20, HALF_PIXEL);
}

TEST_P(DragCollisions, FollowsOnceTheWallIsGone) {
  const Actor wall = Box("wall", {100, 0, 0}, {10, 400, 400}, 0);
  finger.Move({300, 0}, 0.5F);
  ASSERT_TRUE(Settle());
  wall.Unparent();
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(held), 300, 0.01F);
}

TEST_P(DragCollisions, DoesNotStretchARope) {
  held.AddRopeJoint(Vector3::ZERO, 100);
  finger.Move({900, 0}, 0.3F);
  finger.Move({0, 900}, 1, [&] { EXPECT_LT(PositionOf(held).Length(), 102); });
  EXPECT_TRUE(Settle(3));
  EXPECT_TRUE(Near(PositionOf(held), {0, 100, 0}, 2));
}

TEST_P(DragCollisions, CarriesALoad) {
  world.SetGravity({0, 10, 0});
  const Actor load = Box("load", {0, -30, 0}, {20, 20, 20}, 5);
  finger.Move({0, -100}, 1);
  EXPECT_TRUE(Settle(2));
  EXPECT_NEAR(Y(held), -100, HALF_PIXEL);
  EXPECT_NEAR(Y(load), -130, 2 * HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing

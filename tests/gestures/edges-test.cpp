#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Edges : BothWorlds {
  Edges() {
    stage.SetSize({400, 600});
    world.SetGravity({});
    world.SetBoundary(stage.GetRootLayer());
    drag.SetSnapEdges(stage.GetRootLayer(), {.margin = 8});
  }

  Actor head = Ball("head", {150, 300, 0}, 60);
  DragBehavior drag = DragBehavior::New(head);
};
INSTANTIATE_TEST_SUITE_P(, Edges, ::testing::Bool(), WorldName);

TEST_P(Edges, DocksWhereTheThrowWouldEnd) {
  const auto throwTo = [&](const Vector3& way) {
    drag.Throw(way * drag.GetDeceleration());
    EXPECT_TRUE(Settle(3));
    return PositionOf(head);
  };
  EXPECT_EQ(throwTo({}), Vector3(38, 300, 0));
  EXPECT_TRUE(Near(throwTo({150, 100, 0}), {38, 400, 0}));
  EXPECT_TRUE(Near(throwTo({170, -200, 0}), {362, 200, 0}));
  EXPECT_EQ(throwTo({3000, 3000, 0}), Vector3(362, 562, 0));
  drag.SetSnapEdges(stage.GetRootLayer(), {.top = true});
  EXPECT_TRUE(Near(throwTo({-162, -500, 0}), {200, 30, 0}));
}

TEST_P(Edges, ResizingTheWindowKeepsADockedItemAtItsEdgeAndAtRest) {
  drag.Throw({400, 0, 0});
  ASSERT_TRUE(Settle());
  for (const Vector2& size : {Vector2(900, 600), Vector2(200, 600), Vector2(0, 0), Vector2(300, 200)}) {
    const Vector3 before = PositionOf(head);
    stage.SetSize(size);
    Ticks(1);
    const Vector3 expected = size.x == 0 ? before : Vector3(size.x - 38, std::min(300.0F, size.y - 38), 0);
    EXPECT_EQ(PositionOf(head), expected);
    EXPECT_EQ(VelocityOf(head), Vector3::ZERO);
    EXPECT_TRUE(Settle(1));
    EXPECT_EQ(PositionOf(head), expected);
  }
}

TEST_P(Edges, ResizingTheWindowLeavesLooseItemsStillAndInside) {
  const Actor near = Ball("near", {50, 50, 0});
  const Actor far = Ball("far", {380, 50, 0});
  ASSERT_TRUE(Settle());
  stage.SetSize({250, 600});
  Run(0.2F);
  EXPECT_TRUE(Body(near).IsSleeping());
  EXPECT_NEAR(X(far), 240, HALF_PIXEL);
  EXPECT_LT(VelocityOf(far).Length(), 1);
}

TEST_P(Edges, StaysAtItsEdgeWhenItsOwnSizeChanges) {
  head.SetScale(1.2F);
  drag.Throw({400, 0, 0});
  head.SetScale(1);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(X(head), 362);
  head.SetSize(100, 100);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(X(head), 342);
}

TEST_P(Edges, TwoThatDockAtOnePlaceBothComeToRestApart) {
  for (const float offset : {0.0F, 10.0F, 50.0F}) {
    const Actor second = Ball("second", {300, 300 + offset, 0}, 60);
    const DragBehavior other = DragBehavior::New(second);
    other.SetSnapEdges(stage.GetRootLayer(), {.right = false, .margin = 8});
    int settled = 0;
    other.SignalSettled().Connect([&](const DragBehavior&) { ++settled; });
    drag.Throw({});
    ASSERT_TRUE(Settle());
    other.Throw({});
    EXPECT_TRUE(Settle(5)) << offset;
    EXPECT_EQ(settled, 1);
    EXPECT_GT((PositionOf(second) - PositionOf(head)).Length(), 60 - 2 * HALF_PIXEL);
    second.Unparent();
    ASSERT_TRUE(Settle());
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

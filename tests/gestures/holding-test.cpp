#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Holding : ::testing::Test {
  Holding() {
    card.SignalLongPressed().Connect([this](const Actor&, const Vector2&) { heard.emplace_back("long"); });
    card.SignalTapped().Connect([this](const Actor&, const Vector2&) { heard.emplace_back("tap"); });
  }
  Stage stage = Stage::New();
  Actor card = AddPlain(stage, {100, 100});
  Finger finger{stage};
  Log heard;
};

TEST_F(Holding, ATapThatWobblesThrowsNothing) {
  DragBehavior::New(card);
  for (int step = 0; step <= 4; ++step) {
    const PointerEvent::State state = step == 0  ? PointerEvent::DOWN
                                      : step < 4 ? PointerEvent::MOTION
                                                 : PointerEvent::UP;
    stage.FeedPointer({0, state, {100 + 2 * static_cast<float>(std::min(step, 3)), 100}, 0.008 * step});
  }
  finger.Rest(5);
  EXPECT_EQ(heard, Log{"tap"});
  EXPECT_LE(card.GetCurrentPosition().x, 106.01F);
}

TEST_F(Holding, ALongPressComesAfterHalfASecondWithoutEventsAndIsNoTap) {
  finger.Down({100, 100});
  finger.Rest(29 * TICK);
  EXPECT_EQ(heard, Log{});
  EXPECT_FALSE(stage.IsIdle());
  finger.Rest(TICK);
  EXPECT_EQ(heard, Log{"long"});
  EXPECT_TRUE(GoesIdle(stage));
  finger.Up();
  EXPECT_EQ(heard, Log{"long"});
}

TEST_F(Holding, AFingerThatStraysOrLiftsGivesNoLongPress) {
  finger.Down({100, 100});
  finger.Jump({111, 100});
  finger.Jump({100, 100});
  finger.Rest(1);
  finger.Up();
  finger.Down({100, 100});
  finger.PutDown();
  finger.Rest(1);
  EXPECT_EQ(heard, Log{"tap"});
}

TEST_F(Holding, WithAHoldDelayAQuickFingerScrollsAndOneThatRestsDrags) {
  const Actor viewport = AddPlain(stage, {200, 200}, {400, 400});
  const Actor content = AddPlain(stage, {0, 0}, {400, 2000});
  content.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  viewport.Add(content);
  content.Add(card);
  const Scroller list = Scroller::New(viewport, content);
  DragBehavior::New(card).SetHoldDelay(0.3F);
  finger.Down({100, 100});
  finger.Move({100, 50}, 0.5F);
  finger.PutDown();
  EXPECT_NEAR(list.GetCurrentPosition(), 50, 1e-3F);
  finger.Down({100, 50});
  finger.Rest(0.3F);
  finger.Move({100, 250}, 0.5F);
  finger.PutDown();
  ASSERT_TRUE(GoesIdle(stage));
  EXPECT_NEAR(list.GetCurrentPosition(), 50, 1e-3F);
  EXPECT_TRUE(Near(card.GetCurrentPosition(), {100, 300, 0}));
}

TEST_F(Holding, BoundsAreARubberBandOrAHardStop) {
  const DragBehavior drag = DragBehavior::New(card);
  for (const float stretch : {100.0F, 0.0F}) {
    drag.SetBounds({0, 0}, {200, 200}, stretch);
    finger.Down(PositionOf(card).GetVectorXY());
    finger.Move({500, 100}, 0.5F);
    EXPECT_NEAR(X(card), 200 + stretch * 0.55F * 300 / (stretch + 0.55F * 300), 0.01F);
    finger.PutDown();
    ASSERT_TRUE(GoesIdle(stage));
    EXPECT_EQ(PositionOf(card), Vector3(200, 100, 0));
    drag.Throw({-5000, 0, 0});
    while (stage.Update(TICK)) {
      ASSERT_GE(X(card), -stretch);
    }
    EXPECT_EQ(PositionOf(card), Vector3(0, 100, 0));
  }
}

TEST_F(Holding, AClippedChildTakesPressesOnlyInsideItsParent) {
  const Actor window = AddPlain(stage, {50, 100}, {100, 200});
  window.Add(card);
  window.SetClipsChildren(true);
  EXPECT_FALSE(finger.Down({110, 100}));
  finger.Up();
  EXPECT_TRUE(finger.Down({90, 100}));
  finger.Up();
  window.SetClipsChildren(false);
  EXPECT_TRUE(finger.Down({110, 100}));
}

}  // namespace
}  // namespace DaliDynamics::Testing

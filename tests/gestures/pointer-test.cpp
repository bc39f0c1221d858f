#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Pointer : BothWorlds {
  Pointer() { world.SetGravity({}); }

  Actor Tappable(Actor actor, const std::string& name) {
    actor.SignalTapped().Connect([this, name](const Actor&, const Vector2&) { tapped = name; });
    return actor;
  }
  std::string Tap(const Vector2& point) {
    tapped.clear();
    const bool consumed = finger.Down(point);
    EXPECT_EQ(finger.Up(), consumed);
    EXPECT_EQ(consumed, !tapped.empty());
    return tapped;
  }

  Finger finger{stage};
  std::string tapped;
};
INSTANTIATE_TEST_SUITE_P(, Pointer, ::testing::Bool(), WorldName);

TEST_P(Pointer, HitsABodyByItsShapeAndAnyOtherActorByItsRectangle) {
  Body(Tappable(Ball("", {0, 0, -30}, 100), "ball")).SetCollisionGroup(0);
  EXPECT_EQ(Tap({35, 35}), "ball");
  EXPECT_EQ(Tap({36, 36}), "");

  const auto corner = DynamicsShape::NewPolygon({{0, 0}, {60, 0}, {60, 20}, {20, 20}, {20, 60}, {0, 60}}, 10);
  Tappable(AddShape(*this, corner, {200, 0, 0}), "corner").SetScale(2);
  EXPECT_EQ(Tap({310, 30}), "corner");
  EXPECT_EQ(Tap({250, 50}), "");

  Tappable(Turned(AddPlain(stage, {0, 300}, {200, 20}), 45), "bar");
  EXPECT_EQ(Tap({70, 370}), "bar");
  EXPECT_EQ(Tap({70, 300}), "");
}

TEST_P(Pointer, TheFrontmostVisibleActorThatListensWins) {
  const Actor low = Tappable(AddPlain(stage, {0, 0}), "low");
  const Actor high = Tappable(AddPlain(stage, {0, 0}), "high");
  AddPlain(stage, {0, 0});
  EXPECT_EQ(Tap({0, 0}), "high");
  low.RaiseToTop();
  EXPECT_EQ(Tap({0, 0}), "low");
  high.SetPosition(0, 0, 5);
  EXPECT_EQ(Tap({0, 0}), "high");
  high.SetVisible(false);
  EXPECT_EQ(Tap({0, 0}), "low");
  low.SetScale(0);
  EXPECT_EQ(Tap({0, 0}), "");
}

TEST_P(Pointer, ATapIsShortAndStillAndWorksOnWhatCanBeDragged) {
  DragBehavior::New(Tappable(Ball("", {}, 100), "ball"));
  for (const auto& [way, seconds, isTap] : {std::tuple(9.0F, 0.4F, true), {11, 0.1F, false}, {0, 0.6F, false}}) {
    tapped.clear();
    finger.Down({0, 0});
    finger.Move({way, 0}, seconds / 2);
    finger.Move({0, 0}, seconds / 2);
    finger.Up();
    EXPECT_EQ(!tapped.empty(), isTap) << way << ' ' << seconds;
  }
}

TEST_P(Pointer, ATouchStaysWithItsActorAndAlwaysEndsAndWakesNothing) {
  const Actor pad = AddPlain(stage, {0, 0});
  std::vector<PointerEvent::State> states;
  pad.SignalTouched().Connect([&](const Actor&, const PointerEvent& event) { states.push_back(event.state); });
  ASSERT_TRUE(Settle());
  EXPECT_FALSE(finger.Feed(PointerEvent::MOTION));
  finger.Down({0, 0});
  EXPECT_TRUE(stage.IsIdle());
  finger.Jump({500, 0});
  finger.Down({0, 0});
  pad.Unparent();
  finger.Jump({5, 0});
  finger.Up();
  using enum PointerEvent::State;
  EXPECT_EQ(states, (std::vector{DOWN, MOTION, INTERRUPTED, DOWN, INTERRUPTED}));
}

TEST_P(Pointer, AnAncestorHearsWhatItsChildDoesNotListenTo) {
  const Actor panel = Tappable(AddPlain(stage, {0, 0}, {0, 0}), "panel");
  const Actor knob = AddPlain(stage, {100, 0});
  panel.Add(knob);
  DragBehavior::New(knob);
  EXPECT_EQ(Tap({100, 0}), "panel");
}

TEST_P(Pointer, ASlotMayFeedRemoveOrThrowButNotUpdate) {
  const Actor ball = Ball("ball", {});
  const DragBehavior drag = DragBehavior::New(ball);
  Log heard;
  ball.SignalTouched().Connect([&](const Actor& actor, const PointerEvent& event) {
    heard.push_back(std::to_string(event.state));
    if (event.state == PointerEvent::DOWN) {
      EXPECT_THROW(stage.Update(TICK), DaliException);
      finger.Up();
      actor.Unparent();
      throw std::logic_error("from the slot");
    }
  });
  drag.SignalStarted().Connect([&](const DragBehavior&) { heard.emplace_back("started"); });
  drag.SignalReleased().Connect([&](const DragBehavior&, const Vector3&) { heard.emplace_back("released"); });
  EXPECT_THROW(finger.Down({0, 0}), std::logic_error);
  EXPECT_EQ(heard, (Log{"0", "started", "2", "released"}));
  EXPECT_TRUE(Settle(0.1F));
}

}  // namespace
}  // namespace DaliDynamics::Testing

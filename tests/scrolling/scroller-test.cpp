#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Scrolling : ::testing::Test {
  Scrolling() {
    content.SetAnchorPoint(AnchorPoint::TOP_LEFT);
    viewport.Add(content);
    scroller = Scroller::New(viewport, content);
    scroller.SignalSettled().Connect([this](const Scroller&) { ++settles; });
  }
  float Position() const { return scroller.GetCurrentPosition(); }
  float RestAfter(float from, float velocity) const {
    scroller.SetPosition(from);
    scroller.Fling(velocity);
    const float foretold = scroller.GetTargetPosition();
    EXPECT_TRUE(GoesIdle(stage));
    EXPECT_EQ(Position(), foretold);
    return Position();
  }

  Stage stage = Stage::New();
  Actor viewport = AddPlain(stage, {200, 480}, {400, 960});
  Actor content = AddPlain(stage, {0, 0}, {400, 5960});
  Scroller scroller;
  Finger finger{stage};
  int settles = 0;
};

TEST_F(Scrolling, MovesItsContentWithTheFingerAtOnce) {
  EXPECT_EQ(scroller.GetRange(), (ScrollRange{0, 5000}));
  std::vector<float> heard;
  scroller.SignalScrolled().Connect([&](const Scroller&, float position) { heard.push_back(position); });
  viewport.SetScale(0.5F);
  ASSERT_TRUE(finger.Down({200, 500}));
  finger.position = {230, 400};
  finger.Feed(PointerEvent::MOTION);
  EXPECT_EQ(content.GetCurrentPosition(), Vector3(0, -200, 0));
  EXPECT_EQ(heard, std::vector{200.0F});
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_TRUE(scroller.IsScrolling());
}

TEST_F(Scrolling, AFlingSlowsAsOnThePlatforms) {
  for (const auto& [rate, factor] : {std::pair(Deceleration::NORMAL, 0.998F),
                                     {Deceleration::FAST, 0.99F},
                                     {Deceleration::MEDIUM, std::exp(-0.0042F)}}) {
    scroller.SetPosition(0);
    scroller.SetDeceleration(rate);
    finger.Down({200, 900});
    finger.Flick({0, -3000});
    finger.Rest(0.25F);
    const float left = std::pow(factor, 250.0F);
    EXPECT_NEAR(scroller.GetCurrentVelocity(), 3000 * left, 1);
    EXPECT_NEAR(Position(), 500 + 3000 / rate * (1 - left), 0.5F);
    EXPECT_TRUE(GoesIdle(stage));
    EXPECT_NEAR(Position(), 500 + 3000 / rate, 0.5F);
  }
  EXPECT_EQ(settles, 3);
}

TEST_F(Scrolling, TheRubberBandGivesWhatIosGivesAndSpringsBackExactly) {
  scroller.DragBy(-100);
  EXPECT_NEAR(Position(), -52.02F, 0.005F);
  scroller.DragBy(-300);
  EXPECT_NEAR(Position(), -178.98F, 0.005F);
  scroller.DragBy(5800);
  EXPECT_NEAR(Position(), 5178.98F, 0.005F);
  scroller.Fling(0);
  finger.Rest(0.2F);
  EXPECT_NEAR(Position(), 5000 + SpringOffset(scroller.GetSpring(), 178.98, 0, 0.2), 0.05F);
  EXPECT_LT(TimeToIdle(stage), 1);
  EXPECT_EQ(content.GetCurrentPosition().y, -5000);
}

TEST_F(Scrolling, CatchingItOnTheBandDoesNotMakeItJump) {
  scroller.DragBy(-400);
  scroller.Fling(0);
  stage.Update(0.04F);
  const float shown = Position();
  finger.Down({200, 500});
  finger.Jump({200, 500.01F});
  EXPECT_NEAR(Position(), shown, 0.01F);
}

TEST_F(Scrolling, ACaughtListDoesNotCoastAgain) {
  scroller.Fling(3000);
  finger.Rest(0.2F);
  const float caught = Position();
  finger.Down({200, 500});
  finger.Up();
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_EQ(Position(), caught);
  EXPECT_EQ(settles, 1);
}

TEST_F(Scrolling, AFlingBouncesAtTheEndTheSameAtAnyTickRate) {
  const float arrival = 2000 - Deceleration::NORMAL * 300;
  const float met = std::log(2000 / arrival) / Deceleration::NORMAL;
  for (const float rate : {10.0F, 60.0F, 1000.0F}) {
    const DynamicsWorldConfig config = DynamicsWorldConfig::New();
    config.SetTickRate(rate);
    stage.TerminateDynamics();
    stage.InitializeDynamics(config);
    scroller.SetPosition(4700);
    scroller.Fling(2000);
    for (int tenth = 0; tenth < 3; ++tenth) {
      stage.Update(0.1F);
    }
    EXPECT_NEAR(Position(), 5000 + SpringOffset(scroller.GetSpring(), 0, arrival, 0.3 - met), 0.05F) << rate;
  }
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(Position(), 5000);
}

TEST_F(Scrolling, AFlingFromTheBandCanGoOnIntoTheRange) {
  scroller.DragBy(-100);
  scroller.Fling(2002);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_NEAR(Position(), 1000 - 52.02F, 0.01F);
}

TEST_F(Scrolling, WithoutABandTheEndsAreHardStops) {
  scroller.SetStretchLimit(0);
  scroller.DragBy(-500);
  scroller.DragBy(30);
  EXPECT_EQ(Position(), 30);
  scroller.Fling(-8000);
  while (stage.Update(TICK)) {
    ASSERT_GE(Position(), 0);
  }
  EXPECT_EQ(Position(), 0);
}

TEST_F(Scrolling, PagesOnAboveTheThresholdAndOtherwiseToTheNearer) {
  scroller.SetPageSize(960);
  EXPECT_EQ(RestAfter(1000, 120), 960);
  EXPECT_EQ(RestAfter(1000, 130), 1920);
  EXPECT_EQ(RestAfter(1000, 8000), 1920);
  EXPECT_EQ(RestAfter(1900, -130), 960);
  EXPECT_EQ(RestAfter(1500, -120), 1920);
  EXPECT_EQ(RestAfter(960, 500), 1920);
  EXPECT_EQ(RestAfter(960, -500), 0);
  EXPECT_EQ(RestAfter(4850, 500), 5000);
  EXPECT_EQ(RestAfter(0, -500), 0);
  scroller.SetPageSize(0);
  scroller.SetAnchors({700, 0, 250});
  EXPECT_EQ(RestAfter(260, 200), 700);
  EXPECT_EQ(RestAfter(900, 200), 700);
}

TEST_F(Scrolling, ScrollToKeepsTheVelocity) {
  scroller.Fling(1000);
  scroller.ScrollTo(400);
  finger.Rest(0.1F);
  EXPECT_NEAR(Position(), 400 + SpringOffset(scroller.GetSpring(), -400, 1000, 0.1), 0.1F);
}

TEST_F(Scrolling, ResizingKeepsItInRangeWithoutSettingItMoving) {
  scroller.SetPosition(4900);
  ASSERT_TRUE(GoesIdle(stage));
  viewport.SetSize(400, 1260);
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_EQ(content.GetCurrentPosition().y, -4700);
  scroller.Fling(-1000);
  content.SetSize(400, 100);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(Position(), 0);
}

TEST_F(Scrolling, ReducedMotionArrivesAtOnce) {
  stage.SetReducedMotion(true);
  scroller.Fling(2002);
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_NEAR(Position(), 1000, 0.01F);
  EXPECT_EQ(settles, 1);
}

TEST_F(Scrolling, RowsCanBeTappedSwipedOrScrolled) {
  const Actor row = AddPlain(stage, {200, 500}, {400, 1400});
  content.Add(row);
  int taps = 0;
  row.SignalTapped().Connect([&](const Actor&, const Vector2&) { ++taps; });
  DragBehavior::New(row).SetAxis(DragBehavior::HORIZONTAL);
  EXPECT_FALSE(finger.Down({200, 1000}));  // the row is there, but not the viewport
  finger.Down({200, 500});
  finger.Up();
  EXPECT_EQ(taps, 1);

  finger.Down({200, 500});
  finger.Move({300, 470}, 0.2F);
  finger.PutDown();
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_TRUE(Near(PositionOf(row), {300, 500, 0}));

  finger.Down({200, 500});
  finger.Flick({120, -600});
  EXPECT_TRUE(Near(PositionOf(row), {300, 400, 0}));
  finger.Down({200, 500});
  finger.Up();
  EXPECT_EQ(taps, 1);  // that touch only stopped the list
}

TEST_F(Scrolling, DisablingOrRemovingItLetsGoOfTheFinger) {
  finger.Down({200, 100});
  finger.Move({200, 300}, 0.1F);
  scroller.SetEnabled(false);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(Position(), 0);
  EXPECT_FALSE(finger.Down({200, 100}));
  scroller.SetEnabled(true);
  finger.Down({200, 100});
  finger.Move({200, 300}, 0.1F);
  viewport.Unparent();
  finger.Flick({0, -900});
  stage.Add(viewport);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(Position(), 0);
}

TEST(LoneScroller, IsANumberThatMovesAndThenLetsGo) {
  const Stage stage = Stage::New();
  Scroller scroller = Scroller::New(stage);
  float heard = 0;
  scroller.SignalScrolled().Connect([&](const Scroller&, float position) { heard = position; });
  scroller.SetRange(ScrollRange{-1e6F, 1e6F});
  scroller.SetPosition(900000);
  scroller.Fling(-200.2F);
  const WeakHandle weak(std::exchange(scroller, {}));
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(heard, 899900);
  EXPECT_FALSE(weak.GetHandle());
}

}  // namespace
}  // namespace DaliDynamics::Testing

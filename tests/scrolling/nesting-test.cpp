#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

Actor AddFromCorner(const Stage& stage, const Actor& parent, const Vector2& corner, const Vector2& size) {
  Actor actor = AddPlain(stage, corner, size);
  actor.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  parent.Add(actor);
  return actor;
}

// A sheet whose top goes from 600 to 200, with a list in it that scrolls by 3,000 px.
struct Nesting : ::testing::Test {
  Nesting() {
    sheet.SetRange(ScrollRange{0, 400});
    list.SetOuter(sheet, Scroller::SHEET);
  }
  void ExpectAt(float outer, float inner, float tolerance = 0.01F) const {
    EXPECT_NEAR(sheet.GetCurrentPosition(), outer, tolerance);
    EXPECT_NEAR(list.GetCurrentPosition(), inner, tolerance);
  }
  bool Wheel(WheelEvent::State state, float distance) {
    return stage.FeedWheel({state, {200, 700}, {0, distance}, finger.seconds});
  }

  Stage stage = Stage::New();
  Actor backdrop = AddPlain(stage, {200, 400}, {400, 800});
  Actor screen = AddPlain(stage, {200, 400}, {400, 800});
  Actor panel = AddFromCorner(stage, screen, {0, 600}, {400, 600});
  Actor window = AddFromCorner(stage, panel, {0, 0}, {400, 600});
  Actor rows = AddFromCorner(stage, window, {0, 0}, {400, 3600});
  Scroller sheet = Scroller::New(screen, panel);
  Scroller list = Scroller::New(window, rows);
  Finger finger{stage};
};

TEST_F(Nesting, OneDragRaisesTheSheetThenScrollsTheListAndComesBackTheSameWay) {
  finger.Down({200, 700});
  finger.Move({200, 400}, 0.5F);
  ExpectAt(300, 0);
  finger.Move({200, 100}, 0.5F);
  ExpectAt(400, 200);
  finger.Move({200, 250}, 0.5F);
  ExpectAt(400, 50);
  finger.Move({200, 600}, 0.5F);
  ExpectAt(100, 0);
  finger.PutDown();
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_FALSE(sheet.IsScrolling());
}

TEST_F(Nesting, InnerFirstLeavesTheOuterOnlyWhatIsOver) {
  list.SetOuter(sheet);
  list.SetPosition(2900);
  finger.Down({200, 700});
  finger.Move({200, 450}, 0.5F);
  ExpectAt(150, 3000);
}

TEST_F(Nesting, AFlingGoesAsFarInTwoScrollersAsInOne) {
  const float way = 2000 / list.GetDeceleration();
  list.Fling(2000);
  ASSERT_TRUE(GoesIdle(stage));
  ExpectAt(400, way - 400, 0.5F);
  list.SetOuter(sheet);  // a fling shuts no sheet, but passes on to a plain scroller
  list.Fling(-1600);
  ASSERT_TRUE(GoesIdle(stage));
  ExpectAt(0.2F * way, 0, 0.5F);
}

TEST_F(Nesting, AProjectedFlingSkipsADetentAndTheDefaultDoesNot) {
  sheet.SetAnchors({0, 200, 400});
  for (const auto& [mode, end] : {std::pair(Scroller::NEXT, 200.0F), std::pair(Scroller::PROJECTED, 400.0F)}) {
    sheet.SetAnchorMode(mode);
    sheet.SetPosition(10);
    sheet.Fling(340 * sheet.GetDeceleration());
    ASSERT_TRUE(GoesIdle(stage));
    EXPECT_EQ(sheet.GetCurrentPosition(), end);
  }
}

TEST_F(Nesting, PressesBesideTheContentCanBeLeftToTheBackdrop) {
  int taps = 0;
  backdrop.SignalTapped().Connect([&](const Actor&, const Vector2&) { ++taps; });
  for (const Scroller::TouchArea area : {Scroller::VIEWPORT, Scroller::CONTENT}) {
    sheet.SetTouchArea(area);
    finger.Down({200, 100});
    finger.PutDown();
    EXPECT_EQ(taps, area == Scroller::CONTENT ? 1 : 0);
  }
}

TEST_F(Nesting, ASnapPointInTheParentScrollsWithTheList) {
  const Actor row = AddPlain(stage, {200, 250}, {400, 50});
  rows.Add(row);
  const DragBehavior swipe = DragBehavior::New(row);
  swipe.SetAxis(DragBehavior::HORIZONTAL);
  swipe.SetSpace(DragBehavior::PARENT);
  swipe.SetSnapPoints({{200, 250, 0}});
  list.SetPosition(100);
  finger.Down({200, 750});
  finger.Move({300, 750}, 0.2F);
  finger.PutDown();
  EXPECT_EQ(swipe.GetSnapTarget(), Vector3(200, 250, 0));
  list.ScrollTo(300);
  while (stage.Update(TICK)) {
    ASSERT_NEAR(row.GetCurrentPosition().y, 250, 1e-3F);
  }
  EXPECT_EQ(row.GetCurrentPosition(), Vector3(200, 250, 0));
}

TEST_F(Nesting, APagerStaysOnItsPageWhenThePagesGrow) {
  list.SetOuter({});
  list.SetPageSize(400);
  list.SetPosition(800);
  stage.Update(TICK);
  list.SetPageSize(600);
  ASSERT_TRUE(GoesIdle(stage));
  ExpectAt(0, 1200);
}

TEST_F(Nesting, ASecondFingerTakesOverWithoutAJump) {
  Finger second{stage, 1};
  finger.Down({100, 700});
  finger.Move({100, 600}, 0.2F);
  second.Down({300, 750});
  finger.Up();
  ExpectAt(100, 0);
  second.Move({300, 700}, 0.2F);
  ExpectAt(150, 0);
}

TEST_F(Nesting, WheelStepsAddUpAndPassOn) {
  for (int step = 0; step < 5; ++step) {
    EXPECT_TRUE(Wheel(WheelEvent::STEP, 120));
    stage.Update(TICK);
  }
  ASSERT_TRUE(GoesIdle(stage));
  ExpectAt(400, 200);
  EXPECT_FALSE(stage.FeedWheel({WheelEvent::STEP, {900, 0}, {0, 120}}));
}

TEST_F(Nesting, ATouchpadDragsAndItsEndFlings) {
  for (const bool lifts : {false, true}) {
    sheet.SetPosition(0);
    for (int sample = 0; sample < 10; ++sample) {
      Wheel(WheelEvent::MOTION, 300 * TICK);
      finger.Rest(sample < 9 ? TICK : 0);
    }
    ExpectAt(50, 0);
    EXPECT_TRUE(!lifts || Wheel(WheelEvent::END, 0));
    ASSERT_TRUE(GoesIdle(stage));
    ExpectAt(50 + (lifts ? 300 / sheet.GetDeceleration() : 0), 0, 2);
  }
}

TEST_F(Nesting, OutersThatMakeNoSenseAreRefused) {
  EXPECT_REFUSED(sheet.SetOuter(list), "Scroller::SetOuter");
  EXPECT_REFUSED(sheet.SetOuter(sheet), "Scroller::SetOuter");
  const Scroller across = Scroller::New(backdrop, AddFromCorner(stage, backdrop, {}, {}), Scroller::HORIZONTAL);
  EXPECT_EQ(across.GetAxis(), Scroller::HORIZONTAL);
  EXPECT_REFUSED(list.SetOuter(across), "axis");
  EXPECT_EQ(list.GetOuter(), sheet);
}

}  // namespace
}  // namespace DaliDynamics::Testing

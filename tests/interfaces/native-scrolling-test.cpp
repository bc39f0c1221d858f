#include "../support/host.h"

namespace DaliDynamics::Testing {
namespace {

struct NativeScrolling : ::testing::Test, Host {
  List AddPager() const {
    List pager = AddList(root, {400, 800}, {400 * 20, 800});
    pager.scroller.SetPageSize(400);
    return pager;
  }
  /// The sheet is open at 400, and holds a list.
  std::pair<Scroller, Scroller> AddSheet() const {
    const List sheet = AddList(root, {400, 800}, {400, 1200});
    sheet.scroller.SetAnchors({0, 400});
    const Scroller list = AddList(sheet.content, {400, 1200}, {400, 9000}).scroller;
    list.SetOuter(sheet.scroller, Scroller::SHEET);
    return {sheet.scroller, list};
  }
};

TEST_F(NativeScrolling, ATickSlotThatScrollsKeepsTheStageAwake) {
  const Scroller list = AddList(root, {400, 800}, {400, 2000}).scroller;
  stage.SignalTick().Connect(list, [](const Scroller& moved) {
    if (moved.GetCurrentPosition() < 500) {
      moved.SetPosition(moved.GetCurrentPosition() + 10);
    }
  });
  stage.RequestFrame();
  ASSERT_TRUE(Settle());
  EXPECT_EQ(list.GetCurrentPosition(), 500);
}

TEST_F(NativeScrolling, AFlingStopsDrawingSoonAfterItsLastPixel) {
  const Scroller list = AddList(root, {400, 800}, {400, 9000}).scroller;
  list.Fling(2000);
  const float end = list.GetTargetPosition();
  int lastPixel = 0;
  ASSERT_TRUE(Settle([&] { lastPixel += end - list.GetCurrentPosition() < 1 ? 1 : 0; }));
  EXPECT_LE(lastPixel, 10);
  EXPECT_NEAR(list.GetCurrentPosition(), 2000 / Deceleration::NORMAL, 0.01F);
}

TEST_F(NativeScrolling, AFlingToADetentNeverSpeedsUp) {
  const Scroller list = AddList(root, {400, 800}, {400, 9000}).scroller;
  list.SetPageSize(44);
  list.SetAnchorMode(Scroller::PROJECTED);
  for (const float speed : {300.0F, 2000.0F, 5000.0F}) {
    list.Fling(speed);
    float last = speed;
    ASSERT_TRUE(
        Settle([&] { ASSERT_LE(list.GetCurrentVelocity(), std::exchange(last, list.GetCurrentVelocity()) + 1); }));
    EXPECT_NEAR(std::remainder(list.GetCurrentPosition(), 44), 0, 1e-3);
  }
}

TEST_F(NativeScrolling, ARowIsInterruptedWhenItsListTakesTheFinger) {
  const Actor row = AddPanel(AddList(root, {400, 800}, {400, 2000}).content, {0, 300}, {400, 50});
  std::vector<PointerEvent::State> states;
  row.SignalTouched().Connect([&](const Actor&, const PointerEvent& event) {
    if (event.state != PointerEvent::MOTION) {
      states.push_back(event.state);
    }
  });
  Flick({200, 320}, {0, -900});
  EXPECT_EQ(states, (std::vector{PointerEvent::DOWN, PointerEvent::INTERRUPTED}));
}

TEST_F(NativeScrolling, EachQuickSwipeTurnsAPageAndSmallWheelStepsTurnOne) {
  const Scroller pager = AddPager().scroller;
  for (int swipe = 0; swipe < 5; ++swipe) {
    Down({300, 400});
    MoveBy({-50, 0}, 0.05F);
    Up();
    Wait(0.05F);
  }
  ASSERT_TRUE(Settle());
  EXPECT_EQ(pager.GetCurrentPosition(), 5 * 400);
  for (int step = 0; step < 10; ++step) {
    Wheel({200, 400}, {6, 0});
  }
  ASSERT_TRUE(Settle());
  EXPECT_EQ(pager.GetCurrentPosition(), 6 * 400);
  for (int notch = 0; notch < 3; ++notch) {
    Wheel({200, 400}, {120, 0});
  }
  ASSERT_TRUE(Settle());
  EXPECT_EQ(pager.GetCurrentPosition(), 9 * 400);
}

TEST_F(NativeScrolling, ASheetKeepsItsDetentWhenTheAnchorsChange) {
  const Scroller sheet = AddList(root, {400, 800}, {400, 1300}).scroller;
  sheet.SetAnchors({0, 250, 500});
  sheet.SetPosition(500);
  for (const float top : {250.0F, 500.0F}) {
    sheet.SetAnchors({0, top / 2, top});
    ASSERT_TRUE(Settle());
    EXPECT_EQ(sheet.GetCurrentPosition(), top);
  }
}

TEST_F(NativeScrolling, AFlingThatOpensASheetGoesOnInItsListAndOnlyADragShutsIt) {
  const auto [sheet, list] = AddSheet();
  Flick({200, 700}, {0, -2500});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(sheet.GetCurrentPosition(), 400);
  EXPECT_GT(list.GetCurrentPosition(), 500);
  Flick({200, 100}, {0, 4000});
  ASSERT_TRUE(Settle([&] { ASSERT_EQ(sheet.GetCurrentPosition(), 400); }));
  EXPECT_EQ(list.GetCurrentPosition(), 0);
  Flick({200, 100}, {0, 1500});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(sheet.GetCurrentPosition(), 0);
}

TEST_F(NativeScrolling, ARowThatIsFlungToItsEndTurnsNoPageButADragDoes) {
  const List pager = AddPager();
  const Scroller row = AddList(pager.content, {400, 100}, {900, 100}).scroller;
  row.SetOuter(pager.scroller);
  Flick({350, 50}, {-3000, 0});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(row.GetCurrentPosition(), 500);
  EXPECT_EQ(pager.scroller.GetCurrentPosition(), 0);
  Flick({350, 50}, {-1000, 0});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(pager.scroller.GetCurrentPosition(), 400);
}

TEST_F(NativeScrolling, AListThatStillCoastsLeavesASidewaysSwipeToItsPager) {
  const List pager = AddPager();
  const Scroller list = AddList(pager.content, {400, 800}, {400, 9000}).scroller;
  list.Fling(300);
  Wait(0.5F);
  ASSERT_TRUE(list.IsScrolling());
  Flick({300, 400}, {-1000, 50});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(pager.scroller.GetCurrentPosition(), 400);
}

TEST_F(NativeScrolling, AListThatSpringsBackLetsATapThroughAndAFlyingOneDoesNot) {
  const auto [viewport, content, list] = AddList(root, {400, 800}, {400, 9000});
  int taps = 0;
  content.SignalTapped().Connect([&](const auto&...) { ++taps; });
  Down({200, 100});
  MoveBy({0, 200}, 0.2F);
  PutDown();
  Wait(0.15F);
  ASSERT_LT(list.GetCurrentPosition(), -1);
  Tap({200, 400});
  EXPECT_EQ(taps, 1);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(list.GetCurrentPosition(), 0);
  list.Fling(2000);
  Wait(0.1F);
  Tap({200, 400});
  EXPECT_EQ(taps, 1);
}

TEST_F(NativeScrolling, TheWheelKeepsItsScrollerAndChoosesItByTheMainDirection) {
  const List page = AddList(root, {400, 800}, {400, 9000});
  const List box = AddList(page.content, {400, 300}, {400, 2000});
  box.viewport.SetPosition(0, 300);
  const List strip = AddList(page.content, {400, 300}, {2000, 300});
  strip.viewport.SetPosition(0, 1000);
  for (int step = 0; step < 10; ++step) {
    Wheel({200, 200}, {0, 100});
    Wait(0.1F);
  }
  ASSERT_TRUE(Settle());
  EXPECT_EQ(page.scroller.GetCurrentPosition(), 1000);
  EXPECT_EQ(box.scroller.GetCurrentPosition(), 0);

  for (const Vector2& way : {Vector2(20, 2), Vector2(2, 20)}) {
    Wait(1);
    for (int event = 0; event < 5; ++event) {
      Wheel({200, 100}, way, WheelEvent::MOTION);
    }
    ASSERT_TRUE(Settle());
  }
  EXPECT_NEAR(strip.scroller.GetCurrentPosition(), 100, 0.01F);
  EXPECT_NEAR(page.scroller.GetCurrentPosition(), 1100, 0.01F);
}

TEST_F(NativeScrolling, ALoneListIgnoresASidewaysSwipe) {
  const Scroller list = AddList(root, {400, 800}, {400, 9000}).scroller;
  Flick({380, 400}, {-3000, -400});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(list.GetCurrentPosition(), 0);
}

TEST_F(NativeScrolling, EachDragStartsOnceAndIsReleasedOnceWhateverEndsIt) {
  const auto [viewport, content, list] = AddList(root, {400, 800}, {400, 9000});
  Log log;
  list.SignalDragStarted().Connect([&](const auto&) { log.emplace_back("start drag"); });
  list.SignalReleased().Connect([&](const auto&...) { log.emplace_back("end drag"); });
  const std::vector<std::function<void()>> endings{[] {}, [&] { Feed(PointerEvent::INTERRUPTED); },
                                                   [&] { list.SetEnabled(false); }, [&] { viewport.Unparent(); },
                                                   [&] { list.ScrollTo(0); }};
  for (const auto& end : endings) {
    root.Add(viewport);
    list.SetEnabled(true);
    Down({200, 400});
    MoveBy({0, -100}, 0.1F);
    end();
    Wait(TICK);
    Up();
    ASSERT_TRUE(Settle());
  }
  EXPECT_EQ(log.size(), 2 * endings.size());
  EXPECT_TRUE(Paired(log));
}

}  // namespace
}  // namespace DaliDynamics::Testing

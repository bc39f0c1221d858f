#include "../support/host.h"

namespace DaliDynamics::Testing {
namespace {

struct Jobs : ::testing::Test, Host {};

TEST_F(Jobs, ACardGrowsIntoAPageAndEachNumberKeepsItsVelocity) {
  const Actor card = AddPlain(stage, {200, 700}, {200, 100});
  const Property::Index radius = card.RegisterProperty("cornerRadius", 30);
  struct Number {
    Property::Index index;
    float start;
    float perPixel;  // of the pull
    float end;
  };
  const std::vector<Number> numbers{{Property::POSITION_Y, 700, -1, 400},
                                    {Property::WIDTH, 200, 0.25F, 400},
                                    {Property::COLOR_RED, 1, -0.001F, 0.2F},
                                    {radius, 30, -0.03F, 0}};
  const DragBehavior drag = DragBehavior::New(card);
  drag.SignalMoved().Connect([&](const DragBehavior&) {
    for (const Number& number : std::span(numbers).subspan(1)) {
      card.SetProperty(number.index, number.start + number.perPixel * (700 - card.GetCurrentPosition().y));
    }
  });
  drag.SignalReleased().Connect([&](const auto&...) {
    const Animation growing = Animation::New(0);
    for (const Number& number : numbers) {
      growing.AnimateTo({card, number.index}, number.end, Spring::SLOW);
    }
    growing.Play();
  });

  Down({200, 700});
  MoveBy({0, -120}, 0.2F);
  Up();
  Wait(0.1F);
  for (const Number& number : numbers) {
    const float offset = number.start + 120 * number.perPixel - number.end;
    EXPECT_NEAR(card.GetCurrentProperty(number.index),
                number.end + SpringOffset(Spring::SLOW, offset, 600 * number.perPixel, 0.1F), std::abs(number.perPixel))
        << number.index;
  }
  ASSERT_TRUE(Settle());
  for (const Number& number : numbers) {
    EXPECT_EQ(card.GetCurrentProperty(number.index), number.end);
  }
}

TEST_F(Jobs, AChatIsPulledToRefreshAndLoadsRowsAboveUnderTheFinger) {
  const auto [viewport, content, list] = AddList(root, {400, 800}, {400, 2000});
  list.SignalReleased().Connect([](const Scroller& pulled, float) {
    if (pulled.GetCurrentPosition() < -60) {
      pulled.SetInsets(60, 0);
    }
  });
  Down({200, 100});
  MoveBy({0, 250}, 0.3F);
  EXPECT_TRUE(list.IsDragging());
  PutDown();
  ASSERT_TRUE(Settle());
  EXPECT_EQ(list.GetCurrentPosition(), -60);
  list.SetInsets(0, 0);
  Wait(TICK);
  EXPECT_LT(list.GetCurrentPosition(), -50);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(list.GetCurrentPosition(), 0);

  const Actor row = AddPanel(content, {0, 500}, {400, 50});
  Down({200, 500});
  MoveBy({0, -200}, 0.3F);
  const float grip = Y(row) - fingers[0].y;
  content.SetSize(400, 3000);
  row.SetPosition(0, 1500);
  list.ShiftBy(1000);
  MoveBy({0, 400}, 0.4F, [&] { ASSERT_NEAR(Y(row) - fingers[0].y, grip, 0.01F); });
  Up();
  EXPECT_NEAR(list.GetCurrentVelocity(), -1000, 10);
}

TEST_F(Jobs, AHeldRowScrollsItsListAtTheEdgeAndDropsIntoASlot) {
  const auto [viewport, content, list] = AddList(root, {400, 800}, {400, 3000});
  const Actor row = AddPanel(content, {0, 100}, {400, 50});
  const DragBehavior drag = DragBehavior::New(row);
  drag.SetAxis(DragBehavior::VERTICAL);
  drag.SetSpace(DragBehavior::PARENT);
  drag.SetHoldDelay(0.3F);
  drag.SetAutoScroll(true);
  drag.SetSnapChooser(
      [&](const Vector3&, const Vector3&) { return Vector3(0, 50 * std::round(row.GetCurrentPosition().y / 50), 0); });
  Down({200, 125});
  Wait(0.4F);
  ASSERT_TRUE(drag.IsDragging());
  MoveBy({0, 375}, 0.3F);
  EXPECT_EQ(list.GetCurrentPosition(), 0);
  MoveBy({0, 290}, 0.3F);
  Wait(5, [&] { ASSERT_NEAR(Y(row), 790 - 25, 0.01F); });
  EXPECT_EQ(list.GetCurrentPosition(), 2200);
  EXPECT_TRUE(stage.IsIdle());
  Up();
  ASSERT_TRUE(Settle());
  EXPECT_EQ(row.GetCurrentPosition(), Vector3(0, 2950, 0));
}

TEST_F(Jobs, TheWheelOfADatePickerWrapsAndTicksOnceForEachMonth) {
  const auto [viewport, content, months] = AddList(root, {400, 200}, {400, 480});
  months.SetRange(ScrollRange{0, 480});
  months.SetWrapping(true);
  months.SetPageSize(40);
  months.SetAnchorMode(Scroller::PROJECTED);
  std::vector<int> ticks;
  months.SignalAnchorReached().Connect([&](const Scroller&, int month) { ticks.push_back(month); });
  Flick({200, 20}, {0, 1500});
  ASSERT_TRUE(Settle([&] {
    ASSERT_GE(months.GetCurrentPosition(), 0);
    ASSERT_LT(months.GetCurrentPosition(), 480);
  }));
  EXPECT_NEAR(static_cast<float>(ticks.size()), (150 + 1500 / Deceleration::NORMAL) / 40, 0.8F);
  for (std::size_t at = 0; at < ticks.size(); ++at) {
    EXPECT_EQ(ticks[at], 11 - static_cast<int>(at % 12));
  }
  EXPECT_NEAR(months.GetCurrentPosition(), 40 * ticks.back(), 1e-3);

  months.SetPosition(440);
  ASSERT_TRUE(Settle());
  ticks.clear();
  months.ScrollTo(40);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(ticks, (std::vector{0, 1}));
}

TEST_F(Jobs, AMapIsFlungOnTwoAxesAndZoomsAboutAPinchATapOrTheWheel) {
  const Actor viewport = AddPanel(root, {}, {400, 800});
  const Actor map = AddPanel(viewport, {-2000, -2000}, {5000, 5000});
  const PanZoom view = PanZoom::New(viewport, map);
  view.SetZoomRange(0.5F, 8);
  const auto under = [&](const Vector2& point) {
    return Vector3(view.GetCurrentCenter() + (point - Vector2(200, 400)) / view.GetCurrentZoom());
  };
  Flick({300, 300}, {-600, 800});
  ASSERT_TRUE(Settle());
  const Vector3 way = Vector3(-600, 800, 0) * (0.1F + 1 / Deceleration::NORMAL);
  EXPECT_TRUE(Near(map.GetCurrentPosition(), Vector3(-2000, -2000, 0) + way, 15));

  const Vector2 focus(150, 250);
  const Vector3 place = under(focus);
  Pinch(focus, 100, 200);
  Up();
  Up(1);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(view.GetCurrentZoom(), 2, 0.01F);
  EXPECT_TRUE(Near(under(focus), place, HALF_PIXEL));

  Tap(focus);
  Wait(0.1F);
  Tap(focus);
  ASSERT_TRUE(Settle([&] { ASSERT_TRUE(Near(under(focus), place, HALF_PIXEL)); }));
  EXPECT_NEAR(view.GetCurrentZoom(), 4, 0.02F);

  EXPECT_TRUE(Wheel(focus, {0, 120}));
  ASSERT_TRUE(Settle());
  EXPECT_LT(view.GetCurrentZoom(), 3.5F);
  EXPECT_TRUE(Near(under(focus), place, HALF_PIXEL));

  Pinch(focus, 40, 280);
  EXPECT_GT(view.GetCurrentZoom(), 8);
  Up();
  Up(1);
  ASSERT_TRUE(Settle());
  EXPECT_FLOAT_EQ(view.GetCurrentZoom(), 8);
}

TEST_F(Jobs, APhotoLeavesToItsPagerTheSwipesThatItCannotUse) {
  const auto [viewport, pages, pager] = AddList(root, {400, 800}, {1200, 800});
  pager.SetPageSize(400);
  const Actor frame = AddPanel(pages, {400, 0}, {400, 800});
  const PanZoom photo = PanZoom::New(frame, AddPanel(frame, {}, {400, 800}));
  const auto swipe = [&](float speed) {
    Flick({200, 400}, {speed, 0});
    EXPECT_TRUE(Settle());
    return pager.GetCurrentPosition();
  };
  EXPECT_EQ(swipe(-900), 400);
  EXPECT_EQ(swipe(900), 0);
  EXPECT_EQ(swipe(-900), 400);
  Pinch({200, 400}, 100, 200);
  Up();
  Up(1);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(photo.GetCurrentZoom(), 2, 0.01F);
  EXPECT_EQ(swipe(-900), 400);
  EXPECT_NEAR(photo.GetCurrentCenter().x, 300, HALF_PIXEL);  // at its right edge
  EXPECT_EQ(swipe(-900), 800);
}

TEST_F(Jobs, APictureInPictureAvoidsAKeyboardEvenInMidFlight) {
  const Actor window = AddPlain(stage, {80, 80}, {120, 80});
  const DragBehavior drag = DragBehavior::New(window);
  const auto dockAbove = [&](float y) { drag.SetSnapPoints({{80, 80, 0}, {320, 80, 0}, {80, y, 0}, {320, y, 0}}); };
  dockAbove(720);
  Flick({80, 80}, {600, 1800});
  Wait(0.05F);
  const float speed = window.GetCurrentPropertyVelocity(Property::POSITION_Y);
  const float y = Y(window);
  dockAbove(420);
  Wait(0.1F);
  EXPECT_NEAR(Y(window), 420 + SpringOffset(drag.GetSnapSpring(), y - 420, speed, 0.1F), HALF_PIXEL);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(window.GetCurrentPosition(), Vector3(320, 420, 0));
  dockAbove(720);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(window.GetCurrentPosition(), Vector3(320, 720, 0));
}

TEST_F(Jobs, ToastsFadeWithTheirTextAndTimeOutWithoutFramesMeanwhile) {
  std::vector<Actor> texts;
  for (const float y : {700.0F, 640.0F}) {
    const Actor toast = AddPlain(stage, {200, y}, {300, 50});
    texts.push_back(AddPanel(toast, {}, {100, 20}));
    const Animation leaving = Animation::New(3.5F);
    leaving.OpacityTo(toast, 0, AlphaFunctions::Linear, {3});
    leaving.SignalFinished().Connect(toast, &Actor::Unparent);
    leaving.Play();
    Wait(1);
  }
  Wait(0.9F);
  EXPECT_LE(frames, 6);
  Wait(0.35F);
  EXPECT_NEAR(texts[0].GetCurrentWorldOpacity(), 0.5F, 0.04F);
  EXPECT_EQ(texts[1].GetCurrentWorldOpacity(), 1);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(now - 1000, 4.5, 0.05);
  EXPECT_EQ(root.GetChildCount(), 0U);
  EXPECT_LE(frames, 2 * 30 + 12);
}

}  // namespace
}  // namespace DaliDynamics::Testing

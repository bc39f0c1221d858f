#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Homes);

std::vector<Actor> AddGrid(const TestScene& scene, const Actor& page) {
  std::vector<Actor> icons;
  for (int slot = 0; slot < 24; ++slot) {
    const auto [row, column] = std::div(slot, 6);
    page.Add(icons.emplace_back(
        scene.Box("icon", Vector3(static_cast<float>(column), static_cast<float>(row), 0) * 60, {56, 56, 56})));
    Body(icons.back()).GoHome();
  }
  return icons;
}

void ExpectAllHome(const std::vector<Actor>& icons) {
  for (const Actor& icon : icons) {
    EXPECT_TRUE(Body(icon).IsHome());
    EXPECT_EQ(icon.GetCurrentPosition(), Body(icon).GetHomePosition());
    EXPECT_EQ(icon.GetCurrentOrientation(), Body(icon).GetHomeOrientation());
  }
}

TEST_P(Homes, ATightGridThatIsReversedArrivesExactlyAndSaysSoOnce) {
  const std::vector<Actor> icons = AddGrid(*this, AddPlain(stage, {0, 0}, {}));
  ASSERT_TRUE(Settle());
  int arrivals = 0;
  for (std::size_t slot = 0; slot < icons.size(); ++slot) {
    Body(icons[slot]).SetHome(icons[23 - slot].GetCurrentPosition());
    Body(icons[slot]).SignalSnapped().Connect([&](const DynamicsBody&) { ++arrivals; });
    EXPECT_FALSE(Body(icons[slot]).IsHome());
  }
  ASSERT_TRUE(Settle(2));
  ExpectAllHome(icons);
  EXPECT_EQ(icons[0].GetCurrentPosition(), Vector3(300, 180, 0));
  EXPECT_EQ(arrivals, 24);
}

TEST_P(Homes, TheyFallAndReturnUprightWhileThePageSlides) {
  Floor(600);
  const Actor page = AddPlain(stage, {0, 0}, {});
  const std::vector<Actor> icons = AddGrid(*this, page);
  for (const Actor& icon : icons) {
    Body(icon).LeaveHome();
    Body(icon).SetAngularVelocity({0, 0, 5});
  }
  Run(2);
  EXPECT_GT(Y(icons[0]), 300);
  const Animation slide = Animation::New(3);
  slide.MoveTo(page, {900, 0, 0});
  slide.Play();
  for (const Actor& icon : icons) {
    Body(icon).GoHome();
  }
  Run(2);
  ExpectAllHome(icons);
  EXPECT_NEAR(X(icons[0]), 600, 0.01F);
  EXPECT_TRUE(Settle(2));
}

TEST_P(Homes, ItFollowsItsSpringThroughAWallAndPushesWhatIsLoose) {
  world.SetGravity({});
  const Actor icon = Box("icon", {300, 0, 0});
  Box("wall", {200, 0, 0}, {20, 500, 500}, 0);
  const Actor loose = Ball("loose", {60, 0, 0});
  const Spring spring = Spring::FromDuration(1);
  Body(icon).SetHome({}, Turn(30));
  Body(icon).GoHome(spring);
  Run(0.25F);
  EXPECT_NEAR(X(icon), SpringOffset(spring, 300, 0, 0.25), 0.1F);
  Run(3);
  ExpectAllHome({icon});
  EXPECT_GT((PositionOf(loose) - Vector3(60, 0, 0)).Length(), 60);
}

TEST_P(Homes, ItReturnsAfterADragAndAfterAnEndlessFall) {
  const Actor icon = Box("icon", {100, 100, 0});
  Body(icon).GoHome();
  int settles = 0;
  DragBehavior::New(icon).SignalSettled().Connect([&](const DragBehavior&) { ++settles; });
  Finger finger{stage};
  finger.Down({100, 100});
  finger.Move({300, 100}, 0.5F);
  EXPECT_NEAR(X(icon), 300, 0.01F);
  EXPECT_FALSE(Body(icon).IsHome());
  finger.Flick({1000, 0});
  ASSERT_TRUE(Settle(2));
  ExpectAllHome({icon});
  EXPECT_EQ(settles, 1);

  Body(icon).LeaveHome();
  Run(0.5F);
  EXPECT_NEAR(Y(icon), 100 + GRAVITY / 8, 0.1F);
  Run(200);
  Body(icon).GoHome();
  ASSERT_TRUE(Settle(3));
  ExpectAllHome({icon});
}

TEST_P(Homes, BodiesThatLeaveWhileTheyOverlapPartGently) {
  world.SetGravity({});
  const std::array pair{Box("a", {0, 0, 0}, {50, 50, 50}), Box("b", {10, 0, 0}, {50, 50, 50})};
  for (const Actor& box : pair) {
    Body(box).GoHome();
  }
  ASSERT_TRUE(Settle());
  for (const Actor& box : pair) {
    Body(box).LeaveHome();
  }
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(pair[1]) - X(pair[0]), 50, 1);
}

TEST_P(Homes, ABlockedSnapSaysSoOnceAndGoesOnWhenTheWayIsClear) {
  const Actor icon = Box("icon", {300, 0, 0});
  const Actor wall = Box("wall", {200, 0, 0}, {20, 500, 500}, 0);
  Log heard;
  Body(icon).SignalSnapBlocked().Connect([&](const DynamicsBody&) { heard.emplace_back("blocked"); });
  Body(icon).SignalSnapped().Connect([&](const DynamicsBody&) { heard.emplace_back("snapped"); });
  Body(icon).SnapTo({});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(heard, Log{"blocked"});
  wall.Unparent();
  ASSERT_TRUE(Settle());
  EXPECT_EQ(heard, (Log{"blocked", "snapped"}));
}

}  // namespace
}  // namespace DaliDynamics::Testing

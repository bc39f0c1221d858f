#include <thread>

#include "../storage/stage-bytes.h"
#include "../support/host.h"

namespace DaliDynamics::Testing {
namespace {

struct Velocities : ::testing::Test, Host {
  Animation SpringX(float x, float delay = 0) const {
    const Animation animation = Animation::New(0);
    animation.AnimateTo({card, Property::POSITION_X}, x, Spring::GENTLE, {delay});
    animation.Play();
    return animation;
  }
  float Speed(Property::Index index = Property::POSITION_X) const { return card.GetCurrentPropertyVelocity(index); }

  Actor card = AddPlain(stage, {100, 100});
  DragBehavior drag = DragBehavior::New(card);
};

TEST_F(Velocities, ASpringTakesOverOneAxisOfAThrowAndLeavesTheOther) {
  drag.Throw({800, 400, 0});
  Wait(0.1F);
  const float x = X(card);
  const float speed = 800 * std::exp(-0.1F * drag.GetDeceleration());
  EXPECT_NEAR(Speed(), speed, 1);
  SpringX(0);
  Wait(0.1F);
  EXPECT_NEAR(X(card), SpringOffset(Spring::GENTLE, x, speed, 0.1F), 0.1F);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(X(card), 0);
}

TEST_F(Velocities, ADelayedSpringLetsAThrowGoOnUntilItStarts) {
  drag.Throw({800, 0, 0});
  SpringX(0, 0.2F);
  Wait(0.3F);
  const float left = std::exp(-0.2F * drag.GetDeceleration());
  const float x = 100 + 800 * (1 - left) / drag.GetDeceleration();
  EXPECT_NEAR(X(card), SpringOffset(Spring::GENTLE, x, 800 * left, 0.1F), 1);
}

TEST_F(Velocities, ANumberThatIsSetInEachTickOrGivenAVelocityPassesItToASpring) {
  int ticks = 0;
  stage.SignalTick().Connect([&](const Stage&, float seconds) {
    if (++ticks <= 10) {
      card.SetPosition(X(card) + 300 * seconds, 100);
    }
  });
  stage.RequestFrame();
  Wait(10 * TICK);
  EXPECT_NEAR(Speed(), 300, 0.1F);
  SpringX(150);
  Wait(0.1F);
  EXPECT_NEAR(X(card), 150 + SpringOffset(Spring::GENTLE, 0, 300, 0.1F), 0.1F);
  ASSERT_TRUE(Settle());

  card.SetPosition(900, 100);  // a jump is no motion
  Wait(TICK);
  EXPECT_EQ(Speed(), 0);
  card.SetPropertyVelocity(Property::POSITION_X, -500);
  SpringX(900);
  Wait(0.1F);
  EXPECT_NEAR(X(card), 900 + SpringOffset(Spring::GENTLE, 0, -500, 0.1F), 0.1F);
}

TEST_F(Velocities, AFadeThatIsTakenOverIsInterruptedAndDoesNotFinish) {
  Log log;
  const auto fade = [&](float opacity, const std::string& name) {
    const Animation animation = Animation::New(0.5F);
    animation.OpacityTo(card, opacity);
    animation.SignalFinished().Connect([&log, name](const auto&) { log.push_back(name + " finished"); });
    animation.SignalInterrupted().Connect([&log, name](const auto&) { log.push_back(name + " interrupted"); });
    animation.Play();
  };
  fade(0, "out");
  Wait(0.2F);
  fade(1, "in");
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, (Log{"out interrupted", "in finished"}));
  EXPECT_EQ(card.GetCurrentOpacity(), 1);
}

TEST_F(Velocities, BouncySpringsTakeNoScaleSizeOrOpacityBelowZero) {
  const Animation leaving = Animation::New(0);
  leaving.SetDefaultEasing(Spring::BOUNCY);
  leaving.ScaleTo(card, 0);
  leaving.Resize(card, 0, 0);
  leaving.OpacityTo(card, 0);
  leaving.Play();
  EXPECT_TRUE(Settle(
      [&] { ASSERT_GE(std::min({card.GetCurrentScale().x, card.GetCurrentSize().x, card.GetCurrentOpacity()}), 0); }));
}

TEST_F(Velocities, KeyFramesPassThroughTheirValues) {
  const Property::Index progress = card.RegisterProperty("progress", 2);
  const Animation animation = Animation::New(1);
  animation.AnimateBetween({card, progress}, {{0, 0}, {0.25F, 10}, {1, 4, AlphaFunctions::EaseIn}});
  animation.Play();
  Wait(0.1F);
  EXPECT_NEAR(card.GetCurrentProperty(progress), 4, 1e-3);
  EXPECT_NEAR(Speed(progress), 40, 0.1F);
  EXPECT_EQ(stage.GetChangedActors().size(), 1U);
  Wait(0.6F);
  EXPECT_NEAR(card.GetCurrentProperty(progress), 10 - 6 * 0.6F * 0.6F * 0.6F, 1e-3);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(card.GetCurrentProperty(progress), 4);
}

TEST_F(Velocities, ATimerFiresOnTheOnlyStageOfItsThread) {
  std::jthread([] {
    Host host;
    double fired = 0;
    const Animation timer = Animation::New(3);
    timer.SignalFinished().Connect([&](const auto&) { fired = host.now - 1000; });
    timer.Play();
    EXPECT_TRUE(host.Settle());
    EXPECT_NEAR(fired, 3, 0.02);
    EXPECT_LE(host.frames, 3);
  }).join();
}

TEST_F(Velocities, AThrowThatMeetsOneBoundGoesOnUnchangedAlongTheOtherAxis) {
  drag.SetBounds({0, 0}, {200, 5000});
  drag.Throw({1500, 500, 0});
  float seconds = 0;
  Wait(1, [&] {
    seconds += TICK;
    ASSERT_NEAR(Y(card), 100 + 500 * (1 - std::exp(-seconds * drag.GetDeceleration())) / drag.GetDeceleration(), 0.1F);
  });
  ASSERT_TRUE(Settle());
  EXPECT_EQ(X(card), 200);
}

TEST_F(Velocities, ADragAlongOneAxisLeavesTheOtherToAnAnimation) {
  drag.SetAxis(DragBehavior::VERTICAL);
  Down({100, 100});
  MoveBy({0, 50}, 0.1F);
  SpringX(300);
  MoveBy({0, 150}, 0.3F);
  EXPECT_TRUE(drag.IsDragging());
  EXPECT_TRUE(Near(card.GetCurrentPosition(), {300 + SpringOffset(Spring::GENTLE, -200, 0, 0.3F), 300, 0}, 0.1F));
}

TEST_F(Velocities, AHeldRowStaysUnderTheFingerInANewParent) {
  const Actor column = AddPanel(root, {300, 40}, {100, 400});
  drag.SetAxis(DragBehavior::VERTICAL);
  drag.SetSpace(DragBehavior::PARENT);
  Down({100, 100});
  MoveBy({0, 50}, 0.1F);
  column.Add(card);
  card.SetPosition(-200, 110);
  MoveBy({0, 50}, 0.1F);
  EXPECT_TRUE(Near(PositionOf(card), {100, 200, 0}));
}

TEST_F(Velocities, ReducedMotionKeepsFadesGlidesAndEssentialAnimations) {
  stage.SetReducedMotion(true);
  const Animation fade = Animation::New(1);
  fade.OpacityTo(card, 0, AlphaFunctions::Linear);
  fade.MoveTo(card, {900, 0, 0});
  fade.Play();
  const Animation countdown = Animation::New(1);
  countdown.AnimateTo({card, Property::WIDTH}, 0, AlphaFunctions::Linear);
  countdown.SetEssential(true);
  countdown.Play();
  Wait(0.5F);
  EXPECT_EQ(X(card), 900);
  EXPECT_NEAR(card.GetCurrentOpacity(), 0.5F, 1e-3);
  EXPECT_NEAR(card.GetCurrentSize().x, 20, 0.01F);

  const Scroller list = AddList(root, {400, 800}, {400, 9000}).scroller;
  Flick({200, 600}, {0, -2000});
  const float from = list.GetCurrentPosition();
  Wait(TICK);
  EXPECT_NEAR(list.GetCurrentPosition() - from, 2000 * TICK, 1);
}

TEST_F(Velocities, PansStartOnceEndOnceAndAddUpToTheFingersWay) {
  const Actor pad = AddPanel(root, {0, 300}, {400, 400});
  std::vector<PanGesture> pans;
  int doubleTaps = 0;
  pad.SignalPanned().Connect([&](const Actor&, const PanGesture& pan) { pans.push_back(pan); });
  pad.SignalDoubleTapped().Connect([&](const auto&...) { ++doubleTaps; });
  Flick({100, 400}, {900, 300});
  Vector2 way;
  for (const PanGesture& pan : pans) {
    way += pan.displacement;
    EXPECT_EQ(pan.state == PanGesture::STARTED, &pan == &pans.front());
    EXPECT_EQ(pan.state == PanGesture::FINISHED, &pan == &pans.back());
  }
  EXPECT_TRUE(Near(Vector3(way), {90, 30, 0}));
  EXPECT_TRUE(Near(Vector3(pans.back().velocity), {900, 300, 0}, 1));
  Down({100, 400});
  MoveBy({50, 0}, 0.1F);
  pad.Unparent();
  Wait(TICK);
  EXPECT_EQ(pans.back().state, PanGesture::CANCELLED);
  Up();

  root.Add(pad);
  for (const float pause : {0.5F, 0.1F, 0.1F, 0.5F}) {
    Tap({100, 400});
    Wait(pause);
  }
  EXPECT_EQ(doubleTaps, 1);  // the second and third; the fourth begins another
}

TEST_F(Velocities, R1_EveryKindOfMotionRewindsAndLoads) {
  card.SetName("card");
  const Property::Index radius = card.RegisterProperty("radius", 0);
  const Animation animation = Animation::New(1);
  animation.AnimateTo({card, radius}, 30, Spring::BOUNCY);
  animation.AnimateBetween({card, Property::OPACITY}, {{0.5F, 0.2F}, {1, 0.7F}});
  animation.AnimateTo({card, Property::POSITION_X}, 0, Spring::GENTLE, {0.4F});
  animation.Play();
  drag.Throw({500, 200, 0});
  const auto [viewport, content, wheel] = AddList(root, {50, 200}, {50, 680});
  content.SetName("wheel");
  wheel.SetWrapping(true);
  wheel.Fling(-3000);
  const Actor frame = AddPanel(root, {}, {100, 100});
  AddPanel(frame, {}, {300, 300}).SetName("map");
  PanZoom::New(frame, frame.GetChildAt(0)).ZoomTo(3, {200, 120});
  Wait(0.1F);

  const auto record = [radius](const Stage& played) {
    std::vector<float> numbers;
    while (played.Update(TICK)) {
      for (const char* name : {"card", "wheel", "map"}) {
        const Actor actor = played.GetRootLayer().FindChildByName(name);
        numbers.insert(numbers.end(), {X(actor), Y(actor), actor.GetCurrentScale().x, actor.GetCurrentOpacity()});
      }
      numbers.push_back(played.GetRootLayer().FindChildByName("card").GetCurrentProperty(radius));
    }
    return numbers;
  };
  const StageSnapshot snapshot = stage.TakeSnapshot();
  const Stage loaded = Loaded(Saved(stage));
  const std::vector<float> first = record(stage);
  EXPECT_EQ(first.back(), 30);
  EXPECT_EQ(record(loaded), first);
  stage.Restore(snapshot);
  EXPECT_EQ(record(stage), first);
}

}  // namespace
}  // namespace DaliDynamics::Testing

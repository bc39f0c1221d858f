#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

// No world is needed.
struct Animating : ::testing::Test {
  Animating() {
    animation.SignalFinished().Connect([this](const Animation&) { ++finishes; });
  }
  void Pass(float seconds) const { Finger{stage}.Rest(seconds); }

  Stage stage = Stage::New();
  Actor actor = AddPlain(stage, {100, 0});
  Animation animation = Animation::New(1);
  int finishes = 0;
};

TEST_F(Animating, ChangesEveryPropertyAndEndsExactlyOnTime) {
  animation.MoveTo(actor, {300.1F, 40, 0});
  animation.RotateTo(actor, Turn(90));
  animation.ScaleTo(actor, 3);
  animation.Resize(actor, 80, 20);
  animation.ColorTo(actor, {0, 0.2F, 1, 0.6F});
  animation.Play();
  Pass(0.5F);
  EXPECT_TRUE(Near(PositionOf(actor), {200.05F, 20, 0}));
  EXPECT_NEAR(AngleOf(actor), PI / 4, 1e-5F);
  EXPECT_TRUE(Near(actor.GetCurrentScale(), {2, 2, 2}));
  EXPECT_TRUE(Near(actor.GetCurrentSize(), {60, 30, 30}));
  EXPECT_NEAR(actor.GetCurrentColor().g, 0.6F, 1e-5F);
  EXPECT_NEAR(actor.GetCurrentColor().a, 0.8F, 1e-5F);
  EXPECT_NEAR(animation.GetCurrentProgress(), 0.5F, 1e-5F);
  EXPECT_NEAR(TimeToIdle(stage), 0.5F, TICK / 2);
  EXPECT_EQ(actor.GetCurrentPosition(), Vector3(300.1F, 40, 0));
  EXPECT_EQ(actor.GetCurrentOrientation(), Turn(90));
  EXPECT_EQ(finishes, 1);
  EXPECT_EQ(animation.GetState(), Animation::STOPPED);
  EXPECT_EQ(animation.GetCurrentProgress(), 1);
}

TEST_F(Animating, ShowsEachFramesOwnTime) {
  animation.MoveBy(actor, {600, 0, 0});
  animation.Play();
  for (int frame = 1; frame <= 144; ++frame) {
    stage.Update(1.0F / 144);
    EXPECT_NEAR(X(actor), 100 + 600 * static_cast<float>(frame) / 144, 0.01F);
  }
}

TEST(Easing, TheFunctionsHaveTheirShapes) {
  using namespace AlphaFunctions;
  for (const auto function : {Linear, EaseIn, EaseOut, EaseInOut, EaseOutBack}) {
    EXPECT_EQ(function(0), 0);
    EXPECT_EQ(function(1), 1);
  }
  EXPECT_EQ(EaseIn(0.5F), 0.125F);
  EXPECT_EQ(EaseOut(0.5F), 0.875F);
  EXPECT_EQ(EaseInOut(0.75F), 0.9375F);
  EXPECT_NEAR(EaseOutBack(0.58F), 1.1F, 1e-3F);
  EXPECT_EQ(Bounce(0.5F), 1);
  EXPECT_EQ(Bounce(1), 0);
}

TEST_F(Animating, ChangesFollowEachOtherAndAddUp) {
  animation.SetDefaultEasing(AlphaFunctions::EaseIn);
  animation.MoveTo(actor, {180, 0, 0}, {}, {.duration = 0.4F});
  animation.MoveTo(actor, {0, 0, 0}, AlphaFunctions::Linear, {.delay = 0.5F});
  animation.MoveBy(actor, {0, 100, 0}, [](float progress) { return progress * progress; });
  animation.Play();
  Pass(0.2F);
  EXPECT_TRUE(Near(PositionOf(actor), {110, 4, 0}));
  Pass(0.55F);
  EXPECT_TRUE(Near(PositionOf(actor), {90, 56.25F, 0}));
}

TEST_F(Animating, LeavesAPropertyAloneOutsideItsPeriod) {
  animation.OpacityTo(actor, 0, {}, {0.2F, 0.2F});
  animation.Play();
  Pass(0.6F);
  actor.SetColor({1, 0, 0, 1});
  EXPECT_NEAR(TimeToIdle(stage), 0.4F, TICK / 2);
  EXPECT_EQ(actor.GetCurrentColor().a, 1);
}

TEST_F(Animating, RotatesByMoreThanHalfATurn) {
  animation.RotateBy(actor, Degree(720), Vector3::ZAXIS);
  animation.Play();
  Pass(0.6F);
  EXPECT_NEAR(AngleOf(actor), Radian(Degree(72)).radian, 1e-4F);
}

TEST_F(Animating, LoopsOrReverses) {
  animation.MoveBy(actor, {60, 0, 0});
  animation.SetLoopCount(2);
  for (const bool reverse : {false, true}) {
    actor.SetPosition(0, 0);
    animation.SetAutoReverse(reverse);
    animation.Play();
    Pass(1.25F);
    EXPECT_NEAR(X(actor), reverse ? 45 : 15, 1e-3F);
    EXPECT_NEAR(TimeToIdle(stage), 0.75F, TICK / 2);
    EXPECT_EQ(X(actor), reverse ? 0 : 60);
  }
  EXPECT_EQ(finishes, 2);
}

TEST_F(Animating, EndingTheLoopingLetsThePresentLoopFinish) {
  animation.MoveBy(actor, {60, 0, 0});
  animation.SetLooping(true);
  animation.Play();
  Pass(3.5F);
  animation.SetLooping(false);
  EXPECT_NEAR(TimeToIdle(stage), 0.5F, TICK / 2);
  EXPECT_EQ(finishes, 1);
}

TEST_F(Animating, PausingAndStoppingLetTheStageRest) {
  animation.MoveBy(actor, {600, 0, 0});
  animation.Play();
  Pass(0.25F);
  animation.Pause();
  EXPECT_FALSE(stage.Update(TICK));
  Pass(1);
  EXPECT_NEAR(X(actor), 250, 1e-3F);
  animation.Play();
  EXPECT_FALSE(stage.IsIdle());
  Pass(0.25F);
  animation.Stop();
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_NEAR(X(actor), 400, 1e-3F);
  animation.Play();
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_NEAR(X(actor), 1000, 1e-3F);
  EXPECT_EQ(finishes, 1);
}

TEST_F(Animating, ASpringTakesItsOwnTimeAndEndsExactly) {
  const Spring spring = Spring::FromDuration(1, 0.5F);
  animation.MoveTo(actor, {400.7F, 0, 0}, spring);
  animation.Play();
  for (int tenth = 1; tenth <= 15; ++tenth) {
    Pass(0.1F);
    EXPECT_NEAR(X(actor), 400.7F + SpringOffset(spring, -300.7, 0, tenth / 10.0), 0.1F);
  }
  EXPECT_LT(TimeToIdle(stage), 2);
  EXPECT_EQ(X(actor), 400.7F);
  EXPECT_EQ(finishes, 1);
}

TEST_F(Animating, ALaterSpringTakesOverWithTheVelocity) {
  animation.MoveBy(actor, {600, 0, 0});
  animation.ScaleTo(actor, 2);
  animation.Play();
  Pass(0.5F);
  const Animation back = Animation::New(0);
  back.MoveTo(actor, {0, 0, 0}, Spring::GENTLE);
  back.Play();
  Pass(0.1F);
  EXPECT_NEAR(X(actor), SpringOffset(Spring::GENTLE, 400, 600, 0.1), 0.1F);
  EXPECT_TRUE(GoesIdle(stage));
  EXPECT_EQ(X(actor), 0);
  EXPECT_EQ(actor.GetCurrentScale().x, 2);
}

TEST_F(Animating, AnOvershootStaysWithinWhatThePropertyAllows) {
  animation.Resize(actor, 0, 0, Spring::BOUNCY);
  animation.OpacityTo(actor, 0, Spring::BOUNCY);
  animation.Play();
  while (stage.Update(TICK)) {
    ASSERT_GE(actor.GetCurrentSize().x, 0);
    ASSERT_GE(actor.GetCurrentColor().a, 0);
  }
}

TEST_F(Animating, NeedsNoHandleAndWaitsForTheStage) {
  actor.Unparent();
  animation.MoveTo(actor, {0, 0, 0});
  animation.Play();
  const WeakHandle weak(std::exchange(animation, {}));
  EXPECT_FALSE(stage.Update(TICK));
  stage.Add(actor);
  EXPECT_NEAR(TimeToIdle(stage), 1, TICK / 2);
  EXPECT_EQ(finishes, 1);
  EXPECT_FALSE(weak.GetHandle());
}

TEST_F(Animating, AnEndlessOneRestsWhileItsActorIsAway) {
  animation.MoveBy(actor, {60, 0, 0});
  animation.SetLooping(true);
  animation.Play();
  Pass(0.5F);
  actor.Unparent();
  EXPECT_FALSE(stage.Update(TICK));
  stage.Add(actor);
  Pass(0.25F);
  EXPECT_NEAR(X(actor), 145, 1e-3F);
  const WeakHandle weak(std::exchange(animation, {}));
  std::exchange(actor, {}).Unparent();
  Pass(0.1F);
  EXPECT_FALSE(weak.GetHandle());
}

TEST_F(Animating, AnEmptyOneIsATimerAndASlotMayPlayItAgain) {
  stage.MakeCurrent();
  animation.SignalFinished().Connect([this](const Animation& ended) { return finishes < 3 ? ended.Play() : void(); });
  animation.Play();
  EXPECT_NEAR(TimeToIdle(stage), 3, TICK / 2);
  Stage::New().MakeCurrent();
}

TEST_F(Animating, OneOfNoLengthEndsInATickEvenIfItLoops) {
  animation.SetDuration(0);
  animation.SetLooping(true);
  animation.MoveTo(actor, {5, 0, 0});
  animation.Play();
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_EQ(X(actor), 5);
  EXPECT_EQ(finishes, 1);
}

TEST_F(Animating, B1AnEasingFunctionThatGivesNoNumberIsReportedAndTakenToBeLinear) {
  animation.MoveBy(actor, {60, 0, 0}, [](float) { return NAN; });
  animation.Play();
  EXPECT_REFUSED(stage.Update(TICK), "Easing: the function's result is nan");
  EXPECT_NEAR(actor.GetCurrentPosition().x, 101, 1e-3F);
}

TEST_F(Animating, AnEasingFunctionCannotSpoilTheStage) {
  animation.MoveBy(actor, {60, 0, 0}, [](float) { return NAN; });
  animation.ScaleTo(actor, 2, [this](float progress) {
    actor.Unparent();
    return progress;
  });
  animation.Play();
  EXPECT_THROW(stage.Update(TICK), DaliException);
  EXPECT_TRUE(actor.OnStage());
  EXPECT_NEAR(actor.GetCurrentPosition().x, 101, 1e-3F);
}

TEST_F(Animating, ReducedMotionEndsItAtOnceAndHoldsEndlessOnesStill) {
  const Animation spinner = Animation::New(1);
  spinner.RotateBy(actor, Degree(360), Vector3::ZAXIS);
  spinner.SetLooping(true);
  spinner.Play();
  animation.MoveTo(actor, {500, 0, 0}, Spring::SLOW);
  animation.Play();
  stage.SetReducedMotion(true);
  EXPECT_FALSE(stage.Update(TICK / 2));
  EXPECT_EQ(X(actor), 500);
  EXPECT_EQ(AngleOf(actor), 0);
  EXPECT_EQ(finishes, 1);
  stage.SetReducedMotion(false);
  EXPECT_FALSE(stage.IsIdle());
  stage.Update(TICK / 2);
  Pass(0.25F);
  EXPECT_NEAR(AngleOf(actor), PI / 2, 1e-4F);
}

TEST(Timers, OneThatNamesItsStageFiresThereAndDoesNotKeepItAlive) {
  Stage other = Stage::New();
  const Animation timer = Animation::New(other, 0.5F);
  int fired = 0;
  timer.SignalFinished().Connect([&](const Animation&) { ++fired; });
  timer.Play();
  EXPECT_NEAR(TimeToIdle(other), 0.5F, 1.5F * TICK);
  EXPECT_EQ(fired, 1);
  const WeakHandle weak(other);
  other.Reset();
  EXPECT_FALSE(weak.GetHandle());
  timer.Play();
  EXPECT_EQ(fired, 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/busy-scene.h"
#include "observer.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Snapshots);

TEST_P(Snapshots, R1_EverythingGoesOnAsItDidTheFirstTime) {
  for (const float frame : {TICK, 1.0F / 144, 0.04F}) {
    const Showcase scene(ShowcaseConfig(Planar()));
    Observer observer(scene.stage);
    for (const int before : {0, 1, 25}) {
      RunFrames(scene.stage, before, frame);
      const StageSnapshot snapshot = scene.stage.TakeSnapshot();
      const Log first = observer.Watch(70, frame);
      for (int again = 0; again < 2; ++again) {
        scene.stage.Restore(snapshot);
        ASSERT_TRUE(SameLines(observer.Watch(70, frame), first)) << before << " frames of " << frame << " s before";
      }
      scene.stage.Restore(snapshot);
    }
  }
}

TEST_P(Snapshots, R1_TakingOneChangesNothing) {
  const Showcase plain(ShowcaseConfig(Planar()));
  const Showcase watched(ShowcaseConfig(Planar()));
  watched.world.SignalCollision().Connect([&](const auto&, const auto&) { watched.stage.TakeSnapshot(); });
  watched.world.SignalTick().Connect([&](const auto&, float) { watched.stage.TakeSnapshot(); });
  watched.stage.TakeSnapshot();
  EXPECT_TRUE(SameLines(Observer(watched.stage).Watch(60), Observer(plain.stage).Watch(60)));
}

TEST_P(Snapshots, R1_ALaterOneCanBeRestoredAfterAnEarlier) {
  const Showcase scene(ShowcaseConfig(Planar()));
  Observer observer(scene.stage);
  const StageSnapshot early = scene.stage.TakeSnapshot();
  RunFrames(scene.stage, 100);
  const StageSnapshot late = scene.stage.TakeSnapshot();
  const Log first = observer.Watch(50);
  scene.stage.Restore(early);
  scene.Find("piece 3").Unparent();
  RunFrames(scene.stage, 7);
  scene.stage.Restore(late);
  EXPECT_TRUE(SameLines(observer.Watch(50), first));
}

TEST_P(Snapshots, R2_RemovedActorsComeBackAndLaterOnesLeave) {
  const Actor parent = Box("parent", {0, 0, 0}, {20, 20, 20}, 0);
  const WeakHandle<Actor> child(Ball("child", {100, 0, 0}));
  parent.Add(child.GetHandle());
  const Actor top = Ball("top", {300, 0, 0});
  const DynamicsBody body = Body(top);
  const BodyId id = body.GetId();
  const StageSnapshot snapshot = stage.TakeSnapshot();

  child.GetHandle().Unparent();
  top.DisableDynamics();
  top.SetName("renamed");
  top.Add(parent);
  const Actor later = Ball("later", {500, 0, 0});
  const BodyId laterId = Body(later).GetId();
  Ticks(5);
  stage.Restore(snapshot);

  EXPECT_EQ(child.GetHandle().GetParent(), parent);
  EXPECT_EQ(stage.GetRootLayer().GetChildAt(0), parent);
  EXPECT_EQ(stage.GetRootLayer().GetChildAt(1), top);
  EXPECT_EQ(top.GetName(), "top");
  EXPECT_EQ(Body(top), body);
  EXPECT_EQ(world.FindBody(id), body);
  EXPECT_FALSE(later.GetParent());
  EXPECT_EQ(Body(Ball("again", {500, 0, 0})).GetId(), laterId) << "the same calls give the same ids";
  stage.Add(later);
  EXPECT_NE(Body(later).GetId(), laterId) << "and no two bodies share one";
}

TEST_P(Snapshots, R2_SlotsHearStartsAndEndsAlternate) {
  Floor();
  const Actor resting = Box("resting", {-200, -10, 0});
  const Actor ball = Ball("ball", {0, -200, 0});
  Log own;
  Body(ball).SignalCollision().Connect(
      [&own](const DynamicsBody&, const DynamicsCollision& hit) { own.push_back(Describe(hit)); });
  Ticks(2);
  const StageSnapshot inTheAir = stage.TakeSnapshot();
  Run(1);
  const StageSnapshot landed = stage.TakeSnapshot();

  log.clear();
  stage.Restore(inTheAir);
  EXPECT_EQ(log, Log{"end floor ball"}) << "and nothing of the pair that touches in both";
  EXPECT_EQ(events.back().GetImpactForce(), 0);
  stage.Restore(landed);
  EXPECT_EQ(log, (Log{"end floor ball", "start floor ball"}));
  EXPECT_GT(events.back().GetImpactForce(), 0);

  // The end of this one is still owed when the restore comes.
  ball.Unparent();
  stage.Restore(landed);
  Ticks(2);
  EXPECT_EQ(log.size(), 2U);
  EXPECT_EQ(own, (Log{"start ball floor", "end ball floor", "start ball floor"}));
}

TEST_P(Snapshots, R2_AnEndThatWasOwedIsOwedAgain) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  Ticks(3);
  box.Unparent();
  const StageSnapshot snapshot = stage.TakeSnapshot();
  Ticks(1);
  stage.Restore(snapshot);
  Ticks(1);
  EXPECT_EQ(log, (Log{"start floor box", "end floor box", "start floor box", "end floor box"}));
}

TEST_P(Snapshots, R2_WithNoEventsSlotsHearNothing) {
  Floor();
  const Actor ball = Ball("ball", {0, -100, 0});
  int sleepChanges = 0;
  Body(ball).SignalSleep().Connect([&](const DynamicsBody&, bool) { ++sleepChanges; });
  const StageSnapshot snapshot = stage.TakeSnapshot();
  ASSERT_TRUE(Settle());
  stage.Restore(snapshot, Stage::NO_EVENTS);
  EXPECT_EQ(log, Log{"start floor ball"});
  EXPECT_EQ(sleepChanges, 1);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, (Log{"start floor ball", "start floor ball"}));
  stage.Restore(snapshot);
  EXPECT_EQ(sleepChanges, 3) << "by default it is told that the ball is awake again";
}

TEST_P(Snapshots, R2_ABrokenJointIsWholeAgainWithItsSlots) {
  const Actor weight = Ball("weight", {0, 0, 0}, 20, 10);
  const DynamicsJoint rope = weight.AddRopeJoint(Vector3::ZERO, 50);
  rope.SetBreakingForce(50);
  int breaks = 0;
  rope.SignalBroken().Connect([&breaks](const DynamicsJoint&) { ++breaks; });
  const StageSnapshot snapshot = stage.TakeSnapshot();
  Run(1);
  ASSERT_TRUE(rope.IsBroken());
  const DynamicsJoint later = weight.AddRopeJoint(Vector3::ZERO, 5000);
  stage.Restore(snapshot);
  EXPECT_FALSE(rope.IsBroken());
  EXPECT_EQ(world.GetJoints(), std::vector{rope});
  EXPECT_FALSE(later.IsActive());
  Run(1);
  EXPECT_EQ(breaks, 2);
}

TEST_P(Snapshots, R2_ATerminatedWorldOpensAgain) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  const DynamicsField wind = DynamicsField::NewLinear(world, {1, 0, 0});
  Ticks(3);
  const StageSnapshot snapshot = stage.TakeSnapshot();
  stage.TerminateDynamics();
  const DynamicsWorld other = stage.InitializeDynamics(WorldConfig(!Planar()));
  const DynamicsField later = DynamicsField::NewDrag(other, 1);
  Ticks(3);
  stage.Restore(snapshot);
  EXPECT_EQ(stage.GetDynamicsWorld(), world);
  EXPECT_EQ(world.GetFields(), std::vector{wind});
  EXPECT_TRUE(other.GetFields().empty());
  box.Unparent();
  Ticks(1);
  EXPECT_EQ(log, (Log{"start floor box", "end floor box", "start floor box", "end floor box"}));
}

TEST_P(Snapshots, R2_ACharactersSlotsHearWhatDiffers) {
  Floor();
  const DynamicsCharacter hero = AddPlain(stage, {0, -100}).EnableCharacter(DynamicsCharacterConfig::New());
  Log heard;
  hero.SignalContactAdded().Connect([&heard](const auto&...) { heard.emplace_back("added"); });
  hero.SignalContactRemoved().Connect([&heard](const auto&...) { heard.emplace_back("removed"); });
  hero.Walk({});
  const StageSnapshot falling = stage.TakeSnapshot();
  Run(1);
  const StageSnapshot standing = stage.TakeSnapshot();
  stage.Restore(standing);
  EXPECT_EQ(heard, Log{"added"});
  stage.Restore(falling);
  EXPECT_EQ(hero.GetGroundState(), DynamicsCharacter::IN_AIR);
  stage.Restore(standing);
  EXPECT_EQ(heard, (Log{"added", "removed", "added"}));
}

TEST_P(Snapshots, ADragInProgressIsCancelled) {
  world.SetGravity({});
  stage.SetSize({800, 800});
  const Actor card = Box("card", {100, 100, 0}, {60, 60, 60});
  const DragBehavior drag = DragBehavior::New(card);
  std::vector<Vector3> releases;
  drag.SignalReleased().Connect([&](const DragBehavior&, const Vector3& velocity) { releases.push_back(velocity); });
  Finger finger{stage};
  finger.Down({100, 100});
  finger.Move({200, 100}, 0.2F);
  const StageSnapshot held = stage.TakeSnapshot();
  const float x = X(card);
  finger.Move({400, 100}, 0.2F);
  stage.Restore(held);
  EXPECT_FALSE(drag.IsDragging());
  finger.Move({400, 400}, 0.2F);
  finger.Up();
  EXPECT_TRUE(Settle());
  EXPECT_EQ(releases, std::vector{Vector3::ZERO});
  EXPECT_TRUE(Near(PositionOf(card), {x, 100, 0}));
}

TEST_P(Snapshots, AFingerThatOnlyTouchesGoesOnSoASliderCanRewindItsOwnStage) {
  stage.SetSize({800, 800});
  const Actor ball = Ball("ball", {500, 0, 0});
  std::vector<StageSnapshot> history;
  std::vector<float> heights;
  for (int frame = 0; frame < 30; ++frame) {
    history.push_back(stage.TakeSnapshot());
    heights.push_back(Y(ball));
    Ticks(1);
    if (frame == 0) {
      history.clear();
      heights.clear();
      AddPlain(stage, {15, 700}, {30, 30}).SignalTouched().Connect([&](const Actor&, const PointerEvent& event) {
        stage.Restore(history[static_cast<std::size_t>(event.position.x)]);
      });
    }
  }
  stage.FeedPointer({0, PointerEvent::DOWN, {20, 700}, 0});
  EXPECT_EQ(Y(ball), heights[20]);
  stage.FeedPointer({0, PointerEvent::MOTION, {3, 700}, 0.1});
  EXPECT_EQ(Y(ball), heights[3]);
}

TEST_P(Snapshots, FromASlotItTakesEffectAsTheUpdateReturns) {
  Floor();
  const Actor ball = Ball("ball", {0, -100, 0});
  const StageSnapshot checkpoint = stage.TakeSnapshot();
  world.SignalCollisionStart().Connect([&](const auto&...) { stage.Restore(checkpoint); });
  while (log.empty()) {
    ASSERT_TRUE(stage.Update(TICK));
  }
  EXPECT_EQ(Y(ball), -100);
  EXPECT_EQ(log, (Log{"start floor ball", "end floor ball"}));
}

TEST_P(Snapshots, AnIdleStageWakesToBeDrawnAndRestsAgain) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  const StageSnapshot asleep = stage.TakeSnapshot();
  box.SetPosition(300, -10);
  ASSERT_TRUE(Settle());
  int wakes = 0;
  stage.SignalWake().Connect([&wakes](const Stage&) { ++wakes; });
  stage.Restore(asleep);
  EXPECT_EQ(wakes, 1);
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_EQ(std::ranges::count(stage.GetChangedActors(), box), 1);
  EXPECT_TRUE(Body(box).IsSleeping());
}

TEST(SnapshotsOfBehaviours, AnimationsAndScrollersGoBack) {
  const Stage stage = Stage::New();
  const Actor actor = AddPlain(stage, {0, 0});
  const Animation move = Animation::New(1);
  move.MoveTo(actor, {600, 0, 0});
  move.Play();
  const Animation timer = Animation::New(stage, 1);
  timer.Play();
  const Scroller scroller = Scroller::New(stage);
  scroller.SetRange(ScrollRange{0, 500});
  RunFrames(stage, 30);
  timer.Pause();
  const StageSnapshot half = stage.TakeSnapshot();

  timer.Play();
  RunFrames(stage, 40);
  const Animation later = Animation::New(1);
  later.MoveTo(actor, {0, 600, 0});
  later.Play();
  scroller.SetPosition(200);
  RunFrames(stage, 5);
  std::vector<float> scrolled;
  scroller.SignalScrolled().Connect([&scrolled](const Scroller&, float position) { scrolled.push_back(position); });
  stage.Restore(half);

  EXPECT_EQ(scrolled, std::vector{0.0F});
  EXPECT_EQ(later.GetState(), Animation::STOPPED);
  EXPECT_EQ(timer.GetState(), Animation::PAUSED);
  EXPECT_EQ(stage.GetAnimations(), (std::vector{move, timer}));
  RunFrames(stage, 15);
  EXPECT_TRUE(Near(PositionOf(actor), {450, 0, 0}, 0.01F));
}

TEST_P(Snapshots, WrongCallsAreRefused) {
  EXPECT_REFUSED(stage.Restore({}), "snapshot is empty");
  EXPECT_REFUSED(stage.Restore(Stage::New().TakeSnapshot()), "another stage");
  const StageSnapshot snapshot = stage.TakeSnapshot();
  Floor();
  Log refusals;
  Body(Box("box", {0, -10, 0})).SetContactModifier([&](const auto&...) {
    refusals = {RefusalOf([&] { stage.TakeSnapshot(); }), RefusalOf([&] { stage.Restore(snapshot); })};
  });
  Ticks(2);
  ASSERT_EQ(refusals.size(), 2U);
  for (const std::string& refusal : refusals) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "between frames", refusal);
  }
}

TEST_P(Snapshots, OneKeepsActorsAliveNoLongerThanItOrItsStageLives) {
  const WeakHandle<Actor> removed(Ball("removed", {}));
  StageSnapshot snapshot = stage.TakeSnapshot();
  removed.GetHandle().Unparent();
  Ticks(3);
  EXPECT_TRUE(removed.GetHandle());
  snapshot.Reset();
  EXPECT_FALSE(removed.GetHandle());

  WeakHandle<Actor> head;
  {
    const BusyScene busy(Planar());
    snapshot = busy.stage.TakeSnapshot();
    Body(busy.head).SignalCollision().Connect([snapshot](const auto&...) {});
    head = WeakHandle(busy.head);
  }
  EXPECT_FALSE(head.GetHandle());
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <random>

#include "../support/busy-scene.h"

namespace DaliDynamics::Testing {
namespace {

void UseEveryHandle(const BusyScene& scene) {
  scene.drag.SetEnabled(false);
  scene.drag.SetEnabled(true);
  scene.scroller.Fling(100);
  scene.animation.Play();
  scene.field.SetStrength(2);
  scene.monitor.SetRegion(Region::Circle({}, 5000));
}

TEST(BehaviorLifetimes, AStageThatDiesInMidMotionLeavesSafeHandlesAndNoCycles) {
  auto scene = std::make_unique<BusyScene>(true);
  scene->finger.Move({300, 100}, 0.1F);
  const WeakHandle stage(scene->stage);
  scene->stage = scene->finger.stage = {};
  EXPECT_FALSE(stage.GetHandle());
  EXPECT_FALSE(scene->drag.IsDragging());
  EXPECT_EQ(scene->animation.GetState(), Animation::STOPPED);
  UseEveryHandle(*scene);

  std::vector<WeakHandle<BaseHandle>> all;
  for (const BaseHandle& handle :
       std::initializer_list<BaseHandle>{scene->head, scene->snapped, scene->loose, scene->drag, scene->animation,
                                         scene->scroller, scene->field, scene->monitor}) {
    all.emplace_back(handle);
  }
  scene.reset();
  for (std::size_t index = 0; index < all.size(); ++index) {
    EXPECT_FALSE(all[index].GetHandle()) << index;
  }
}

TEST(BehaviorLifetimes, HandlesOutliveTheirActors) {
  const Stage stage = Stage::New();
  Actor viewport = AddPlain(stage, {0, 0});
  viewport.Add(Actor::New());
  const DragBehavior drag = DragBehavior::New(viewport);
  const Scroller scroller = Scroller::New(viewport, viewport.GetChildAt(0));
  Finger finger{stage};
  finger.Down({0, 0});
  std::exchange(viewport, {}).Unparent();
  finger.Flick({600, 0});
  EXPECT_FALSE(drag.GetActor());
  EXPECT_FALSE(drag.GetSnapTarget());
  scroller.DragBy(10);
  EXPECT_FALSE(stage.Update(TICK));
}

// Does anything to the scene, from outside and from its slots. Returns the world's hash, once all has been stopped.
std::uint64_t Meddle(unsigned seed) {
  BusyScene scene(seed % 2 == 0);
  const Stage elsewhere = Stage::New();
  std::minstd_rand random(seed);
  const std::vector actors{scene.head, scene.snapped, scene.paddle, scene.loose, scene.viewport, scene.content};
  const auto any = [&] { return actors[random() % actors.size()]; };
  const auto number = [&] { return static_cast<float>(random() % 2000); };
  const std::vector<std::function<void()>> deeds{
      [&] { any().Unparent(); },
      [&] { scene.stage.Add(any()); },
      [&] { scene.stage.Add(scene.head); },
      [&] { elsewhere.Add(any()); },
      [&] { any().DisableDynamics(); },
      [&] { any().EnableDynamics(DynamicsBodyConfig::New()).SnapTo({number(), number(), 0}, Turn(number())); },
      [&] { any().EnableDynamics(DynamicsBodyConfig::New()).SetKinematic(random() % 2 == 0); },
      [&] { any().SetScale(static_cast<float>(random() % 3)); },
      [&] { scene.stage.SetSize({number(), number()}); },
      [&] { scene.stage.SetReducedMotion(random() % 4 == 0); },
      [&] { scene.stage.TerminateDynamics(); },
      [&] { scene.stage.InitializeDynamics(WorldConfig(seed % 2 == 0)); },
      [&] { scene.finger.Down(PositionOf(any()).GetVectorXY()); },
      [&] { scene.finger.Down(PositionOf(scene.head).GetVectorXY()); },
      [&] { scene.finger.Up(); },
      [&] { scene.animation.Pause(); },
      [&] { scene.animation.Stop(); },
      [&] { UseEveryHandle(scene); }};
  int fromSlots = 0;
  const auto meddle = [&](const auto&...) {
    if (random() % 4 == 0 && ++fromSlots < 100) {
      deeds[random() % deeds.size()]();
    }
  };
  ConnectionTracker slots;
  int held = 1;
  scene.drag.SignalStarted().Connect(&slots, [&](const DragBehavior&) { EXPECT_EQ(++held, 1); });
  scene.drag.SignalReleased().Connect(&slots, [&](const DragBehavior&, const Vector3&) { EXPECT_EQ(--held, 0); });
  scene.drag.SignalStarted().Connect(&slots, meddle);
  scene.drag.SignalMoved().Connect(&slots, meddle);
  scene.drag.SignalReleased().Connect(&slots, meddle);
  scene.scroller.SignalScrolled().Connect(&slots, meddle);
  scene.world.SignalTick().Connect(&slots, meddle);
  scene.world.SignalCollision().Connect(&slots, meddle);
  for (int frame = 0; frame < 200; ++frame) {
    meddle();
    scene.finger.Jump(scene.finger.position + Vector2(number() - 1000, number() - 1000) / 50);
    elsewhere.Update(TICK);
  }
  fromSlots = 100;
  const std::uint64_t hash = scene.stage.InitializeDynamics(WorldConfig(true)).GetStateHash();
  scene.finger.Up();
  scene.animation.Stop();
  scene.animation.SignalFinished().DisconnectAll();  // once stopped, it has no stage to drop the slot that holds it
  scene.stage.TerminateDynamics();
  EXPECT_TRUE(GoesIdle(scene.stage));
  EXPECT_TRUE(GoesIdle(elsewhere));
  EXPECT_EQ(held, 0);
  for (const Actor& actor : actors) {
    EXPECT_TRUE(std::isfinite(PositionOf(actor).Length()));
    scene.stage.Add(actor);
  }
  return hash;
}

TEST(BehaviorLifetimes, AnythingMayHappenAtAnyTimeAndItReplays) {
  for (unsigned seed = 1; seed <= 100; ++seed) {
    SWEEP("seed " << seed);
    EXPECT_EQ(Meddle(seed), Meddle(seed));
  }
}

TEST(BehaviorTime, TheSameInputsAtTheSameTicksGiveTheSameBitsAtAnyFrameRate) {
  std::set<std::pair<std::uint64_t, float>> outcomes;
  for (const int rate : {30, 60, 120, 144}) {
    BusyScene scene(true);
    int tick = 0;
    scene.world.SignalTick().Connect(&scene.tracker, [&](const DynamicsWorld&, float seconds) {
      scene.finger.seconds += seconds;
      scene.finger.position += {9, 16};
      scene.finger.Feed(++tick == 30 ? PointerEvent::UP : PointerEvent::MOTION);
    });
    for (int frame = 0; frame < rate; ++frame) {
      scene.stage.Update(1 / static_cast<float>(rate));
    }
    outcomes.emplace(scene.world.GetStateHash(), scene.scroller.GetCurrentPosition());
  }
  EXPECT_EQ(outcomes.size(), 1U);
}

TEST(AwakeActors, NameWhatAnimationsAndScrollersMove) {
  BusyScene scene(true);
  scene.field.Remove();
  scene.loose.Unparent();
  scene.finger.Rest(1.5F);
  const std::vector<Actor> awake = scene.world.GetAwakeActors();
  EXPECT_EQ(std::set(awake.begin(), awake.end()), (std::set{scene.snapped, scene.paddle, scene.content}));
}

TEST(SmallSettings, AnActorKeepsUserDataAndACharacterTakesGroups) {
  const Actor actor = Actor::New();
  EXPECT_EQ(actor.GetUserData(), 0U);
  actor.SetUserData(UINT64_MAX);
  EXPECT_EQ(actor.GetUserData(), UINT64_MAX);
  const DynamicsCharacterConfig config = DynamicsCharacterConfig::New();
  config.SetCollidesWith({1, 8});
  EXPECT_EQ(config.GetCollisionMask(), 9U);
  config.SetCollidesWith(std::vector{2, 4});
  EXPECT_EQ(config.GetCollisionMask(), 6U);
}

}  // namespace
}  // namespace DaliDynamics::Testing

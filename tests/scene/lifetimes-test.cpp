#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Each link holds the one before it. Far fewer would overflow the stack if their destructors nested.
template <typename Handle, typename MakeLink>
void ExpectAChainToDie(const MakeLink& makeLink, int links = 100000) {
  Handle last = makeLink(Handle());
  const WeakHandle first(last);
  for (int link = 1; link < links; ++link) {
    last = makeLink(last);
  }
  EXPECT_TRUE(first.GetHandle());
  last.Reset();
  EXPECT_FALSE(first.GetHandle());
}

TEST(Lifetimes, B4AChainOfActorsThatHoldEachOtherInSlotsDies) {
  ExpectAChainToDie<Actor>([](const Actor& previous) {
    Actor actor = Actor::New();
    actor.SignalTapped().Connect([previous](const auto&...) {});
    return actor;
  });
}

TEST(Lifetimes, B4AChainThroughContactModifiersDies) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  ExpectAChainToDie<Actor>([&config](const Actor& previous) {
    Actor actor = Actor::New();
    actor.EnableDynamics(config).SetContactModifier([previous](const DynamicsCollision&, ContactSettings&) {});
    return actor;
  });
}

TEST(Lifetimes, B4AChainThroughEasingFunctionsDies) {
  ExpectAChainToDie<Animation>([](const Animation& previous) {
    Animation animation = Animation::New(1);
    animation.SetDefaultEasing([previous](float progress) { return progress; });
    return animation;
  });
}

TEST(Lifetimes, AnAnimationWhoseSlotHoldsItDiesWithItsStage) {
  enum Fate : std::uint8_t { NEVER_PLAYED, FINISHED, STOPPED, PAUSED, ACTOR_REMOVED };
  for (const Fate fate : {NEVER_PLAYED, FINISHED, STOPPED, PAUSED, ACTOR_REMOVED}) {
    WeakHandle<Animation> weak;
    {
      const TestScene scene;
      const Actor actor = scene.Box("box", {});
      const Animation animation = Animation::New(0.1F);
      weak = WeakHandle(animation);
      animation.OpacityTo(actor, 0);
      animation.SignalFinished().Connect([animation, actor](const Animation&) { actor.Unparent(); });
      if (fate != NEVER_PLAYED) {
        animation.Play();
        scene.Ticks(fate == FINISHED ? 20 : 1);
      }
      if (fate == PAUSED) {
        animation.Pause();
      } else {
        animation.Stop();
      }
      if (fate == ACTOR_REMOVED) {
        actor.Unparent();
      }
      scene.Ticks(2);
    }
    EXPECT_FALSE(weak.GetHandle()) << int{fate};
  }
}

TEST(Lifetimes, AnAnimationKeepsItsSlotsWhenItsActorHasMovedToAnotherStage) {
  const TestScene second;
  const Animation animation = Animation::New(0.1F);
  int finishes = 0;
  animation.SignalFinished().Connect([&finishes](const Animation&) { ++finishes; });
  {
    const TestScene first;
    const Actor actor = first.Box("box", {});
    animation.OpacityTo(actor, 0);
    animation.Play();
    first.Ticks(20);
    second.stage.Add(actor);
  }
  animation.Play();
  second.Ticks(20);
  EXPECT_EQ(finishes, 2);
}

TEST(Lifetimes, AScrollerAtRestWhoseSlotHoldsItDiesWithItsStage) {
  WeakHandle<Scroller> weak;
  {
    const TestScene scene;
    const Scroller scroller = Scroller::New(scene.stage);
    scroller.SignalSettled().Connect([scroller](const auto&...) {});
    weak = WeakHandle(scroller);
    scene.Settle();
  }
  EXPECT_FALSE(weak.GetHandle());
}

TEST(Lifetimes, ManyPassersByLeaveTheChangesThatAHostNeeds) {
  const Stage stage = Stage::New();
  stage.Add(Actor::New());
  stage.GetRootLayer().GetChildAt(0).SetName("shown");
  stage.Update(TICK);
  stage.Update(TICK);
  const auto pass = [&stage](const Actor& actor) {
    stage.Add(actor);
    actor.Unparent();
  };
  {
    const Actor shown = stage.GetRootLayer().GetChildAt(0);
    shown.Unparent();
    pass(shown);
  }
  const Actor held = Actor::New();
  held.SetName("held");
  pass(held);
  for (int count = 0; count < 5000; ++count) {
    pass(Actor::New());
  }
  stage.Update(TICK);
  EXPECT_EQ(std::ranges::count(stage.GetChangedActors(), "shown", &Actor::GetName), 1);
  EXPECT_EQ(std::ranges::count(stage.GetChangedActors(), "held", &Actor::GetName), 1);
}

TEST(Lifetimes, AHostHearsOfAnActorThatLeftByWayOfAnotherStage) {
  const Stage stage = Stage::New();
  const Stage other = Stage::New();
  stage.Add(Actor::New());
  stage.GetRootLayer().GetChildAt(0).SetName("shown");
  for (int frame = 0; frame < 2; ++frame) {
    stage.Update(TICK);
    other.Update(TICK);
  }
  other.Add(stage.GetRootLayer().GetChildAt(0));
  other.GetRootLayer().GetChildAt(0).Unparent();
  other.Update(TICK);
  other.Update(TICK);
  for (int count = 0; count < 5000; ++count) {
    const Actor passing = Actor::New();
    stage.Add(passing);
    passing.Unparent();
  }
  stage.Update(TICK);
  EXPECT_EQ(std::ranges::count(stage.GetChangedActors(), "shown", &Actor::GetName), 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(ForcedEnds);

TEST_P(ForcedEnds, E4_TheEndComesBeforeTheNextTickWithBothNames) {
  const Change changes[] = {
      {"removed", [](const TestScene& scene, const Actor& actor) { scene.stage.Remove(actor.GetParent()); }},
      {"unparented", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
      {"disabled", [](const TestScene&, const Actor& actor) { actor.DisableDynamics(); }},
      {"teleported", [](const TestScene&, const Actor& actor) { actor.Teleport({0, -500, 0}); }},
      {"filtered out", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionMask(0); }},
      {"outside the root",
       [](const TestScene& scene, const Actor& actor) { scene.world.SetRootActor(actor.GetParent()); }},
  };
  for (const Change& change : changes) {
    for (const int ticks : {5, 70}) {  // awake, asleep
      SCOPED_TRACE(::testing::Message() << change.name << " after " << ticks << " ticks");
      TestScene scene(Planar());
      scene.Floor();
      {
        const Actor holder = Actor::New();
        const Actor box = scene.Box("box", {0, -10, 0});
        scene.stage.Add(holder);
        holder.Add(box);
        scene.Ticks(ticks);
        scene.events.clear();
        change.apply(scene, box);
      }  // No handle is left, so an actor that left the stage is destroyed too.
      EXPECT_EQ(scene.log, Log{"start floor box"});
      scene.world.SignalTick().Connect([&](auto, float) { scene.log.emplace_back("tick"); });
      scene.Ticks(2);
      EXPECT_EQ(scene.log, (Log{"start floor box", "end floor box", "tick", "tick"}));
    }
  }
}

TEST_P(ForcedEnds, E4_ATeleportOrANewParentThatLeavesThePairTouchingIsSilent) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  const Actor holder = Actor::New();
  stage.Add(holder);
  Ticks(5);
  box.Teleport({300, Y(box), 0});
  Ticks(5);
  holder.Add(box);
  Ticks(5);
  holder.SetPosition(50, 0);
  Ticks(5);
  EXPECT_NEAR(X(box), 350, 0.5);
  EXPECT_EQ(log, Log{"start floor box"});
}

TEST_P(ForcedEnds, E4_ABodyThatLeavesAndReturnsWithinAFrameStaysPaired) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  Ticks(5);
  box.Unparent();
  stage.Add(box);
  Ticks(5);
  EXPECT_EQ(Body(box).GetContacts().size(), 1U);
  stage.TerminateDynamics();
  EXPECT_TRUE(Paired(log));
}

TEST_P(ForcedEnds, E4_TerminateDeliversTheOpenEndsBeforeItReturns) {
  Floor();
  Box("a", {0, -10, 0});
  const Actor b = Box("b", {100, -10, 0});
  ASSERT_TRUE(Settle());
  b.Unparent();
  stage.TerminateDynamics();
  EXPECT_EQ(log.size(), 4U);
  EXPECT_TRUE(Paired(log));
}

TEST_P(ForcedEnds, E4_TerminateFromASlotQueuesTheEndsBehindPendingEvents) {
  Floor();
  Box("a", {0, -9.9F, 0});
  Box("b", {100, -9.9F, 0});
  world.SignalCollisionStart().Connect([&](auto, auto) { stage.TerminateDynamics(); });
  stage.Update(4 * TICK);
  EXPECT_EQ(log, (Log{"start floor a", "start floor b", "end floor a", "end floor b"}));
  EXPECT_FALSE(stage.GetDynamicsWorld());
}

TEST_P(ForcedEnds, E4_AStagesDestructionEmitsNothing) {
  Floor();
  Box("box", {0, -10, 0});
  Ticks(5);
  const WeakHandle<Stage> weak(stage);
  stage.Reset();
  EXPECT_FALSE(weak.GetHandle());
  EXPECT_EQ(log, Log{"start floor box"});
}

}  // namespace
}  // namespace DaliDynamics::Testing

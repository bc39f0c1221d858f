#include "../support/contract-checks.h"

#include <algorithm>
#include <stdexcept>
#include <thread>
#include <tuple>

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Delivery);

TEST_P(Delivery, E7_TheListComesFirstThenEachPairsWorldAndBodySignals) {
  const Actor actors[] = {Floor(), Box("a", {100, -9.9F, 0}), Box("b", {0, -9.9F, 0})};
  world.SignalCollisionStart().Connect([&](auto, auto) { log.emplace_back("starts"); });
  world.SignalCollisionActive().Connect([&](auto, auto) { log.emplace_back("actives"); });
  world.SignalCollisionEnd().Connect([&](auto, auto) { log.emplace_back("ends"); });
  for (const Actor& actor : actors) {
    Body(actor).SignalCollision().Connect([&](const DynamicsBody& body, const DynamicsCollision& collision) {
      EXPECT_TRUE(collision.GetActorA() == body.GetActor());
      log.push_back("own " + Describe(collision));
    });
  }
  Ticks(1);
  EXPECT_EQ(log, (Log{"starts", "start floor a", "own start floor a", "own start a floor", "start floor b",
                      "own start floor b", "own start b floor", "actives"}));
  log.clear();
  actors[1].Unparent();
  Ticks(1);
  EXPECT_EQ(log, (Log{"ends", "end floor a", "own end floor a", "own end a floor", "actives"}));
  EXPECT_EQ(&world.CollisionSignal(), &world.SignalCollision());
}

TEST_P(Delivery, E7_EachTickGoesByPhaseAndThenByIds) {
  enum Phase { START, ACTIVE, END, SLEEP };
  std::vector<std::tuple<Phase, BodyId, BodyId>> heard;
  std::set<Phase> phases;
  const auto listen = [&](Phase phase) {
    return [&, phase](const DynamicsWorld&, std::span<const DynamicsCollision> pairs) {
      EXPECT_FALSE(pairs.empty());
      for (const DynamicsCollision& pair : pairs) {
        EXPECT_LT(Body(pair.GetActorA()).GetId(), Body(pair.GetActorB()).GetId());
        heard.emplace_back(phase, Body(pair.GetActorA()).GetId(), Body(pair.GetActorB()).GetId());
      }
    };
  };
  world.SignalCollisionStart().Connect(&tracker, listen(START));
  world.SignalCollisionActive().Connect(&tracker, listen(ACTIVE));
  world.SignalCollisionEnd().Connect(&tracker, listen(END));
  std::vector<Actor> actors = AddHeap(*this);
  actors.push_back(Box("apart", {-2000, -10, 0}));
  actors.push_back(Box("apart too", {-3000, -10, 0}));
  for (const Actor& actor : actors) {
    Body(actor).SignalSleep().Connect(
        [&](const DynamicsBody& body, bool) { heard.emplace_back(SLEEP, body.GetId(), BodyId::NONE); });
  }
  for (int tick = 0; tick < 120; ++tick) {
    heard.clear();
    Ticks(1);
    ASSERT_TRUE(std::is_sorted(heard.begin(), heard.end())) << "tick " << tick;
    for (const auto& event : heard) {
      phases.insert(std::get<Phase>(event));
    }
  }
  EXPECT_EQ(phases.size(), 4U);
}

TEST_P(Delivery, E7_SignalsFireAfterEachTickOnTheThreadThatUpdates) {
  Floor();
  Box("box", {0, -9.9F, 0});
  std::string order;
  std::set<std::thread::id> threads;
  world.SignalTick().Connect([&](auto, float) { order += 't'; });
  world.SignalCollisionActive().Connect([&](auto, auto) {
    order += 'a';
    threads.insert(std::this_thread::get_id());
  });
  std::thread updater([&] { stage.Update(3 * TICK); });
  const std::thread::id id = updater.get_id();
  updater.join();
  EXPECT_EQ(order, "tatata");
  EXPECT_EQ(threads, std::set{id});
}

TEST_P(Delivery, E7_E8_WhateverASlotDoesLaterSlotsHearEachPairAlternate) {
  const Change changes[] = {
      {"remove", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
      {"remove and add",
       [](const TestScene& scene, const Actor& actor) {
         actor.Unparent();
         scene.stage.Add(actor);
       }},
      {"remove all",
       [](const TestScene& scene, const Actor&) {
         while (scene.stage.GetRootLayer().GetChildCount() > 0) {
           scene.stage.Remove(scene.stage.GetRootLayer().GetChildAt(0));
         }
       }},
      {"disable", [](const TestScene&, const Actor& actor) { actor.DisableDynamics(); }},
      {"teleport", [](const TestScene&, const Actor& actor) { actor.Teleport({0, -60, 0}); }},
      {"resize", [](const TestScene&, const Actor& actor) { actor.SetSize(actor.GetCurrentSize() * 0.9F); }},
      {"filter", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionMask(0); }},
      {"push", [](const TestScene&, const Actor& actor) { Body(actor).ApplyImpulse({0, -1, 0}); }},
      {"add",
       [](const TestScene& scene, const Actor& actor) {
         scene.Ball("new" + std::to_string(scene.stage.GetRootLayer().GetChildCount()), actor.GetCurrentPosition());
       }},
      {"connect",
       [](const TestScene& scene, const Actor&) { scene.world.SignalCollision().Connect([](auto, auto) {}); }},
      {"disconnect", [](const TestScene&, const Actor& actor) { Body(actor).SignalCollision().DisconnectAll(); }},
      {"terminate", [](const TestScene& scene, const Actor&) { scene.stage.TerminateDynamics(); }},
  };
  for (const Change& change : changes) {
    for (const bool onEnd : {false, true}) {
      for (const bool onA : {false, true}) {
        SCOPED_TRACE(::testing::Message() << change.name << ", on an end " << onEnd << ", on A " << onA);
        const TestScene scene(Planar());
        Log later;
        int applied = 0;
        AddHeap(scene);
        scene.world.SignalCollision().Connect([&](const DynamicsWorld&, const DynamicsCollision& collision) {
          const Actor actor = onA ? collision.GetActorA() : collision.GetActorB();
          if (collision.IsEnded() == onEnd && Body(actor) && applied < 6) {
            ++applied;
            change.apply(scene, actor);
          }
        });
        scene.world.SignalCollision().Connect([&](auto, const auto& pair) { later.push_back(Describe(pair)); });
        for (int frame = 0; frame < 10; ++frame) {
          scene.stage.Update(3 * TICK);
        }
        EXPECT_GT(applied, 0);
        applied = 6;
        scene.stage.TerminateDynamics();
        EXPECT_TRUE(Paired(later));
        EXPECT_EQ(later, scene.log);
      }
    }
  }
}

TEST_P(Delivery, E8_ABodysSlotMayDisableItAndStillHearsTheEnd) {
  Floor();
  Log own;
  Body(Ball("ball", {0, -11, 0})).SignalCollision().Connect([&](auto, const DynamicsCollision& collision) {
    own.push_back(Describe(collision));
    collision.GetActorA().DisableDynamics();
    collision.GetActorA().Unparent();
  });
  Ticks(10);
  EXPECT_EQ(own, (Log{"start ball floor", "end ball floor"}));
}

TEST_P(Delivery, E8_ASlotMayDropTheLastHandleOfTheStage) {
  Floor();
  Ball("ball", {0, -9.9F, 0});
  const WeakHandle<Stage> weak(stage);
  world.SignalCollision().Connect([&](auto, auto) { stage.Reset(); });
  stage.Update(3 * TICK);
  EXPECT_FALSE(weak.GetHandle());
}

TEST_P(Delivery, E8_ANestedUpdateIsRefused) {
  Floor();
  Ball("ball", {0, -9.9F, 0});
  int refusals = 0;
  const auto nest = [&](auto, auto) {
    EXPECT_THROW(stage.Update(TICK), DaliException);
    ++refusals;
  };
  world.SignalTick().Connect(nest);
  world.SignalCollision().Connect(nest);
  Ticks(1);
  EXPECT_EQ(refusals, 2);
}

TEST_P(Delivery, E9_AThrowingSlotRobsNobodyAndTheFirstExceptionFollowsTheFrame) {
  Floor();
  const Actor a = Box("a", {0, -9.9F, 0});
  Box("b", {100, -9.9F, 0});
  const Actor falling = Ball("falling", {0, -1000, 0});
  world.SignalCollisionStart().Connect([](auto, auto) { throw std::range_error("first"); });
  world.SignalCollision().Connect([](auto, auto) { throw std::logic_error("later"); });
  int heard = 0;
  world.SignalCollisionStart().Connect([&](auto, auto) { ++heard; });
  world.SignalCollision().Connect([&](auto, auto) { ++heard; });
  Body(a).SignalCollision().Connect([&](auto, auto) { ++heard; });
  EXPECT_THROW(stage.Update(6 * TICK), std::range_error);
  EXPECT_EQ(heard, 1 + 2 + 1);
  EXPECT_NEAR(Y(falling), -1000 + 5, 0.01);
  stage.Update(6 * TICK);
  EXPECT_NEAR(Y(falling), -1000 + 20, 0.01);
  EXPECT_THROW(stage.TerminateDynamics(), std::logic_error);
  EXPECT_TRUE(Paired(log));
}

TEST_P(Delivery, E9_AThrowingTickSlotCostsNoTick) {
  const Actor falling = Ball("falling", {});
  world.SignalTick().Connect([](auto, float) { throw std::range_error("tick"); });
  EXPECT_THROW(stage.Update(6 * TICK), std::range_error);
  EXPECT_NEAR(Y(falling), 5, 0.01);
}

}  // namespace
}  // namespace DaliDynamics::Testing

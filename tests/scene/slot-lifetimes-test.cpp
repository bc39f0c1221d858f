#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

/// A card with a close button whose slot holds the card.
WeakHandle<Actor> AddCapturedCard(const Stage& stage) {
  const Actor card = AddPlain(stage, {100, 100});
  const Actor button = AddPlain(stage, {});
  card.Add(button);
  button.SignalTapped().Connect([card](const auto&...) { card.Unparent(); });
  DragBehavior::New(card).SignalSettled().Connect([card](const auto&) { card.Unparent(); });
  card.EnableDynamics(DynamicsBodyConfig::New()).SignalCollision().Connect([card](const auto&...) { card.Unparent(); });
  return WeakHandle(card);
}

TEST(SlotLifetimes, WhatWasOnAStageLosesItsSlotsWithIt) {
  Stage stage = Stage::New();
  const WeakHandle<Actor> staying = AddCapturedCard(stage);
  const WeakHandle<Actor> closed = AddCapturedCard(stage);
  closed.GetHandle().Unparent();
  stage.Update(TICK);
  stage.Reset();
  EXPECT_FALSE(staying.GetHandle());
  EXPECT_FALSE(closed.GetHandle());
}

TEST(SlotLifetimes, WhatHasMovedToAnotherStageKeepsThemUntilThatOneDies) {
  Stage first = Stage::New();
  Stage second = Stage::New();
  const WeakHandle<Actor> card = AddCapturedCard(first);
  second.Add(card.GetHandle());
  first.Reset();
  second.FeedPointer({0, PointerEvent::DOWN, {80, 80}, 1});
  second.FeedPointer({0, PointerEvent::UP, {80, 80}, 1.05});
  ASSERT_TRUE(card.GetHandle());
  EXPECT_FALSE(card.GetHandle().OnStage());
  second.Reset();
  EXPECT_FALSE(card.GetHandle());
}

TEST(SlotLifetimes, ASlotThatIsConnectedWithAHandleDoesNotKeepItAlive) {
  const Stage stage = Stage::New();
  Actor card = AddPlain(stage, {100, 100});
  const WeakHandle weak(card);
  const Actor button = AddPlain(stage, {});
  card.Add(button);
  Vector2 tapped;
  button.SignalTapped().Connect(card, [&](const Actor& held, const Actor&, const Vector2& position) {
    EXPECT_TRUE(held == weak.GetHandle());
    tapped = position;
  });
  button.SignalTapped().Connect(card, &Actor::Unparent);
  card.Reset();
  Finger finger{stage};
  finger.Down({80, 80});
  finger.Up();
  stage.Update(TICK);
  stage.Update(TICK);  // the first lists it as changed
  EXPECT_EQ(tapped, Vector2(80, 80));
  EXPECT_FALSE(weak.GetHandle());
  EXPECT_EQ(button.SignalTapped().GetConnectionCount(), 0U);
  EXPECT_REFUSED(button.SignalTapped().Connect(Actor(), &Actor::Unparent), "handle");
}

TEST(SlotLifetimes, AFieldGoesWithTheActorOfItsRegion) {
  const TestScene scene(true);
  scene.Ball("ball", {});
  Actor fan = AddPlain(scene.stage, {});
  DynamicsField::NewDrag(scene.world, 1).SetRegion(Region::Of(fan, 50));
  fan.Unparent();
  scene.Ticks(1);
  EXPECT_EQ(scene.world.GetFields().size(), 1U);  // it may come back
  fan.Reset();
  scene.Ticks(2);
  EXPECT_EQ(scene.world.GetFields().size(), 0U);
}

}  // namespace
}  // namespace DaliDynamics::Testing

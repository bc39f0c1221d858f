#include "../support/finger.h"

// Who has an actor when a finger, a snap and an animation all want it.
namespace DaliDynamics::Testing {
namespace {

struct Takeover : ::testing::Test, TestScene {
  Takeover() : TestScene(true) {}
  using TestScene::Run;

  Actor AddSnapped() const {
    Actor item = Box("item", {100, 100, 0}, {40, 40, 40});
    DragBehavior::New(item);
    Body(item).SnapTo({100, 100, 0});
    EXPECT_TRUE(Settle());
    return item;
  }
  DragBehavior AddCard() const {
    DragBehavior drag = DragBehavior::New(AddPlain(stage, {100, 100}));
    drag.SetSnapPoints({{100, 100, 0}, {500, 100, 0}});
    return drag;
  }

  Finger finger{stage};
};

TEST_F(Takeover, APressThatGoesNowhereLeavesABodySnappedAndADragDoesNot) {
  const Actor item = AddSnapped();
  for (const float seconds : {0.1F, 0.1F, 1.0F}) {
    finger.Down({100, 100});
    finger.Move({104, 100}, seconds);
    finger.Up();
    EXPECT_TRUE(Settle());
    EXPECT_EQ(PositionOf(item), Vector3(100, 100, 0));
  }
  finger.Down({100, 100});
  finger.Move({130, 100}, 0.2F);
  finger.Move({100, 100}, 0.2F);
  finger.PutDown();
  Run(0.5F);
  EXPECT_GT(Y(item), 200);
}

TEST_F(Takeover, ReleaseSnapCountsDuringAPress) {
  const Actor item = AddSnapped();
  finger.Down({100, 100});
  Body(item).ReleaseSnap();
  finger.Up();
  EXPECT_FALSE(Body(item).GetSnapTarget());
}

TEST_F(Takeover, ASnapshotFromTheStartOfADragUndoesIt) {
  const Actor item = AddSnapped();
  StageSnapshot before;
  DragBehavior::Find(item).SignalStarted().Connect(&tracker,
                                                   [&](const DragBehavior&) { before = stage.TakeSnapshot(); });
  finger.Down({100, 100});
  finger.Move({300, 100}, 0.3F);
  finger.PutDown();
  Run(0.5F);
  stage.Restore(before);
  EXPECT_TRUE(Settle());
  EXPECT_EQ(PositionOf(item), Vector3(100, 100, 0));
}

TEST_F(Takeover, AnAnimationEndsAThrowForGood) {
  const DragBehavior drag = AddCard();
  int settled = 0;
  drag.SignalSettled().Connect([&settled](const DragBehavior&) { ++settled; });
  drag.Throw({1000, 0, 0});
  Ticks(10);
  const Animation animation = Animation::New(0.1F);
  animation.MoveTo(drag.GetActor(), {100, 20, 0});
  animation.Play();
  EXPECT_TRUE(Settle());
  EXPECT_EQ(PositionOf(drag.GetActor()), Vector3(100, 20, 0));
  EXPECT_EQ(settled, 1);
}

TEST_F(Takeover, AThrowTakesAnActorFromAnAnimationButATapDoesNot) {
  for (const bool thrown : {true, false}) {
    const DragBehavior drag = DragBehavior::New(AddPlain(stage, {100, 100}));
    const Animation animation = Animation::New(5);
    animation.MoveTo(drag.GetActor(), {100, 90, 0});
    animation.Play();
    finger.Down({100, 100});
    if (thrown) {
      finger.Move({300, 100}, 0.3F);
    }
    finger.PutDown();
    EXPECT_TRUE(Settle());
    EXPECT_TRUE(Near(PositionOf(drag.GetActor()), thrown ? Vector3(300, 100, 0) : Vector3(100, 90, 0), 1));
    drag.GetActor().Unparent();
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

Log NextChanges(const Stage& stage) {
  stage.Update(TICK);
  Log names;
  for (const Actor& actor : stage.GetChangedActors()) {
    names.push_back(actor.GetName());
  }
  return names;
}

TEST(ChangedActors, EachKindOfChangeIsListedOnceForOneFrame) {
  const Change changes[] = {
      {"moved", [](const TestScene&, const Actor& actor) { actor.SetPosition(1, 2); }},
      {"turned", [](const TestScene&, const Actor& actor) { actor.SetOrientation(Degree(5), Vector3::ZAXIS); }},
      {"resized", [](const TestScene&, const Actor& actor) { actor.SetSize(5, 5); }},
      {"scaled", [](const TestScene&, const Actor& actor) { actor.SetScale(2); }},
      {"anchored", [](const TestScene&, const Actor& actor) { actor.SetAnchorPoint(AnchorPoint::TOP_LEFT); }},
      {"recoloured", [](const TestScene&, const Actor& actor) { actor.SetColor(Color::RED); }},
      {"labelled", [](const TestScene&, const Actor& actor) { actor.SetLabel("hello"); }},
      {"hidden", [](const TestScene&, const Actor& actor) { actor.SetVisible(false); }},
      {"removed", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
      {"several",
       [](const TestScene&, const Actor& actor) {
         actor.SetPosition(1, 2);
         actor.SetColor(Color::RED);
         actor.SetPosition(3, 4);
       }},
  };
  for (const Change& change : changes) {
    SCOPED_TRACE(change.name);
    const TestScene scene;
    const Actor actor = Actor::New();
    actor.SetName("parent");
    actor.Add(Actor::New());
    scene.stage.Add(actor);
    scene.Ticks(1);
    change.apply(scene, actor);
    EXPECT_EQ(NextChanges(scene.stage), Log{"parent"});
    EXPECT_EQ(NextChanges(scene.stage), Log{});
  }
}

TEST(ChangedActors, TheListHoldsUntilTheNextUpdate) {
  const TestScene scene;
  scene.Ticks(1);
  scene.Floor();
  EXPECT_EQ(NextChanges(scene.stage), Log{"floor"});
  const auto changed = scene.stage.GetChangedActors();
  scene.stage.GetRootLayer().FindChildByName("floor").Unparent();
  for (int count = 0; count < 100; ++count) {
    scene.stage.Add(Actor::New());
  }
  ASSERT_EQ(scene.stage.GetChangedActors().size(), 1U);
  EXPECT_EQ(changed[0].GetName(), "floor");
}

TEST(ChangedActors, ABodyIsListedWhileItMovesAndNotOnceItSleeps) {
  const TestScene scene;
  scene.Floor();
  scene.Ball("ball", {0, -100, 0});
  scene.Ticks(1);
  EXPECT_EQ(NextChanges(scene.stage), Log{"ball"});
  ASSERT_TRUE(scene.Settle());
  EXPECT_EQ(NextChanges(scene.stage), Log{});
}

}  // namespace
}  // namespace DaliDynamics::Testing

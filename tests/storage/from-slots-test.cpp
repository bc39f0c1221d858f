#include "../support/finger.h"
#include "stage-bytes.h"

namespace DaliDynamics::Testing {
namespace {

TEST(SavedFromASlot, R5_AStageWhoseWorldIsEndingLoads) {
  const TestScene scene(true);
  AddHeap(scene);
  DynamicsField::NewDrag(scene.world, 1).SetRegion(Region::Of(scene.stage.GetRootLayer().GetChildAt(1), 50));
  RegionMonitor::New(scene.world, Region::Circle({}, 100));
  scene.Run(1);
  std::vector<std::string> files;
  scene.world.SignalCollision().Connect([&](const auto&, const auto&) { files.push_back(Saved(scene.stage)); });
  scene.stage.TerminateDynamics();
  ASSERT_FALSE(files.empty());
  for (const std::string& file : files) {
    EXPECT_EQ(Loaded(file).GetRootLayer().GetChildCount(), 13U);
  }
}

struct SnapshotsOfADrag : ::testing::Test {
  SnapshotsOfADrag() {
    drag.SignalStarted().Connect([this](const auto&) { log.emplace_back("start drag"); });
    drag.SignalReleased().Connect([this](const auto&...) { log.emplace_back("end drag"); });
  }

  Stage stage = Stage::New();
  Actor card = AddPlain(stage, {100, 100});
  DragBehavior drag = DragBehavior::New(card);
  Finger finger{stage};
  Log log;
};

TEST_F(SnapshotsOfADrag, ThoseFromATouchSlotKeepStartsAndReleasesPaired) {
  std::vector<StageSnapshot> snapshots;
  card.SignalTouched().Connect([&](const auto&...) { snapshots.push_back(stage.TakeSnapshot()); });
  finger.Down({100, 100});
  finger.Move({150, 100}, 0.05F);
  finger.Up();
  for (const StageSnapshot& snapshot : std::exchange(snapshots, {})) {
    stage.Restore(snapshot);
    ASSERT_TRUE(GoesIdle(stage));
    EXPECT_TRUE(Paired(log));
  }
}

TEST_F(SnapshotsOfADrag, OneJustAfterACancelKeepsThemPaired) {
  finger.Down({100, 100});
  finger.Move({150, 100}, 0.05F);
  drag.SetEnabled(false);
  const StageSnapshot snapshot = stage.TakeSnapshot();
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(GoesIdle(stage));
    EXPECT_EQ(log, (Log{"start drag", "end drag"}));
    stage.Restore(snapshot);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "observer.h"
#include "stage-bytes.h"

namespace DaliDynamics::Testing {
namespace {

namespace FileSystem = std::filesystem;

TEST_IN_BOTH_WORLDS(Files);

TEST_P(Files, R3_ALoadedStageGoesOnBitForBit) {
  for (const float frame : {TICK, 1.0F / 144}) {
    const Showcase scene(ShowcaseConfig(Planar()));
    Observer observer(scene.stage);
    for (int round = 0; round < 4; ++round) {
      std::ostringstream file;
      EXPECT_EQ(scene.stage.Save(file), Log());
      const Stage loaded = Loaded(file.str());
      EXPECT_TRUE(Saved(loaded) == file.str()) << "saving it again gives the same bytes";
      ASSERT_TRUE(SameLines(Observer(loaded).Watch(55, frame), observer.Watch(55, frame))) << round << ", " << frame;
    }
  }
}

TEST_P(Files, R3_NamesUserDataAndShapesAreKept) {
  const Showcase scene(ShowcaseConfig(Planar()));
  const std::string odd("\xFF\0not UTF-8", 11);
  scene.Find("peg").SetName(odd);
  const Stage loaded = Loaded(Saved(scene.stage));
  EXPECT_TRUE(Named(loaded, odd));
  EXPECT_EQ(loaded.GetSize().x, 1000);
  EXPECT_EQ(Named(loaded, "sleeper").GetUserData(), 0xFEDCBA9876543210);
  EXPECT_EQ(Body(Named(loaded, "piece 7")).GetUserData(), 107U);
  EXPECT_EQ(Body(Named(loaded, "piece 7")).GetId(), Body(scene.Find("piece 7")).GetId());
  EXPECT_EQ(Named(loaded, "content").GetLabel(), "r\xC3\xB6ws");
  EXPECT_TRUE(Named(loaded, "viewport").GetClipsChildren());
  const DynamicsShape ring = Body(Named(loaded, "piece 6")).GetShape();
  EXPECT_TRUE(ring.GetRings() == Body(scene.Find("piece 6")).GetShape().GetRings());
  EXPECT_EQ(Body(Named(loaded, "piece 16")).GetShape(), ring) << "a shared shape is still shared";
}

TEST_P(Files, R3_JointsFieldsAndBehavioursCanBeFound) {
  const Showcase scene(ShowcaseConfig(Planar()));
  const Animation timer = Animation::New(scene.stage, 2);
  timer.Play();
  const Scroller bare = Scroller::New(scene.stage);
  bare.SetRange(ScrollRange{0, 77});
  RunFrames(scene.stage, 30);
  timer.Pause();
  const Stage loaded = Loaded(Saved(scene.stage));
  RunFrames(loaded, 3);

  const DynamicsWorld other = loaded.GetDynamicsWorld();
  Log ends;
  for (const DynamicsJoint& joint : other.GetJoints()) {
    ends.push_back(joint.GetActor(true).GetName());
  }
  EXPECT_EQ(ends, (Log{"link 1", "link 2", "link 3", "link 4", "wheel", "bob", "weight"}));
  ASSERT_EQ(other.GetFields().size(), 4U);
  EXPECT_EQ(other.GetFields()[0].GetFalloff(), 0.7F);
  EXPECT_EQ(other.GetRegionMonitors().size(), 1U);
  ASSERT_EQ(loaded.GetScrollers().size(), 3U);
  EXPECT_EQ(Scroller::Find(Named(loaded, "viewport")).GetOuter(), Scroller::Find(Named(loaded, "sheet")));
  EXPECT_EQ(loaded.GetScrollers()[2].GetRange().upper, 77);
  EXPECT_EQ(DragBehavior::Find(Named(loaded, "head")).GetActor().GetName(), "head");
  EXPECT_FALSE(DragBehavior::Find(Named(loaded, "peg")));
  ASSERT_EQ(loaded.GetAnimations().size(), 2U);
  const Animation paused = loaded.GetAnimations()[1];
  EXPECT_NEAR(paused.GetCurrentProgress(), 0.25F, 1e-4F);
  paused.Play();
  RunFrames(loaded, 30);
  EXPECT_NEAR(paused.GetCurrentProgress(), 0.5F, 1e-4F);
}

TEST_P(Files, R3_WhatTouchedStartsNothingAndWhatSleptSleepsWithOrWithoutTheWarmSection) {
  Floor();
  Box("lower", {0, -10, 0});
  Box("upper", {0, -30, 0});
  Sensor(Box("zone", {0, -30, 0}, {100, 100, 100}, 0));
  const DynamicsCharacter hero = AddPlain(stage, {300, -20}).EnableCharacter(DynamicsCharacterConfig::New());
  hero.Walk({});
  ASSERT_TRUE(Settle());
  Box("awake", {100, -10, 0});
  Ticks(3);
  StageFile file = StageFile::Split(Saved(stage));
  for (const std::uint64_t layout : {file.warmLayout, std::uint64_t{0xFFFF}}) {
    file.warmLayout = layout;
    const Stage loaded = Loaded(file.Join());
    Log heard;
    loaded.GetDynamicsWorld().SignalCollision().Connect(
        [&](const DynamicsWorld&, const DynamicsCollision& hit) { heard.push_back(Describe(hit)); });
    EXPECT_EQ(Body(Named(loaded, "lower")).GetContacts().size(), 3U);
    RunFrames(loaded, 2);
    EXPECT_TRUE(Body(Named(loaded, "upper")).IsSleeping());
    EXPECT_FALSE(Body(Named(loaded, "awake")).IsSleeping());
    EXPECT_TRUE(GoesIdle(loaded));
    EXPECT_EQ(heard, Log());
    Named(loaded, "lower").Unparent();
    EXPECT_TRUE(GoesIdle(loaded));
    EXPECT_NEAR(Y(Named(loaded, "upper")), -10, HALF_PIXEL);
  }
}

TEST_P(Files, R3_WithoutTheWarmSectionAllGoesOnCloseToWhereItWould) {
  const Showcase scene(ShowcaseConfig(Planar()));
  RunFrames(scene.stage, 40);
  StageFile file = StageFile::Split(Saved(scene.stage));
  file.warm.clear();
  const Stage loaded = Loaded(file.Join());
  RunFrames(scene.stage, 10);
  RunFrames(loaded, 10);
  const float drift = GRAVITY * TICK * 10 * TICK;  // if a contact that starts afresh gave no support for a tick
  for (unsigned child = 0; child < loaded.GetRootLayer().GetChildCount(); ++child) {
    const Actor actor = loaded.GetRootLayer().GetChildAt(child);
    EXPECT_TRUE(Near(PositionOf(actor), PositionOf(scene.Find(actor.GetName())), drift)) << actor.GetName();
  }
}

TEST_P(Files, R3_AnEndThatWasOwedComesWithTheNameOfWhatLeft) {
  Floor();
  const Actor coin = Box("coin", {0, -10, 0});
  Ticks(3);
  coin.Unparent();
  const Stage loaded = Loaded(Saved(stage));
  Log heard;
  loaded.GetDynamicsWorld().SignalCollision().Connect(
      [&](const DynamicsWorld&, const DynamicsCollision& hit) { heard.push_back(Describe(hit)); });
  RunFrames(loaded, 2);
  EXPECT_EQ(heard, Log{"end floor coin"});
}

TEST_P(Files, EachThingThatIsLeftOutGetsALine) {
  const Actor ball = Ball("ball", {});
  Body(ball).SetContactModifier([](const auto&...) {});
  DynamicsField::NewDrag(world, 1);
  DynamicsField::NewCustom(world, [](const FieldSample&) { return Vector3::XAXIS; });
  world.SetCharacterContactListener(std::make_shared<CharacterContactListener>());
  const Animation animation = Animation::New(1);
  animation.OpacityTo(ball, 0, [](float progress) { return progress * progress; });
  animation.Play();
  const Actor away = Ball("away", {50, 0, 0});
  ball.AddRopeJoint(away, 100);
  world.SetBoundary(away);
  away.Unparent();
  std::ostringstream file;
  EXPECT_EQ(stage.Save(file),
            (Log{"the joint between actor \"ball\" and actor \"away\", since one of them is not on the stage",
                 "field 2, which is a custom field", "what refers to actor \"away\", which is not on the stage",
                 "the contact modifier of actor \"ball\"", "the character contact listener",
                 "the custom easing of an animation of actor \"ball\", which is saved as Linear"}));
  const Stage loaded = Loaded(file.str());
  EXPECT_EQ(loaded.GetDynamicsWorld().GetFields().size(), 1U);
  RunFrames(loaded, 30);
  EXPECT_NEAR(Named(loaded, "ball").GetCurrentOpacity(), 0.5F, 1e-4F);
}

TEST(FilesInStreams, AStageNeedsNoWorldAndAStreamMayHoldMore) {
  const Stage stage = Stage::New();
  Actor deepest = stage.GetRootLayer();
  for (int level = 0; level < Limits::TREE_DEPTH; ++level) {
    const Actor next = Actor::New();
    std::exchange(deepest, next).Add(next);
  }
  deepest.SetName("deepest");
  std::stringstream stream;
  stage.Save(stream);
  Stage::New().Save(stream);
  stream << "score 12";
  const Stage first = Stage::Load(stream);
  EXPECT_TRUE(Named(first, "deepest"));
  EXPECT_FALSE(first.GetDynamicsWorld());
  EXPECT_EQ(Stage::Load(stream).GetRootLayer().GetChildCount(), 0U);
  std::string rest;
  std::getline(stream, rest);
  EXPECT_EQ(rest, "score 12");

  std::ofstream closed;
  EXPECT_REFUSED(stage.Save(closed), "did not take");
}

struct FilesOnDisk : ::testing::Test {
  FilesOnDisk() { FileSystem::create_directory(folder); }
  ~FilesOnDisk() override { FileSystem::remove_all(folder); }
  std::ptrdiff_t CountFiles() const { return std::distance(FileSystem::directory_iterator(folder), {}); }

  const FileSystem::path folder = FileSystem::temp_directory_path() / ("stage-files-" + std::to_string(getpid()));
  const FileSystem::path path = folder / "game.stage";
  const Showcase scene{ShowcaseConfig(true)};
};

TEST_F(FilesOnDisk, ASaveFollowsALinkAndKeepsThePermissions) {
  Stage::New().Save(path);
  FileSystem::permissions(path, FileSystem::perms::owner_read | FileSystem::perms::owner_write);
  FileSystem::create_symlink("game.stage", folder / "link");
  scene.stage.Save(folder / "link");
  EXPECT_TRUE(FileSystem::is_symlink(folder / "link"));
  EXPECT_EQ(FileSystem::status(path).permissions(), FileSystem::perms::owner_read | FileSystem::perms::owner_write);
  EXPECT_TRUE(Named(Stage::Load(path), "walker"));
  EXPECT_EQ(CountFiles(), 2);
}

TEST_F(FilesOnDisk, ASaveMakesTheFileThatALinkLeadsTo) {
  FileSystem::create_symlink("game.stage", folder / "link");
  scene.stage.Save(folder / "link");
  EXPECT_TRUE(FileSystem::is_symlink(folder / "link"));
  EXPECT_TRUE(Named(Stage::Load(path), "walker"));
  FileSystem::create_symlink("loop", folder / "loop");
  EXPECT_REFUSED(scene.stage.Save(folder / "loop"), "symbolic links");
}

TEST_F(FilesOnDisk, ASaveKeepsTheOwnerAndTheGroup) {
  Stage::New().Save(path);
  if (chown(path.c_str(), 1234, 5678) != 0) {
    GTEST_SKIP() << "only root can give a file away";
  }
  scene.stage.Save(path);
  struct stat saved{};
  ASSERT_EQ(stat(path.c_str(), &saved), 0);
  EXPECT_EQ(std::pair(saved.st_uid, saved.st_gid), std::pair(uid_t{1234}, gid_t{5678}));
}

TEST_F(FilesOnDisk, R4_WhatASlotSavesWhileTheWorldIsTerminatedLoads) {
  const TestScene ending(true);
  DynamicsField::NewDrag(ending.world, 1);
  RegionMonitor::New(ending.world, Region::Everywhere());
  ending.Floor();
  ending.Ball("ball", {0, -10, 0});
  ending.Ticks(2);
  ending.world.SignalCollision().Connect(
      [&](const DynamicsWorld&, const DynamicsCollision&) { ending.stage.Save(path); });
  ending.stage.TerminateDynamics();
  EXPECT_TRUE(Named(Stage::Load(path), "ball"));
}

TEST_F(FilesOnDisk, R4_AFailedSaveLeavesTheOldFileWhole) {
  const Stage old = Stage::New();
  AddPlain(old, {}).SetName("old");
  old.Save(path);
  // As on a full disk, the write stops halfway.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{4096, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const std::string refusal = RefusalOf([this] { scene.stage.Save(path); });
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_NE(std::signal(SIGXFSZ, handler), SIG_ERR);

  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "was not written: File too large", refusal);
  EXPECT_TRUE(Named(Stage::Load(path), "old"));
  EXPECT_EQ(CountFiles(), 1);
}

TEST_F(FilesOnDisk, WrongPathsAreRefused) {
  EXPECT_REFUSED(scene.stage.Save(folder / "missing" / "game.stage"), "No such file or directory");
  EXPECT_REFUSED(scene.stage.Save(folder), "no regular file");
  EXPECT_REFUSED(Stage::Load(path), "game.stage\" could not be opened");
  EXPECT_REFUSED(Stage::Load(folder), "could not be read");
}

}  // namespace
}  // namespace DaliDynamics::Testing

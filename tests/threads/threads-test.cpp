#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <dali-dynamics/bullet.h>
#include <sched.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "crowded-scene.h"

namespace DaliDynamics::Testing {
namespace {

/// For each tick, every bit of the world, of the actors that changed and of the events, in their order.
std::vector<std::size_t> Record(bool planar, int threads) {
  const CrowdedScene scene(planar, threads);
  std::vector<std::size_t> ticks;
  scene.Play([&] {
    std::ostringstream record;
    record << std::hexfloat << scene.world.GetStateHash() << scene.world.GetStatistics().narrowphaseTests;
    for (const Actor& actor : scene.stage.GetChangedActors()) {
      record << actor.GetName() << actor.GetCurrentPosition() << actor.GetCurrentOrientation().z;
    }
    for (const DynamicsCollision& event : std::exchange(scene.events, {})) {
      record << Describe(event) << event.GetImpactForce() << event.GetPointOnA();
    }
    ticks.push_back(std::hash<std::string>()(record.str()));
  });
  return ticks;
}

/// A letter for each thread of this process: R if it runs or is about to, and S if it sleeps.
std::string ListThreadStates() {
  std::string states;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    if (std::string line; std::getline(std::ifstream(thread.path() / "stat"), line)) {
      states += line.at(line.rfind(')') + 2);
    }
  }
  return states;
}

bool CanUseThreads() {
#ifdef LIBRARY_HAS_THREADS
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1;
#else
  return false;
#endif
}

/// Ends the process with 1 if that started a thread, and otherwise with 0.
[[noreturn]] void ExitWithWhetherThreadsStart(const std::function<void()>& run) {
  std::thread([] {}).join();  // a sanitizer starts its own with the first
  while (std::ranges::count(ListThreadStates(), 'R') > 1) {
  }
  const std::size_t before = ListThreadStates().size();
  run();
  std::_Exit(ListThreadStates().size() > before ? 1 : 0);
}

TEST_IN_BOTH_WORLDS(Threads);

TEST_P(Threads, T7_AnyCountGivesTheSameBitsAndEvents) {
  const std::vector<std::size_t> alone = Record(Planar(), 1);
  EXPECT_EQ(std::set(alone.begin(), alone.end()).size(), alone.size());
  for (const int threads : {0, 3, Limits::THREADS}) {
    EXPECT_EQ(Record(Planar(), threads), alone) << threads << " threads";
  }
}

TEST_P(Threads, T7_TheProgramsCodeRunsOnTheCallersThread) {
  struct Witness {
    void Note() { ++(std::this_thread::get_id() == caller ? here : elsewhere); }
    std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> here = 0;
    std::atomic<int> elsewhere = 0;
  };
  struct WatchedShape : btConvexHullShape {
    explicit WatchedShape(Witness& told) : witness(told) {
      m_shapeType = CUSTOM_POLYHEDRAL_SHAPE_TYPE;  // for its own types Bullet makes no virtual call
      for (const btVector3& point :
           {btVector3(-10, 10, 10), btVector3(10, 10, 10), btVector3(0, 10, -10), btVector3(0, -10, 0)}) {
        addPoint(point);
      }
    }
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
      witness.Note();
      return btConvexHullShape::localGetSupportingVertexWithoutMargin(direction);
    }
    Witness& witness;
  };
  std::array<Witness, 4> witnesses;
  const CrowdedScene scene(Planar(), 4);
  scene.world.SignalCollision().Connect([&](const auto&, const auto&) { witnesses[0].Note(); });
  const DynamicsField field = DynamicsField::NewCustom(scene.world, [&](const FieldSample&) {
    witnesses[1].Note();
    return Vector3::ZERO;
  });
  const DynamicsShape shape = Bullet::NewShape(std::make_shared<WatchedShape>(witnesses[2]));
  for (std::size_t index = 5; index < scene.actors.size(); index += 100) {
    Body(scene.actors[index]).SetShape(shape);
    scene.actors[index].SetScale(index % 200 == 5 ? 1 : 0.99F);  // scaled, it goes to our algorithms
    Body(scene.actors[index + 20]).SetContactModifier([&](const auto&, auto&) { witnesses[3].Note(); });
  }
  scene.Play([] {});
  for (const Witness& witness : witnesses) {
    SCOPED_TRACE(&witness - witnesses.data());
    EXPECT_GT(witness.here, 0);
    EXPECT_EQ(witness.elsewhere, 0);
  }
}

TEST(Threading, T7_NoThreadRunsBetweenFrames) {
  const CrowdedScene scene(true, 0);
  scene.Ticks(3);
  const auto running = [] { return std::ranges::count(ListThreadStates(), 'R'); };
  for (int wait = 0; wait < 1000 && running() > 1; ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(running(), 1);
}

TEST(ThreadingDeathTest, T7_OnlyALargeSceneThatAsksStartsThreads) {
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";  // starts the program afresh
  const auto small = [] {
    const TestScene scene(WithThreads(true, 0));
    AddHeap(scene);
    scene.Ticks(60);
  };
  EXPECT_EXIT(ExitWithWhetherThreadsStart(small), ::testing::ExitedWithCode(0), "");
  EXPECT_EXIT(ExitWithWhetherThreadsStart([] { CrowdedScene(true, 1).Ticks(2); }), ::testing::ExitedWithCode(0), "");
  const auto large = [] {
    static const CrowdedScene scene(true, 2);
    scene.Ticks(2);
  };
  EXPECT_EXIT(ExitWithWhetherThreadsStart(large), ::testing::ExitedWithCode(CanUseThreads() ? 1 : 0), "^$");
}

TEST(Threading, B1_TheCountIsOneUntilAGoodOneIsSet) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::New();
  EXPECT_THROW(config.SetThreadCount(-1), DaliException);
  EXPECT_THROW(config.SetThreadCount(Limits::THREADS + 1), DaliException);
  EXPECT_EQ(config.GetThreadCount(), 1);
  config.SetThreadCount(0);
  EXPECT_EQ(config.GetThreadCount(), 0);
}

}  // namespace
}  // namespace DaliDynamics::Testing

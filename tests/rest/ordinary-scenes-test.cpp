#include <set>

#include "endings.h"
#include "ordinary-layouts.h"
#include "seeds.h"

namespace DaliDynamics::Testing {
namespace {

constexpr float DEEPEST_OVERLAP = 2;    // M14
constexpr float FARTHEST_IF_WOKEN = 3;  // S7

void ExpectARightEnding(const Room& room) {
  float seconds = 0;
  EXPECT_TRUE(room.GoesIdleInTime(seconds));
  EXPECT_TRUE(AreAllInside(room));
  EXPECT_LT(MeasureDeepestOverlap(room), DEEPEST_OVERLAP);
  EXPECT_LT(MeasureWayWhenWoken(room), FARTHEST_IF_WOKEN);
}

// Counts as faults the starts of pairs that touch already, and the ends of those that do not.
class Pairing {
 public:
  explicit Pairing(const DynamicsWorld& world) {
    world.SignalCollision().Connect(&mTracker, [this](const DynamicsWorld&, const DynamicsCollision& collision) {
      const std::pair pair(collision.GetActorA(), collision.GetActorB());
      faults += (collision.IsEnded() ? touching.erase(pair) == 1 : touching.insert(pair).second) ? 0 : 1;
    });
  }

  std::set<std::pair<Actor, Actor>> touching;
  int faults = 0;

 private:
  ConnectionTracker mTracker;
};

struct Ordinary : ::testing::TestWithParam<std::tuple<Layout, bool>> {};

INSTANTIATE_TEST_SUITE_P(
    , Ordinary,
    ::testing::Combine(::testing::Values(Layout{"OneSpot", OneSpot}, Layout{"Emitter", Emitter}, Layout{"Burst", Burst},
                                         Layout{"Slope", Slope}, Layout{"MarbleRun", MarbleRun},
                                         Layout{"Outlines", Outlines}, Layout{"Linkages", Linkages},
                                         Layout{"Attractor", Attractor}),
                       ::testing::Bool()),
    [](const auto& test) {
      return std::string(std::get<0>(test.param).name) + (std::get<1>(test.param) ? "" : "In3D");
    });

DynamicsWorldConfig Interface(bool planar) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::NewInterface();
  config.SetPlanar(planar);
  return config;
}

TEST_P(Ordinary, M14S5S7_EndsInTimeAtATrueRestWithNothingInsideAnythingElse) {
  const auto [layout, planar] = GetParam();
  for (std::uint32_t seed = 0; seed < CountSeeds() / (planar ? 4 : 10); ++seed) {
    SWEEP("seed " << seed);
    Room room(Interface(planar), seed);
    const Pairing events(room.world);
    layout.build(room);
    ExpectARightEnding(room);
    EXPECT_EQ(events.faults, 0);
  }
}

void ExpectToStand(const Room& room) {
  const std::vector<Vector3> places = room.GetPlaces();
  EXPECT_LT(room.TimeToIdle(8), 8);
  EXPECT_LT(room.MeasureWayFrom(places), 5);
  EXPECT_LT(MeasureWayWhenWoken(room), FARTHEST_IF_WOKEN);
}

TEST(Boards, M13_StandAndSleepAndStandOnWhenWoken) {
  for (const bool planar : {true, false}) {
    for (std::uint32_t seed = 0; seed < CountSeeds() / (planar ? 1 : 2); ++seed) {
      SWEEP("seed " << seed << (planar ? "" : " in 3D"));
      Room room(Interface(planar), seed);
      Board(room);
      ExpectToStand(room);
    }
  }
}

TEST(Boards, M13_OneThatFillsTheWindowStands) {
  for (const auto& [columns, rows] : {std::pair(10, 14), std::pair(40, 30)}) {
    Room room(Interface(true));
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        room.Box(Vector3(10, 590, 0) + Vector3(static_cast<float>(column), static_cast<float>(-row), 0) * 20,
                 {20, 20, 20});
      }
    }
    ExpectToStand(room);
  }
}

TEST(Slopes, S7_ABallRollsToTheFootOfAnyAndOfAMarbleRun) {
  for (std::uint32_t seed = 0; seed < CountSeeds() / 2; ++seed) {
    SWEEP("seed " << seed);
    Room room(Interface(true), seed);
    (seed % 2 == 0 ? Slope : MarbleRun)(room);
    ASSERT_LT(room.TimeToIdle(60), 60);
    for (const Actor& ball : room.bodies) {
      EXPECT_GT(Y(ball), Room::HEIGHT - 75);
    }
  }
}

TEST(Discs, S5_TwentyWithStepsOfAPixelAreIdleWithinEightSeconds) {
  for (std::uint32_t seed = 0; seed < CountSeeds() / 20; ++seed) {
    SWEEP("seed " << seed);
    Room room(Interface(true), seed);
    const DynamicsShape disc = StaircaseDisc(20);
    for (int index = 0; index < 20; ++index) {
      room.Toss(room.Add(disc, room.Cell(2 * index + 4)), 300, 5);
    }
    EXPECT_LE(room.TimeToIdle(20), 8);
  }
}

// The hole takes a ninth of its area, so its centre of mass lies an eighth as far to the other side.
TEST(Discs, S5S7_OneWithAHoleRollsUntilItsWeightIsOverTheFacetThatItStandsOn) {
  for (std::uint32_t seed = 0; seed < CountSeeds() / 2; ++seed) {
    SWEEP("seed " << seed);
    Room room(Interface(true), seed);
    const float offCentre = room.dice.Between(10, 15);
    const Actor disc = room.Add(HoledDisc(30, offCentre), room.Cell(4));
    room.Toss(disc, 300, 5);
    ExpectARightEnding(room);
    const float halfFacet = 30 * PI / 96;
    EXPECT_LE(std::abs(std::cos(AngleOf(disc))) * offCentre / 8, halfFacet + 0.1F);
  }
}

TEST(Overlaps, M14_ARowThatIsWiderThanTheWindowFalls) {
  for (const float excess : {0.1F, 1.0F, 20.0F}) {
    for (const int count : {2, 10, 40}) {
      SWEEP(count << " boxes, " << excess << " px too wide");
      Room room(Interface(true));
      const float width = (Room::WIDTH + excess) / static_cast<float>(count);
      for (int box = 0; box < count; ++box) {
        room.Box({width * (static_cast<float>(box) + 0.5F) - excess / 2, 200, 0}, {width, 40, 40});
      }
      ExpectARightEnding(room);
      for (const Actor& box : room.bodies) {
        EXPECT_GT(Y(box), Room::HEIGHT - 100);
      }
    }
  }
}

TEST(Overlaps, M7_AHingedBoxLeavesOneAsALooseBoxDoes) {
  for (const bool planar : {true, false}) {
    Room room(Interface(planar));
    room.world.SetGravity({});
    room.Box({300, 300, 0}, {100, 200, 400}, 0);
    const Actor box = room.Box({350, 300, 0}, {60, 60, 60});
    box.AddHingeJoint(room.Box({410, 300, 0}, {40, 40, 40}), {35, 0, 0});
    for (int tick = 0; tick < 120; ++tick) {
      room.Run(TICK);
      ASSERT_LT(VelocityOf(box).Length(), 1);
    }
    EXPECT_NEAR(X(box), 380, HALF_PIXEL);
  }
}

TEST(Overlaps, M3_CornersInTheMiddleOfAnEdgeLetNothingIn) {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    SWEEP("seed " << seed);
    Room room(Interface(true), seed);
    const DynamicsShape triangle = Star(20 + static_cast<float>(seed), 3);
    for (int index = 0; index < 20; ++index) {
      room.Toss(room.Add(triangle, room.Cell(2 * index)), 300, 4);
    }
    room.TimeToIdle(8);
    EXPECT_LT(MeasureDeepestOverlap(room), HALF_PIXEL);
  }
}

// Runs it for a while, and gives the most pairs that it had.
std::size_t CountMostPairs(const Room& room, int ticks) {
  std::size_t most = 0;
  for (; ticks > 0; --ticks) {
    room.Run(TICK);
    most = std::max<std::size_t>(most, room.world.GetStatistics().pairs);
  }
  return most;
}

// All with all would be 500 for each.
constexpr std::size_t CROWD = 1000;
constexpr std::size_t MOST_PAIRS = 64 * CROWD;

TEST(Crowds, B6_ConfettiFromANozzleMakesFewPairs) {
  for (std::uint32_t seed = 0; seed < std::max(3U, CountSeeds() / 10); ++seed) {
    SWEEP("seed " << seed);
    const float nozzle = 15 * static_cast<float>(seed % 3);
    Room room(Interface(true), seed);
    const Pairing events(room.world);
    while (room.bodies.size() < CROWD) {
      room.Toss(room.Box(Vector3(400, 300, 0) + Flat(room.dice.Within(nozzle)), {8, 6, 6}), 600, 10);
    }
    EXPECT_LT(CountMostPairs(room, 30), MOST_PAIRS);
    room.stage.TerminateDynamics();
    EXPECT_EQ(events.faults, 0);
    EXPECT_TRUE(events.touching.empty());
  }
}

TEST(Crowds, B6_TilesThatAreDealtFromOneSpotAndGatheredAgainMakeFewPairs) {
  for (const bool kinematic : {false, true}) {
    Room room(Interface(true));
    const Pairing events(room.world);
    while (room.bodies.size() < CROWD) {
      Body(room.Box({400, 300, 0}, {16, 16, 16})).SetKinematic(kinematic);
    }
    for (const bool dealt : {true, false, true}) {
      for (std::size_t tile = 0; tile < CROWD; ++tile) {
        const std::size_t row = tile / 40;
        const Vector3 place(20 + static_cast<float>(tile % 40) * 18, 20 + static_cast<float>(row) * 18, 0);
        if (kinematic) {
          room.bodies[tile].SetPosition(dealt ? place : Vector3(400, 300, 0));
        } else {
          Body(room.bodies[tile]).SetHome(dealt ? place : Vector3(400, 300, 0));
          Body(room.bodies[tile]).GoHome();
        }
      }
      EXPECT_LT(CountMostPairs(room, 90), MOST_PAIRS);
    }
    EXPECT_EQ(events.faults, 0);
    EXPECT_TRUE(events.touching.empty());
  }
}

TEST(UsedStage, T5_ANewWorldOnItGivesTheSameBits) {
  const auto drop = [](Room& room) {
    room.dice = Dice(7);
    for (int index = 0; index < 20; ++index) {
      room.Toss(room.Box(room.Cell(index % 4 + index / 4 * 10), {50, 40, 40}), 200, 3);
    }
    room.Run(4);
    return room.GetPlaces();
  };
  Room room(Interface(true));
  const std::vector<Vector3> first = drop(room);
  for (const Actor& box : std::exchange(room.bodies, {})) {
    box.Unparent();
  }
  room.stage.TerminateDynamics();
  room.world = room.stage.InitializeDynamics(Interface(true));
  room.world.SetBoundary(room.stage.GetRootLayer());
  EXPECT_EQ(drop(room), first);
}

}  // namespace
}  // namespace DaliDynamics::Testing

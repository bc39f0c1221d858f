#include "../support/contract-checks.h"

#include <cstdint>

namespace DaliDynamics::Testing {
namespace {

constexpr std::uint32_t ALL = DynamicsBodyConfig::COLLISION_FILTER_ALL;

struct Filter {
  void GiveTo(const Actor& actor) const {
    Body(actor).SetCollisionGroup(group);
    Body(actor).SetCollisionMask(mask);
    Body(actor).SetCollisionGroupIndex(index);
  }
  std::uint32_t group = 1;
  std::uint32_t mask = ALL;
  std::int32_t index = 0;
};

enum class Meeting { SOLID, FAST, SENSOR, KINEMATIC };

/// Sends a ball at a thin shelf, and checks that the events and the motion agree on whether they met.
bool Meet(bool planar, const Filter& ofShelf, const Filter& ofBall, Meeting meeting = Meeting::SOLID) {
  const TestScene scene(planar);
  const Actor shelf = scene.Box("shelf", {}, {200, 2, 200}, 0);
  const Actor ball = scene.Ball("ball", {0, -30, 0});
  ofShelf.GiveTo(shelf);
  ofBall.GiveTo(ball);
  Body(shelf).SetSensor(meeting == Meeting::SENSOR);
  Body(ball).SetLinearVelocity({0, meeting == Meeting::FAST ? 10000.0F : 200.0F, 0});
  if (meeting == Meeting::KINEMATIC) {
    Kinematic(ball).Teleport({});
  }
  scene.Ticks(15);
  const bool met = !scene.log.empty();
  if (meeting == Meeting::SOLID || meeting == Meeting::FAST) {
    EXPECT_EQ(Y(ball) < 0, met);
  }
  return met;
}

TEST_IN_BOTH_WORLDS(FilterRule);

TEST_P(FilterRule, F1_ASharedIndexOverrulesGroupAndMask) {
  EXPECT_FALSE(Meet(Planar(), {1, ALL, -3}, {1, ALL, -3}));
  EXPECT_TRUE(Meet(Planar(), {2, 0, 3}, {0, 0, 3}));
}

TEST_P(FilterRule, F1_DifferentIndicesLeaveItToGroupAndMask) {
  for (const std::int32_t index : {-4, -3, 0, 4}) {
    EXPECT_TRUE(Meet(Planar(), {1, ALL, 3}, {1, ALL, index})) << index;
    EXPECT_FALSE(Meet(Planar(), {1, 0, 3}, {1, ALL, index})) << index;
  }
  EXPECT_TRUE(Meet(Planar(), {1, ALL, -3}, {1, ALL, -4}));
}

TEST_P(FilterRule, F1_APositiveIndexDoesNotBringInJointedStaticOrSensorPairs) {
  const Actor a = Ball("a", {});
  const Actor b = Ball("b", {5, 0, 0});
  a.AddDynamicsJoint(b, {});
  for (const Actor& actor : {a, b, Ball("c", {100, 0, 0}, 20, 0), Ball("d", {105, 0, 0}, 20, 0),
                             Sensor(Ball("e", {200, 0, 0})), Sensor(Ball("f", {205, 0, 0}))}) {
    Body(actor).SetCollisionGroupIndex(1);
  }
  Ticks(5);
  EXPECT_EQ(log, Log{});
}

TEST_P(FilterRule, F2_BothPAndQMustBeNonZero) {
  EXPECT_FALSE(Meet(Planar(), {2, 8}, {4, 8}));  // P = 0, Q = 0
  EXPECT_FALSE(Meet(Planar(), {2, 4}, {4, 8}));  // P = 0, Q = 4
  EXPECT_FALSE(Meet(Planar(), {2, 8}, {4, 2}));  // P = 2, Q = 0
  EXPECT_TRUE(Meet(Planar(), {2, 4}, {4, 2}));   // P = 2, Q = 4
}

TEST_P(FilterRule, F2_ThreeGroups) {
  const Filter groups[] = {{2, 4 | 8}, {4, 2}, {8, 2 | 8}};
  const bool collide[3][3] = {{false, true, true}, {true, false, false}, {true, false, true}};
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      EXPECT_EQ(Meet(Planar(), groups[a], groups[b]), collide[a][b]) << "g" << a << " and g" << b;
    }
  }
}

TEST_P(FilterRule, F2_All32BitsWorkInQueriesToo) {
  const Actor target = Box("target", {}, {20, 20, 20}, 0);
  for (std::uint32_t bit = 1; bit != 0; bit <<= 1U) {
    SCOPED_TRACE(bit);
    EXPECT_TRUE(Meet(Planar(), {bit, bit}, {bit, bit}));
    EXPECT_FALSE(Meet(Planar(), {bit, ALL}, {ALL, ~bit}));
    Body(target).SetCollisionGroup(bit);
    EXPECT_EQ(world.QueryPoint({}, {.mask = bit}).size(), 1U);
    EXPECT_EQ(world.QueryPoint({}, {.mask = ~bit}).size(), 0U);
    EXPECT_TRUE(world.RayCast({-50, 0, 0}, {50, 0, 0}, {.mask = bit}));
    EXPECT_FALSE(world.RayCast({-50, 0, 0}, {50, 0, 0}, {.mask = ~bit}));
  }
}

TEST_P(FilterRule, F2_ShortGroupsAndMasksWork) {
  const auto top = static_cast<short>(0x8000);
  const Actor floor = Floor();
  const Actor ball = Ball("ball", {0, -11, 0});
  Body(floor).SetCollisionGroup(top);
  Body(floor).SetCollisionMask(static_cast<short>(-1));
  Body(ball).SetCollisionMask(top);
  Ticks(10);
  EXPECT_EQ(Body(floor).GetCollisionGroup(), 0x8000U);
  EXPECT_EQ(log, Log{"start floor ball"});
}

TEST_P(FilterRule, F4_EveryKindOfBodyObeysTheSameRule) {
  for (const Meeting meeting : {Meeting::SOLID, Meeting::FAST, Meeting::SENSOR, Meeting::KINEMATIC}) {
    SCOPED_TRACE(static_cast<int>(meeting));
    EXPECT_TRUE(Meet(Planar(), {2, 4}, {4, 2}, meeting));
    EXPECT_FALSE(Meet(Planar(), {2, 4}, {4, 8}, meeting));
    EXPECT_FALSE(Meet(Planar(), {2, 8}, {4, 2}, meeting));
    EXPECT_TRUE(Meet(Planar(), {2, 0, 1}, {4, 0, 1}, meeting));
    EXPECT_FALSE(Meet(Planar(), {1, ALL, -1}, {1, ALL, -1}, meeting));
  }
}

TEST_P(FilterRule, F3_ARejectedPairNeverReachesTheNarrowphase) {
  const auto flyThrough = [](const Filter& filter) {
    const TestScene scene(Planar());
    filter.GiveTo(scene.Box("box", {}, {100, 100, 100}, 0));
    filter.GiveTo(scene.Ball("ball", {0, -150, 0}));
    DynamicsStatistics total;
    for (int tick = 0; tick < 45; ++tick) {
      scene.Ticks(1);
      const DynamicsStatistics last = scene.world.GetStatistics();
      total.filterTests += last.filterTests;
      total.pairs += last.pairs;
      total.narrowphaseTests += last.narrowphaseTests;
    }
    return total;
  };
  const DynamicsStatistics allowed = flyThrough({});
  EXPECT_GT(allowed.filterTests, 0U);
  EXPECT_GT(allowed.pairs, 0U);
  EXPECT_GT(allowed.narrowphaseTests, 0U);
  for (const Filter& filter : {Filter{2, 4}, Filter{1, ALL, -1}}) {
    const DynamicsStatistics rejected = flyThrough(filter);
    EXPECT_EQ(rejected.pairs, 0U);
    EXPECT_EQ(rejected.narrowphaseTests, 0U);
  }
}

TEST(FilterHelpers, SetCollidesWithUnitesGroups) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  EXPECT_EQ(config.GetCollisionGroup(), 1U);
  EXPECT_EQ(config.GetCollisionMask(), ALL);
  config.SetCollidesWith({2, 8});
  EXPECT_EQ(config.GetCollisionMask(), 10U);
  config.SetCollidesWith(4);
  EXPECT_EQ(config.GetCollisionMask(), 4U);
  config.SetCollidesWith(static_cast<short>(0x8000));
  EXPECT_EQ(config.GetCollisionMask(), 0x8000U);
  config.SetCollidesWith(std::vector<short>{1, static_cast<short>(0x8000)});
  EXPECT_EQ(config.GetCollisionMask(), 0x8001U);
}

TEST(FilterHelpers, GroupsAndIndicesAreGivenOnce) {
  const TestScene scene;
  std::set<std::int32_t> indices;
  for (std::uint32_t bit = 2; bit != 0; bit <<= 1U) {
    EXPECT_EQ(scene.world.NextCollisionGroup(), bit);
    const std::int32_t colliding = scene.world.NextCollisionGroupIndex();
    const std::int32_t nonColliding = scene.world.NextCollisionGroupIndex(true);
    EXPECT_GT(colliding, 0);
    EXPECT_LT(nonColliding, 0);
    indices.insert({colliding, nonColliding});
  }
  EXPECT_EQ(indices.size(), 62U);
  EXPECT_THROW(scene.world.NextCollisionGroup(), DaliException);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <functional>

#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(CrowdedSpot);

TEST_P(CrowdedSpot, BodiesThatCannotMeetAreNotTestedPairByPair) {
  constexpr std::size_t COUNT = 2000;
  const std::vector<std::function<void(const DynamicsBody&)>> ways{
      [](const DynamicsBody& body) { body.SetCollisionGroupIndex(-1); },
      [](const DynamicsBody& body) {
        body.SetCollisionGroup(2);
        body.SetCollisionMask(1);
      },
      [](const DynamicsBody& body) { body.SetSensor(true); }, [](const DynamicsBody& body) { body.SetMass(0); }};
  for (const auto& keepApart : ways) {
    const TestScene scene(Planar());
    for (std::size_t i = 0; i < COUNT; ++i) {
      keepApart(scene.Ball("confetti", {}).GetDynamicsBody());
    }
    scene.Ticks(1);
    EXPECT_EQ(scene.world.GetStatistics().pairs, 0U);
    EXPECT_LT(scene.world.GetStatistics().filterTests, COUNT * COUNT / 20);

    scene.Ball("stranger", {});
    scene.Ticks(1);
    EXPECT_EQ(scene.world.GetStatistics().pairs, COUNT);
  }
}

TEST_P(CrowdedSpot, AStaticBodyThatStartsToSenseFindsStaticOnes) {
  const Actor pad = Box("pad", {}, {20, 20, 20}, 0);
  Box("wall", {}, {20, 20, 20}, 0);
  Ticks(1);
  EXPECT_EQ(log, Log{});
  pad.GetDynamicsBody().SetSensorMask(1);
  Ticks(1);
  EXPECT_EQ(log, Log{"start pad wall"});
}

}  // namespace
}  // namespace DaliDynamics::Testing

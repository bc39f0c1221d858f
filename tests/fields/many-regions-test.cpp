#include <map>

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(ManyRegions);

constexpr int COUNT = 100;

Vector2 GetSpot(int index) {
  const int row = index / 10;
  return {static_cast<float>(index % 10) * 200, static_cast<float>(row) * 200};
}

TEST_P(ManyRegions, EachFieldMovesTheBodyInItAndNoOther) {
  world.SetGravity({});
  std::vector<Actor> balls;
  for (int index = 0; index < COUNT; ++index) {
    balls.push_back(Ball("ball", Vector3(GetSpot(index))));
    DynamicsField::NewLinear(world, {static_cast<float>(10 + index), 0, 0})
        .SetRegion(Region::Circle(GetSpot(index), 80));
  }
  Run(1);
  for (int index = 0; index < COUNT; ++index) {
    EXPECT_NEAR(VelocityOf(balls[index]).x, static_cast<float>(10 + index), 0.1F);
  }
}

TEST_P(ManyRegions, EachMonitorReportsItsOwnBodyAsItLeavesAndAnyOtherOnceAtMost) {
  world.SetGravity({});
  std::map<std::pair<int, std::string>, std::vector<int>> reports;
  int tick = 0;
  for (int index = 0; index < COUNT; ++index) {
    Moving(Ball(std::to_string(index), Vector3(GetSpot(index))), {60, 0, 0});
    RegionMonitor::New(world, Region::Circle(GetSpot(index), 20.5F))
        .SignalLeft()
        .Connect(
            [&, index](const RegionMonitor&, const Actor& ball) { reports[{index, ball.GetName()}].push_back(tick); });
  }
  for (tick = 1; tick <= 60; ++tick) {
    Ticks(1);
  }
  for (int monitor = 0; monitor < COUNT; ++monitor) {
    EXPECT_EQ((reports[{monitor, std::to_string(monitor)}]), std::vector{31});
    for (int ball = 0; ball < COUNT; ++ball) {
      // Those to its left are on their way to it.
      EXPECT_EQ((reports[{monitor, std::to_string(ball)}].size()), ball % 10 >= monitor % 10 ? 1U : 0U);
    }
  }
}

TEST_P(ManyRegions, EachPocketReportsTheBodyThatRollsOrIsPutIntoIt) {
  world.SetGravity({});
  std::vector<std::pair<int, std::string>> reports;
  std::vector<Actor> balls;
  for (int index = 0; index < COUNT; ++index) {
    balls.push_back(Moving(Ball(std::to_string(index), Vector3(GetSpot(index) - Vector2(80, 0))), {90, 0, 0}));
    Region pocket = Region::Circle(GetSpot(index), 30);
    pocket.inverted = true;
    RegionMonitor::New(world, pocket).SignalLeft().Connect([&, index](const RegionMonitor&, const Actor& ball) {
      reports.emplace_back(index, ball.GetName());
    });
  }
  Ticks(2);
  Moving(balls[5], {}).SetPosition(Vector3(GetSpot(5)));
  Ticks(1);
  EXPECT_EQ(reports, (std::vector<std::pair<int, std::string>>{{5, "5"}}));
  Run(1);
  EXPECT_EQ(reports.size(), COUNT);
  for (const auto& [pocket, ball] : reports) {
    EXPECT_EQ(ball, std::to_string(pocket));
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

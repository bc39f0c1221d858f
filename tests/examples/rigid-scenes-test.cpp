#include <gtest/gtest.h>

#include "frame/playback.h"

namespace Examples {
namespace {

TEST(CollisionsExample, EachBallPassesTheSensorAndLandsOnItsOwnShelfOnly) {
  Playback playback("collisions");
  ASSERT_TRUE(playback.Finish(FindExample("collisions").seconds));
  const std::string output = playback.GetOutput();
  const auto printed = [&](const std::string& a, const std::string& b, const std::string& what) {
    return output.find("Collision between " + a + " and " + b + what) != std::string::npos;
  };
  const std::map<std::string, std::vector<std::string>> groups{{"red shelf", {"cherry", "apple", "chili"}},
                                                               {"yellow shelf", {"lemon", "mango", "corn"}},
                                                               {"green shelf", {"lime", "kiwi", "pear"}}};
  for (const auto& [home, balls] : groups) {
    for (const std::string& ball : balls) {
      EXPECT_TRUE(printed("sensor", ball, " detected (impact force: ")) << ball;
      EXPECT_TRUE(printed("sensor", ball, " ended\n")) << ball;
      for (const auto& [shelf, others] : groups) {
        EXPECT_EQ(printed(ball, shelf, " detected") || printed(shelf, ball, " detected"), shelf == home) << ball;
      }
    }
  }
  // Nine balls on shelves, two pairs of neighbours in each group, and three balls at the wall.
  EXPECT_TRUE(output.ends_with("18 pairs rest in contact.\n")) << output;
}

TEST(PinballExample, ThePaneStopsTheSlowBallOnlyAndTheBeltBringsItBack) {
  Playback playback("pinball");
  const Actor ball = playback.Find("ball");
  const Actor pane = playback.Find("pane");
  std::map<std::string, int> touches;
  ball.GetDynamicsBody().SignalCollision().Connect([&touches](const DynamicsBody&, const DynamicsCollision& collision) {
    touches[collision.GetActorB().GetName()] += collision.IsEnded() ? 0 : 1;
  });
  playback.Run(1.6F);
  EXPECT_EQ(touches["pane"], 1);
  EXPECT_TRUE(pane.OnStage());
  while (pane.OnStage() && playback.Step()) {
  }
  // In free flight from 1,150 px/s.
  const float risen = 508 - ball.GetCurrentPosition().y;
  EXPECT_NEAR(-ball.GetDynamicsBody().GetCurrentLinearVelocity().y, std::sqrt(1150 * 1150 - 2 * 1000 * risen), 2);
  ASSERT_TRUE(playback.Finish());
  EXPECT_GT(touches["bumper"], 0);
  EXPECT_GT(touches["belt"], 0);
  EXPECT_GT(ball.GetCurrentPosition().x, 360);
}

TEST(HillDrive, TheCarTakesEveryCoinAndHitsTheCratesInBothTunings) {
  for (const auto tuning : {DynamicsWorldConfig::TUNED, DynamicsWorldConfig::STOCK}) {
    std::ostringstream output;
    Playback playback(FindExample("hill-drive"), output, tuning);
    playback.Run(6);
    EXPECT_NE(output.str().find("took coin 4\n"), std::string::npos) << output.str();
    EXPECT_NE(output.str().find("hit a crate"), std::string::npos) << output.str();
    EXPECT_LT(playback.Find("car").GetCurrentPosition().y, 340 - 11) << "it is above the ground";
  }
}

}  // namespace
}  // namespace Examples

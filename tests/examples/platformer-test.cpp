#include <gtest/gtest.h>

#include "frame/playback.h"

namespace Examples {
namespace {

TEST(PlatformerExample, TheHeroUsesEveryKindOfGroundAndCollectsEveryCoin) {
  Playback playback("platformer");
  const DynamicsCharacter hero = playback.Find("hero").GetCharacter();
  std::vector<std::string> grounds;
  Actor last;
  for (int frame = 0; frame < 1200 && playback.Step(); ++frame) {
    if (const Actor ground = hero.GetGroundActor(); ground && std::exchange(last, ground) != ground) {
      grounds.push_back(ground.GetName());
    }
  }
  EXPECT_EQ(grounds, (std::vector<std::string>{"floor", "stair", "stair", "ramp", "floor", "belt", "floor", "lift",
                                               "gallery", "ledge", "ledge", "ledge"}));
  EXPECT_FALSE(playback.GetScene().stage.GetRootLayer().FindChildByName("coin"));
}

}  // namespace
}  // namespace Examples

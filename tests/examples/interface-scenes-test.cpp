#include <frame/playback.h>
#include <gtest/gtest.h>

namespace Examples {
namespace {

Vector3 PlaceOf(const Playback& playback, const std::string& name) {
  return playback.Find(name).GetCurrentWorldPosition();
}

TEST(ChatHeads, FlickedHeadsChangeSidesAndOneThatIsPutDownGoesBack) {
  Playback playback("chat-heads");
  ASSERT_TRUE(playback.Finish(8));
  EXPECT_EQ(PlaceOf(playback, "Work").x, 640 - 12 - 32);
  EXPECT_EQ(PlaceOf(playback, "Home").x, 12 + 32);
  EXPECT_NEAR(PlaceOf(playback, "Home").y, 310, 0.1F);
  EXPECT_EQ(PlaceOf(playback, "Club").x, 12 + 32);
}

TEST(CardStack, AFlickOrALongPullDecidesAndAShortPullDoesNot) {
  Playback playback("card-stack");
  ASSERT_TRUE(playback.Finish(8));
  EXPECT_EQ(playback.GetOutput(), "Gnocchi: yes\nFalafel: no\nRamen: yes\n");
  EXPECT_EQ(PlaceOf(playback, "Ramen"), Vector3(550, 190, 0));
  EXPECT_EQ(playback.Find("Ramen").GetCurrentOrientation(), Quaternion());
  EXPECT_EQ(PlaceOf(playback, "Tacos"), Vector3(320, 190, 0));
}

TEST(List, StretchesAtBothEndsAndOnlyTheTapAtRestPicksARow) {
  Playback playback("scroll-list");
  float highest = 0;
  float lowest = 0;
  for (int frame = 0; frame < 600 && playback.Step(); ++frame) {
    highest = std::max(highest, PlaceOf(playback, "content").y);
    lowest = std::min(lowest, PlaceOf(playback, "content").y);
  }
  EXPECT_TRUE(playback.GetScene().stage.IsIdle());
  EXPECT_NEAR(highest, 400 * 0.55F * 250 / (400 + 0.55F * 250), 0.01F);
  EXPECT_LT(lowest, 400 - 24 * 56 - 5);
  for (int row = 1; row <= 24; ++row) {
    EXPECT_EQ(playback.Find("Track " + std::to_string(row)).GetCurrentColor() != Palette::SURFACE, row == 3) << row;
  }
}

TEST(Confetti, EveryPieceIsRemovedAndTheDrawingStops) {
  Playback playback("confetti");
  const DynamicsWorld world = playback.GetScene().stage.GetDynamicsWorld();
  playback.Run(1.4F);
  EXPECT_GT(world.GetAwakeActors().size(), 150U);
  ASSERT_TRUE(playback.Finish(15));
  EXPECT_EQ(world.GetStatistics().bodies, 0U);
}

TEST(BubblePicker, TappedBubblesGrowAndAllSleepTogetherWithoutOverlap) {
  Playback playback("bubble-picker");
  ASSERT_TRUE(playback.Finish(20));
  const std::vector<Actor> bubbles =
      playback.GetScene().stage.GetDynamicsWorld().QueryBox({100, -20, 0}, {540, 420, 0});
  ASSERT_EQ(bubbles.size(), 14U);
  const auto radius = [](const Actor& bubble) { return bubble.GetCurrentSize().x * bubble.GetCurrentScale().x / 2; };
  for (const Actor& bubble : bubbles) {
    const std::string& name = bubble.GetName();
    EXPECT_EQ(bubble.GetCurrentScale().x, name == "Jazz" || name == "Soul" || name == "Funk" ? 1.6F : 1) << name;
    EXPECT_FALSE(bubble.GetDynamicsBody().GetContacts().empty()) << name;
    for (const Actor& other : bubbles) {
      const float distance = (bubble.GetCurrentPosition() - other.GetCurrentPosition()).Length();
      EXPECT_TRUE(other == bubble || distance > radius(bubble) + radius(other) - 0.5F) << name << other.GetName();
    }
  }
}

}  // namespace
}  // namespace Examples

#include <frame/playback.h>
#include <gtest/gtest.h>

#include <set>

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

TEST(GrowingCard, AShortPullSpringsBackAFlickOpensThePageAndAnotherShutsIt) {
  Playback playback("growing-card");
  const Actor card = playback.Find("card");
  playback.Run(1.7F);
  EXPECT_NEAR(card.GetCurrentSize().x, 200, 1);
  playback.Run(1.5F);
  EXPECT_NEAR(card.GetCurrentSize().x, 640, 1);
  EXPECT_NEAR(playback.Find("story").GetCurrentWorldOpacity(), 1, 0.01F);
  ASSERT_TRUE(playback.Finish(8));
  EXPECT_EQ(card.GetCurrentProperty(card.GetPropertyIndex("cornerRadius")), 28);
}

TEST(ChatList, APullLoadsOlderRowsAndNoRowJumps) {
  Playback playback("chat-list");
  float last = PlaceOf(playback, "Message 90").y;
  for (int frame = 0; frame < 900 && playback.Step(); ++frame) {
    const float y = PlaceOf(playback, "Message 90").y;
    ASSERT_LT(std::abs(y - std::exchange(last, y)), 52) << frame;  // a row's height
  }
  EXPECT_TRUE(playback.GetScene().stage.IsIdle());
  EXPECT_EQ(playback.Find("rows").GetChildCount(), 14U);
}

TEST(ReorderList, TheHeldRowGoesPastTheFirstScreenAndEveryRowEndsInASlotOfItsOwn) {
  Playback playback("reorder-list");
  ASSERT_TRUE(playback.Finish(10));
  std::set<float> slots;
  for (int row = 1; row <= 16; ++row) {
    slots.insert((playback.Find("Track " + std::to_string(row)).GetCurrentPosition().y - 28) / 56);
  }
  EXPECT_EQ(slots, (std::set<float>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}));
  EXPECT_GT(playback.Find("Track 2").GetCurrentPosition().y, 400);
}

TEST(MapExample, ATappedPinFliesToTheMiddle) {
  Playback playback("map");
  ASSERT_TRUE(playback.Finish(10));
  EXPECT_LT((PlaceOf(playback, "Market") - Vector3(320, 200, 0)).Length(), 0.01F);
  EXPECT_FLOAT_EQ(playback.Find("map").GetCurrentScale().x, 2);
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

#include <frame/playback.h>
#include <gtest/gtest.h>

#include <map>

// Each scene plays its own script, and then one of the test's.
namespace Examples {
namespace {

TEST(IconGrid, AReorderAndAFallEndWithEveryIconExactlyInItsSlot) {
  Playback playback("icon-grid");
  playback.Run(4.3F);
  EXPECT_GT(playback.Find("A").GetCurrentPosition().y, 150);
  ASSERT_TRUE(playback.Finish(4));
  const std::string order = "ACDEFGHIJKLMNOPQBRSTUVWX";
  for (int slot = 0; slot < 24; ++slot) {
    const Actor icon = playback.Find({order[slot]});
    const auto [row, column] = std::div(slot, 6);
    EXPECT_EQ(icon.GetCurrentWorldPosition(),
              Vector3(static_cast<float>(120 + 80 * column), static_cast<float>(85 + 70 * row), 0))
        << order[slot];
    EXPECT_EQ(icon.GetCurrentOrientation(), Quaternion());
  }
}

TEST(BottomSheet, ADragPassesToTheListASwipedRowGoesAndTheBackdropClosesIt) {
  Playback playback("bottom-sheet");
  const auto topOf = [&](const char* name) { return playback.Find(name).GetCurrentPosition().y; };
  playback.Run(2.3F);
  EXPECT_EQ(topOf("sheet"), 40);
  EXPECT_NEAR(topOf("rows"), -100, 1);
  ASSERT_TRUE(playback.Finish(6));
  EXPECT_EQ(topOf("sheet"), 330);
  EXPECT_NEAR(topOf("rows"), -220, 1);
  EXPECT_EQ(playback.Find("rows").GetChildCount(), 19U);
  EXPECT_EQ(playback.Find("Message 6").GetCurrentPosition(), Vector3(160, 26 + 4 * 52, 0));

  playback.GetScene().script.Flick({320, 380}, {0, -120}, 0.1F);
  ASSERT_TRUE(playback.Finish(8));
  EXPECT_EQ(topOf("sheet"), 40);
  EXPECT_LT(topOf("rows"), -400);
}

TEST(Rewind, TheSliderRebuildsTheWallAndItFallsAsBefore) {
  Playback playback("rewind");
  const DynamicsWorld world = playback.GetScene().stage.GetDynamicsWorld();
  const Actor knob = playback.Find("knob");
  const Actor ball = playback.Find("ball");
  std::map<float, std::uint64_t> firstTime;  // by the knob's place
  int repeats = 0;
  world.SignalTick().Connect([&](const DynamicsWorld&, float) {
    const auto [known, isNew] = firstTime.try_emplace(knob.GetCurrentPosition().x, world.GetStateHash());
    repeats += !isNew && known->second == world.GetStateHash() ? 1 : 0;
  });
  playback.Run(1.8F);
  EXPECT_GT(ball.GetCurrentPosition().x, 330);
  playback.Run(1.55F);
  EXPECT_LT(ball.GetCurrentPosition().x, 200);
  repeats = 0;
  playback.Run(1.5F);
  EXPECT_GT(repeats, 80);
}

TEST(Photos, APinchDoublesAndTurnsOneAndItsThrowMovesOthers) {
  Playback playback("photos");
  const Actor photo = playback.Find("photo 1");
  playback.Run(1.6F);
  EXPECT_NEAR(photo.GetCurrentScale().x, 2, 0.01F);
  EXPECT_NEAR(photo.GetCurrentOrientation().GetAngleZ().radian, std::atan2(36.0F, 48.0F), 0.01F);
  playback.Run(1.05F);
  EXPECT_GT(photo.GetDynamicsBody().GetCurrentLinearVelocity().x, 200);
  ASSERT_TRUE(playback.Finish(8));
  EXPECT_GT(playback.Find("photo 3").GetCurrentPosition().x, 470);
}

TEST(FallingLetters, AllLandAndTheBeadStaysInItsFrameWhenThatIsShaken) {
  Playback playback("falling-letters");
  ASSERT_TRUE(playback.Finish(10));
  EXPECT_GT(playback.Find("B").GetCurrentPosition().y, 200);
  const Actor frame = playback.Find("frame");
  const Vector2 rim = frame.GetCurrentOrientation().Rotate({43, 0, 0}).GetVectorXY();
  playback.GetScene().script.Press({frame, rim}).MoveTo({200, 90}, 0.3F).MoveTo({450, 90}, 0.3F).Wait(0.2F);
  playback.Run(0.8F);
  EXPECT_NEAR(frame.GetCurrentPosition().x, 450 - rim.x, 1);
  const Vector3 bead = frame.GetCurrentWorldTransform().ApplyInverse(playback.Find("bead").GetCurrentWorldPosition());
  EXPECT_LT(std::abs(bead.x), 26.5F);
  EXPECT_LT(std::abs(bead.y), 16.5F);
}

TEST(ForceGraph, ItSpreadsOutFollowsADragAndIsIdleWithinFortySeconds) {
  Playback playback("force-graph");
  playback.Run(1.9F);
  EXPECT_GT(playback.Find("30").GetCurrentPosition().x, 540);
  ASSERT_TRUE(playback.Finish(40));
  std::vector<Vector3> places;
  for (int node = 0; node < 500; ++node) {
    const Vector3 place = playback.Find(std::to_string(node)).GetCurrentPosition();
    EXPECT_TRUE(std::ranges::none_of(places, [&](const Vector3& other) { return (other - place).Length() < 1; }))
        << node;
    places.push_back(place);
  }
}

}  // namespace
}  // namespace Examples

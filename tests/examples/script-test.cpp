#include <gtest/gtest.h>

#include "frame/playback.h"

namespace Examples {
namespace {

struct Scripts : ::testing::Test {
  std::ostringstream output;
  Playback playback{{.name = "empty", .title = "", .description = "", .build = [](Scene&) {}}, output};
  Scene& scene = playback.GetScene();
};

TEST_F(Scripts, AFlickStartsOnItsActorAndEndsAtItsSpeed) {
  std::vector<PointerEvent> events;
  scene.signalPointer.Connect([&](const PointerEvent& event, bool) { events.push_back(event); });
  const Actor actor = scene.AddActor("actor", {}, {10, 10}, Palette::SKY);
  scene.script.Wait(1).Do([&] { actor.SetPosition(50, 60); }).Flick(actor, {100, 0}, 0.2F);
  ASSERT_TRUE(playback.Finish());

  EXPECT_EQ(events.front().position, Vector2(50, 60));
  EXPECT_EQ(events.front().seconds, 1);
  EXPECT_EQ(events.back().state, PointerEvent::UP);
  const PointerEvent& earlier = events.at(events.size() - 4);
  EXPECT_NEAR((150 - earlier.position.x) / (events.back().seconds - earlier.seconds), 500, 0.1);
}

TEST_F(Scripts, AHeldKeyIsDownForItsTime) {
  scene.script.Wait(0.5F).HoldKey("Left", 0.25F);
  int framesDown = 0;
  while (playback.Step()) {
    framesDown += scene.IsKeyDown("Left") ? 1 : 0;
  }
  EXPECT_EQ(framesDown, 15);
}

}  // namespace
}  // namespace Examples

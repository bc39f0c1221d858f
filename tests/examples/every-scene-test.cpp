#include <gtest/gtest.h>

#include <algorithm>

#include "frame/playback.h"

namespace Examples {
namespace {

std::vector<std::string> SceneNames() {
  std::vector<std::string> names;
  for (const auto& [name, example] : GetExamples()) {
    names.push_back(name);
  }
  return names;
}

std::vector<std::uint32_t> Picture(Playback& playback) {
  const Cairo::Image image = playback.GetScene().painter.Render(playback.GetScene().stage, 0.5F);
  return {image.GetPixels().begin(), image.GetPixels().end()};
}

struct EveryScene : ::testing::TestWithParam<std::string> {
  const Example& example = FindExample(GetParam());
  Playback playback{GetParam()};
};

TEST_P(EveryScene, PlaysItsScriptLosesNoBodyAndGoesIdle) {
  if (const DynamicsWorld world = playback.GetScene().stage.GetDynamicsWorld()) {
    world.SignalBodyLost().Connect(
        [](const DynamicsWorld&, const DynamicsBody& body) { ADD_FAILURE() << "lost " << body.GetActor().GetName(); });
  }
  EXPECT_EQ(playback.Finish(), !example.endless);
  EXPECT_TRUE(playback.GetScene().script.IsFinished());
}

TEST_P(EveryScene, MovesAndReplaysExactly) {
  const std::vector<std::uint32_t> start = Picture(playback);
  Playback again(GetParam());
  playback.Run(2);
  again.Run(2);
  EXPECT_FALSE(Picture(playback) == start);
  EXPECT_TRUE(Picture(playback) == Picture(again));
  EXPECT_EQ(playback.GetOutput(), again.GetOutput());
}

TEST_P(EveryScene, IsNamedAfterItsFile) {
  const auto folder = std::filesystem::path(EXAMPLES_FOLDER);
  EXPECT_TRUE(exists(folder / (example.name + ".cpp")));
}

INSTANTIATE_TEST_SUITE_P(, EveryScene, ::testing::ValuesIn(SceneNames()), [](const auto& test) {
  std::string name = test.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

}  // namespace
}  // namespace Examples

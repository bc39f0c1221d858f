#include "timeline.h"

#include <gtest/gtest.h>

namespace Benchmarks {
namespace {

TEST(Timeline, TakesEachFrameFromItsFastestRun) {
  Timeline fastest;
  KeepFastestFrames(fastest, {{9, {8}}, {3, {2}}});
  KeepFastestFrames(fastest, {{2, {1}}, {7, {1}}});
  EngineResult result;
  AddFrames(result, fastest);
  EXPECT_EQ(result.totalSeconds, 5);
  EXPECT_EQ(result.worstFrameSeconds, 3);
  EXPECT_EQ(result.phaseSeconds[0], 3);
  EXPECT_EQ(result.RestSeconds(), 2);
}

TEST(Timeline, RefusesRunsOfDifferentLengths) {
  Timeline fastest(2);
  EXPECT_THROW(KeepFastestFrames(fastest, Timeline(3)), std::runtime_error);
}

TEST(Timeline, CountsOnlyFramesThatAreAwakeInEveryEngine) {
  std::vector<Timeline> engines{{{1}, {2}, {3}, {4}}, {{5}, {6, {}, 0.4}, {7, {}, 0.5}}};
  KeepFramesAwakeInAll(engines);
  ASSERT_EQ(engines[0].size(), 2U);
  ASSERT_EQ(engines[1].size(), 2U);
  EXPECT_EQ(engines[0][1].seconds, 3);
  EXPECT_EQ(engines[1][1].seconds, 7);
}

}  // namespace
}  // namespace Benchmarks

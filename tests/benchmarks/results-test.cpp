#include "results.h"

#include <gtest/gtest.h>

namespace Benchmarks {
namespace {

/// Ours is twice as fast as the peer, which counted 100 hits.
BenchmarkResult Beside(EngineKind peer, const Figure& ours) {
  return {.heading = {.name = "scene", .description = "", .reference = EngineKind::BOX2D},
          .target = 1.5,
          .engines = {{.totalSeconds = 1, .figures = {ours}},
                      {.engine = peer, .totalSeconds = 2, .figures = {{"hits", 100}}}}};
}

TEST(Results, CountSpeedOnlyAtEqualQuality) {
  EXPECT_EQ(Beside(EngineKind::BOX2D, {.name = "hits", .value = 99, .tolerance = 0.02}).IsTargetMet(), true);
  EXPECT_EQ(Beside(EngineKind::BOX2D, {.name = "hits", .value = 97, .tolerance = 0.02}).IsTargetMet(), false);
  EXPECT_EQ(Beside(EngineKind::BOX2D, {.name = "hits", .value = 99, .limit = 98}).IsTargetMet(), false);
}

TEST(Results, HaveNoVerdictWithoutTheReference) {
  const BenchmarkResult result = Beside(EngineKind::BULLET, {"hits", 100});
  EXPECT_EQ(result.FindPeer(), result.Find(EngineKind::BULLET));
  EXPECT_EQ(result.IsTargetMet(), std::nullopt);
}

}  // namespace
}  // namespace Benchmarks

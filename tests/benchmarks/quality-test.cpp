#include "scenes/quality.h"

#include <gtest/gtest.h>

#include <numbers>

namespace Benchmarks {
namespace {

constexpr float ROOT_2 = std::numbers::sqrt2_v<float>;
constexpr float CLOSE = 1e-5F;
const BodySpec BALL{.shape = BodySpec::BALL, .size = {1, 1, 1}};
const BodySpec CUBE{.size = {1, 1, 1}};
const BodySpec CARD{.shape = BodySpec::ROUNDED_RECTANGLE, .size = {1, 1, 1}, .cornerRadius = 0.2F};

TEST(Quality, MeasuresBallsAndBoxes) {
  for (const bool planar : {false, true}) {
    EXPECT_NEAR(Overlap(BALL, {}, BALL, {{0.54F, 0.72F, 0}}, planar), 0.1F, CLOSE);
    EXPECT_NEAR(Overlap(CUBE, {}, BALL, {{0.74F, 0.82F, 0}}, planar), 0.1F, CLOSE);
    EXPECT_NEAR(Overlap(BALL, {{0.4F, 0, 0}}, CUBE, {}, planar), 0.6F, CLOSE);
    EXPECT_NEAR(Overlap(CUBE, {}, CUBE, Pose::Planar(1.1F, 0, -1 / ROOT_2, 1 / ROOT_2), planar), ROOT_2 / 2 - 0.6F,
                CLOSE);
    EXPECT_LT(Overlap(CUBE, {}, CUBE, {{1.1F, 0, 0}}, planar), 0);
  }
}

TEST(Quality, MeasuresCrossedEdges) {
  const float real = std::cos(std::numbers::pi_v<float> / 8);
  const float imaginary = std::sin(std::numbers::pi_v<float> / 8);
  EXPECT_NEAR(Overlap(CUBE, {{}, {real, 0, 0, imaginary}}, CUBE, {{1.4F, 0, 0}, {real, 0, imaginary, 0}}, false),
              ROOT_2 - 1.4F, CLOSE);
}

TEST(Quality, MeasuresRoundedCorners) {
  EXPECT_NEAR(Overlap(CARD, {}, CARD, {{0.85F, 0.85F, 0}}, true), 0.4F - 0.25F * ROOT_2, CLOSE);
  EXPECT_LT(Overlap(CARD, {}, CARD, {{0.95F, 0.95F, 0}}, true), 0);
}

TEST(Quality, LeavesOutPairsThatAreApartOrStatic) {
  const BodySpec wall{.size = {1, 1, 1}, .mass = 0};
  const std::vector<BodySpec> bodies{BALL, BALL, BALL, wall, wall};
  const std::vector<Pose> poses{{{1.6F, 0, 0}}, {}, {{0.9F, 0, 0}}, {{0, 5, 0}}, {{0.5F, 5, 0}}};
  EXPECT_NEAR(MeanOverlap(bodies, poses, true), (0.1 + 0.3) / 2, CLOSE);
  EXPECT_EQ(CountEscapes(bodies, poses, {-1, -1, -1}, {1, 1, 1}), 1);
}

}  // namespace
}  // namespace Benchmarks

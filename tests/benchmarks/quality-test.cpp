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

TEST(Quality, MeasuresPills) {
  const BodySpec pill{.shape = BodySpec::PILL, .size = {3, 1, 1}};
  EXPECT_NEAR(Overlap(pill, {}, pill, {{2.9F, 0, 0}}, true), 0.1F, CLOSE);
  EXPECT_NEAR(Overlap(pill, {}, pill, {{1, 0.8F, 0}}, true), 0.2F, CLOSE);
  EXPECT_NEAR(Overlap(pill, {}, pill, Pose::Planar(0, 1.7F, 0, 1), true), 0.3F, CLOSE);
}

TEST(Quality, MeasuresPolygons) {
  const BodySpec triangle{.shape = BodySpec::POLYGON, .corners = {{0, 0}, {1, 0}, {0, 1}}};
  EXPECT_NEAR(Overlap(triangle, {}, CUBE, {{1.4F, 0, 0}}, true), 0.1F, CLOSE);
  EXPECT_NEAR(Overlap(triangle, {}, BALL, {{0.75F, 0.75F, 0}}, true), 0.5F - 0.25F * ROOT_2, CLOSE);
}

TEST(Quality, MeasuresTheDeepestPartOfACompound) {
  const BodySpec pair{.shape = BodySpec::COMPOUND,
                      .parts = {{BodySpec::BOX, {1, 1, 1}, {-2, 0, 0}}, {BodySpec::BALL, {1, 1, 1}, {2, 0, 0}}}};
  EXPECT_LT(Overlap(pair, {}, BALL, {}, true), 0);
  EXPECT_NEAR(Overlap(pair, Pose::Planar(0, 0, 0, 1), BALL, {{0.54F, 2.72F, 0}}, true), 0.1F, CLOSE);
}

TEST(Quality, MeasuresAHingeByItsGapAndNotItsOverlap) {
  const std::vector<BodySpec> bodies{BALL, {.shape = BodySpec::BALL, .size = {1, 1, 1}, .position = {1, 0, 0}}};
  const std::vector<Pose> poses{{}, {{0.9F, 0, 0}}};
  const std::vector<HingeSpec> hinges{{1, 0, {0.5F, 0, 0}}};
  EXPECT_EQ(MeanOverlap(bodies, poses, true, hinges), 0);
  EXPECT_NEAR(MeanHingeGap(bodies, poses, hinges), 0.1, CLOSE);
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

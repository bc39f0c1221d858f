#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Bursts);

constexpr std::size_t ON_A_SPOT = 64;

std::vector<Actor> AddBurst(const TestScene& scene, std::size_t count) {
  std::vector<Actor> pieces;
  pieces.reserve(count);
  for (std::size_t piece = 0; piece < count; ++piece) {
    pieces.push_back(scene.Ball(std::to_string(piece), {0, -200, 0}, 8));
  }
  return pieces;
}

TEST_P(Bursts, E11_AFewOnOneSpotAllMeet) {
  AddBurst(*this, ON_A_SPOT);
  Ticks(1);
  EXPECT_EQ(log.size(), ON_A_SPOT * (ON_A_SPOT - 1) / 2);
}

TEST_P(Bursts, B2_ThousandsOnOneSpotMakeNoMorePairsThanThat) {
  const std::vector<Actor> pieces = AddBurst(*this, 2500);
  Ticks(1);
  EXPECT_EQ(world.GetStatistics().pairs, ON_A_SPOT * (ON_A_SPOT - 1) / 2);
  for (const Actor& piece : pieces) {
    piece.SetPosition(5000, 0);
  }
  Ticks(1);
  EXPECT_LE(world.GetStatistics().pairs, ON_A_SPOT * (ON_A_SPOT - 1) / 2);
  for (const Actor& piece : pieces) {
    piece.Unparent();
  }
  Ticks(1);
  EXPECT_TRUE(Paired(log));
}

TEST_P(Bursts, ThoseInACrushLandOnTheFloorAndCollideOnceTheyHaveRoom) {
  Floor();
  const std::vector<Actor> pieces = AddBurst(*this, 300);
  Dice dice(1);
  for (const Actor& piece : pieces) {
    Body(Moving(piece, dice.Within(400))).SetRollingResistance(0.3F);
  }
  Run(4);
  for (std::size_t one = 0; one < pieces.size(); ++one) {
    ASSERT_LT(Y(pieces[one]), -4 + HALF_PIXEL);
    for (std::size_t two = 0; two < one; ++two) {
      ASSERT_GT((PositionOf(pieces[one]) - PositionOf(pieces[two])).Length(), 8 - 2 * HALF_PIXEL);
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <limits>

#include "lively-layouts.h"
#include "seeds.h"

namespace DaliDynamics::Testing {
namespace {

// Without friction or bounces, nothing hides what the solver adds.
void SmoothPile(Room& room) {
  room.stage.SetSize({320, Room::HEIGHT});
  for (int index = 0; index < 20; ++index) {
    const Actor actor = room.Add(room.AnyShape(), room.Cell(index / 4 * 10 + index % 4));
    room.Toss(WithFriction(Elastic(actor, 0), room.dice.OneOf({0.0F, 0.0F, 0.3F})), 400, 5);
  }
}

// A heavy ball drives a light box into the floor, and the box rattles between them.
void Sandwich(Room& room) {
  Elastic(room.Box({400, Room::HEIGHT - 15, 0}, {36, 30, 36}, room.dice.OneOf({0.05F, 1.0F})));
  Moving(Elastic(room.Ball({400 + room.dice.Between(-22, 22), 500, 0}, 56, 20)),
         {room.dice.Between(-150, 150), 600, 0});
}

void RingOnAPeg(Room& room) {
  const std::vector<DynamicsShape::Part> sides{{DynamicsShape::NewCube({120, 8, 20}), {0, -56, 0}},
                                               {DynamicsShape::NewCube({120, 8, 20}), {0, 56, 0}},
                                               {DynamicsShape::NewCube({8, 104, 20}), {-56, 0, 0}},
                                               {DynamicsShape::NewCube({8, 104, 20}), {56, 0, 0}}};
  WithFriction(room.Ball({400, 200, 0}, 10, 0), 1);
  const Actor ring = WithFriction(room.Add(DynamicsShape::NewCompound(sides), {400, 247, 0}), 1);
  Body(Elastic(ring, 0)).SetAngularVelocity({0, 0, room.dice.Between(0.1F, 3)});
}

void ChainOnThings(Room& room) {
  for (int index = 2; index < 8; ++index) {
    room.Add(room.AnyShape(), room.Cell(index));
  }
  const float angle = room.dice.Between(0, PI);
  room.Chain({400, room.dice.Between(400, 480), 0}, {std::cos(angle), -std::sin(angle), 0}, Count(room, 10, 30), 12);
}

void TumblingBeam(Room& room) {
  for (int index = 0; index < 7; ++index) {
    const Actor part =
        room.Add(room.AnyShape(), {150 + 70 * static_cast<float>(index), 300, 0}, room.dice.OneOf({0.3F, 1.0F, 3.0F}));
    if (index > 0) {
      room.bodies.rbegin()[1].AddDynamicsJoint(part, {35, 0, 0});
    }
    room.Toss(part, 600, 10);
  }
}

struct Energy : ::testing::TestWithParam<Layout> {};

INSTANTIATE_TEST_SUITE_P(, Energy,
                         ::testing::Values(Layout{"NudgedPost", NudgedPost}, Layout{"RockingCapsule", RockingCapsule},
                                           Layout{"RoundedStack", RoundedStack}, Layout{"SmoothPile", SmoothPile},
                                           Layout{"Sandwich", Sandwich}, Layout{"RingOnAPeg", RingOnAPeg},
                                           Layout{"PileOfLetters", PileOfLetters}, Layout{"Toys", Toys},
                                           Layout{"Sign", Sign}, Layout{"SwungChain", SwungChain},
                                           Layout{"ChainOnThings", ChainOnThings},
                                           Layout{"TumblingBeam", TumblingBeam}),
                         ::testing::PrintToStringParamName());

// Contacts and joints give a little, and give that back within a few ticks, so each quarter second counts by its peak.
TEST_P(Energy, M12_NeverGrows) {
  constexpr double MOST_LIFT = 0.25;
  constexpr double MOST_SHARE = 0.002;
  for (std::uint32_t seed = 0; seed < std::max(2U, CountSeeds() / 5); ++seed) {
    SWEEP("seed " << seed);
    const DynamicsWorldConfig config = WorldConfig(seed % 2 == 0);
    config.SetSleepEnabled(false);
    Room room(config, seed);
    GetParam().build(room);
    double least = room.MeasureEnergy();
    for (int quarter = 0; quarter < 32; ++quarter) {
      double peak = std::numeric_limits<double>::lowest();
      for (int tick = 0; tick < 15; ++tick) {
        room.stage.Update(TICK);
        peak = std::max(peak, room.MeasureEnergy());
      }
      ASSERT_LE(peak, least * (1 + MOST_SHARE) + MOST_LIFT) << "in quarter " << quarter;
      least = std::min(least, peak);
    }
  }
}

// What is fed too slowly to show in its energy still never stops.
TEST(SlowFeeds, M12_ADampedPileComesToAHaltWithoutSleep) {
  for (std::uint32_t seed = 0; seed < std::max(1U, CountSeeds() / 10); ++seed) {
    SWEEP("seed " << seed);
    const DynamicsWorldConfig config = WorldConfig(true);
    config.SetSleepEnabled(false);
    Room room(config, seed);
    SmoothPile(room);
    for (const Actor& actor : room.bodies) {
      Body(actor).SetLinearDamping(0.6F);
      Body(actor).SetAngularDamping(0.6F);
    }
    room.Run(20);
    for (int tick = 0; tick < 60; ++tick) {
      room.Run(TICK);
      for (const Actor& actor : room.bodies) {
        ASSERT_LT(VelocityOf(actor).Length(), 1.5F);
      }
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

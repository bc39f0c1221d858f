#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Chains);

constexpr float LINK = 20;

struct Chain {
  enum Kind { HINGES, ROPES };

  /// Links of 1 kg that lie straight from a peg at the origin, at that angle from hanging.
  Chain(const TestScene& scene, Kind chosen, int count, float degrees) : kind(chosen), links{AddPeg(scene)} {
    for (int link = 0; link < count; ++link) {
      const float distance = LINK * (static_cast<float>(link) + (kind == HINGES ? 0.5F : 1));
      const Actor next = Turned(scene.Box("link", Turn(degrees).Rotate({0, distance, 0}), {6, LINK, 6}), degrees);
      Body(next).SetCollisionMask(0);
      kind == HINGES ? links.back().AddHingeJoint(next, {0, link == 0 ? 0 : LINK / 2, 0})
                     : links.back().AddRopeJoint(next, LINK);
      links.push_back(next);
    }
  }

  /// The sum of the gaps at its joints, as a share of its length.
  float GetStretch() const {
    const auto end = [](const Actor& link, float side) {
      return PositionOf(link) + link.GetCurrentOrientation().Rotate({0, side * LINK / 2, 0});
    };
    float gaps = 0;
    for (std::size_t at = 1; at < links.size(); ++at) {
      gaps += kind == HINGES ? (end(links[at], -1) - end(links[at - 1], at > 1 ? 1 : 0)).Length()
                             : std::max(0.0F, Distance(links[at], links[at - 1]) - LINK);
    }
    return gaps / (LINK * static_cast<float>(links.size() - 1));
  }

  /// Leaving out the spin of its links.
  float GetEnergy() const {
    float sum = 0;
    for (std::size_t at = 1; at < links.size(); ++at) {
      const float height = LINK * static_cast<float>(at) - Y(links[at]);
      sum += Body(links[at]).GetMass() * (VelocityOf(links[at]).LengthSquared() / 2 + GRAVITY * height);
    }
    return sum;
  }

  Kind kind;
  std::vector<Actor> links;  // after the peg
};

TEST_P(Chains, M9ASwungChainHardlyStretchesAndGainsNoEnergy) {
  for (const Chain::Kind kind : {Chain::HINGES, Chain::ROPES}) {
    for (const auto& [count, degrees] : {std::pair(10, 90.0F), {60, 150.0F}, {200, 90.0F}}) {
      for (const float weight : {1.0F, 100.0F}) {
        SWEEP("kind " << kind << ", " << count << " links at " << degrees << " with " << weight << " kg");
        const TestScene scene(Planar());
        const Chain chain(scene, kind, count, degrees);
        Body(chain.links.back()).SetMass(weight);
        const float energy = chain.GetEnergy();
        float stretch = 0;
        float most = 0;
        for (int tick = 0; tick < 300; ++tick) {
          scene.Ticks(1);
          stretch = std::max(stretch, chain.GetStretch());
          most = std::max(most, chain.GetEnergy());
        }
        EXPECT_LT(stretch, 0.03F);
        EXPECT_LT(most, 1.005F * energy);
      }
    }
  }
}

TEST_P(Chains, M9AHangingChainIsAsStiffAtAnyLengthAndSleeps) {
  for (const Chain::Kind kind : {Chain::HINGES, Chain::ROPES}) {
    for (const int count : {20, 128, 129, 500}) {
      SWEEP("kind " << kind << ", " << count << " links");
      const TestScene scene(Planar());
      const Chain chain(scene, kind, count, 0);
      EXPECT_TRUE(scene.Settle(3));
      EXPECT_LT(chain.GetStretch(), 0.001F);
    }
  }
}

TEST_P(Chains, M9EachJointTellsTheWeightBelowIt) {
  const Chain chain(*this, Chain::HINGES, 200, 0);
  Body(chain.links.back()).SetMass(100);
  ASSERT_TRUE(Settle());
  const float weight = (199 + 100) * GRAVITY / PX_PER_METRE;
  EXPECT_NEAR(chain.links[0].GetDynamicsJointByIndex(0).GetCurrentForce().Length(), weight, 0.02F * weight);
}

TEST_P(Chains, M9ABridgeThatIsHeldAtBothEndsCarriesAHeavyLink) {
  const Chain chain(*this, Chain::HINGES, 150, -90);
  Body(chain.links[75]).SetMass(100);
  const Actor far = Kinematic(AddPeg(*this, {150 * LINK, 0, 0}));
  far.AddHingeJoint(chain.links.back(), {});
  for (int tick = 1; tick <= 360; ++tick) {
    far.SetPosition(150 * LINK - static_cast<float>(std::min(tick, 120)), 0);
    Ticks(1);
    ASSERT_LT(chain.GetStretch(), 0.03F) << "tick " << tick;
  }
}

TEST_P(Chains, OneThatIsPulledPastItsLengthStaysCalm) {
  for (const Chain::Kind kind : {Chain::HINGES, Chain::ROPES}) {
    for (const int count : {2, 10, 100}) {
      SWEEP("kind " << kind << ", " << count << " links");
      const TestScene scene(Planar());
      const Chain chain(scene, kind, count, -90);
      const Actor far = Kinematic(AddPeg(scene, PositionOf(chain.links.back())));
      far.AddHingeJoint(chain.links.back(), {});
      const float start = X(far);
      for (int tick = 1; tick <= 240; ++tick) {
        far.SetPosition(start + 0.15F * start * static_cast<float>(std::min(tick, 60)) / 60, 0);
        scene.Ticks(1);
      }
      for (const Actor& link : chain.links) {
        ASSERT_LT(std::abs(Y(link)), LINK);
        ASSERT_LT(VelocityOf(link).Length(), 100);
      }
    }
  }
}

TEST(Heaps, S1AChainThatFallsInOneComesToSleep) {
  for (const int count : {45, 60}) {
    for (const float lean : {0.5F, 2.0F, 5.0F}) {
      SWEEP(count << " links that lean by " << lean);
      const TestScene scene(true);
      scene.Floor();
      Actor below;
      for (int at = 0; at < count; ++at) {
        const Actor link =
            Turned(scene.Box("link", Turn(lean).Rotate({0, -10 - 9 * static_cast<float>(at), 0}), {4, 9, 4}), lean);
        if (below) {
          below.AddHingeJoint(link, {0, -4.5F, 0});
        }
        below = link;
      }
      EXPECT_TRUE(scene.Settle(15));
    }
  }
}

TEST_P(Chains, M9OneThatIsHauledOverABlockHardlyStretches) {
  const Chain chain(*this, Chain::HINGES, 100, 90);
  Box("block", {-300, 200, 0}, {100, 100, 100}, 0);
  for (const Actor& link : std::span(chain.links).subspan(1)) {
    Body(link).SetCollisionMask(1);
    Body(link).SetCollisionGroupIndex(-1);
  }
  Body(chain.links.back()).SetMass(100);
  for (int tick = 0; tick < 240; ++tick) {
    Ticks(1);
    ASSERT_LT(chain.GetStretch(), 0.03F) << "tick " << tick;
  }
  EXPECT_FALSE(log.empty());
}

TEST_P(Chains, ANetThatIsTooTangledToFactorStillHangs) {
  constexpr int SIDE = 24;
  std::vector<Actor> knots;
  for (int at = 0; at < SIDE * SIDE; ++at) {
    const int row = at / SIDE;
    const Vector3 place(static_cast<float>(at % SIDE) * LINK, static_cast<float>(row) * LINK, 0);
    knots.push_back(Ball("knot", place, 4, row == 0 ? 0 : 1));
    if (row > 0) {
      knots[at - SIDE].AddRopeJoint(knots[at], LINK);
    }
    if (row > 0 && at % SIDE > 0) {
      knots[at - 1].AddRopeJoint(knots[at], LINK);
    }
  }
  Run(3);
  EXPECT_NEAR(Y(knots.back()), (SIDE - 1) * LINK, 0.03F * SIDE * LINK);
}

}  // namespace
}  // namespace DaliDynamics::Testing

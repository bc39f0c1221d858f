#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Strain);

/// Bouncy links of 6 by 20 px that hang from a peg at the origin.
std::vector<Actor> HangChain(const TestScene& scene, const Actor& peg, int count) {
  std::vector<Actor> links;
  for (int link = 0; link < count; ++link) {
    const Actor next = Elastic(scene.Box("link", {0, static_cast<float>(10 + 20 * link), 0}, {6, 20, 6}), 0.85F);
    (links.empty() ? peg : links.back()).AddHingeJoint(next, {0, links.empty() ? 0.0F : 10.0F, 0});
    links.push_back(next);
  }
  return links;
}

TEST_P(Strain, AWhippedChainHoldsTogether) {
  for (const int count : {3, 20}) {
    for (const float speed : {1500.0F, 3000.0F}) {
      SWEEP(count << " links at " << speed << " px/s");
      const TestScene scene(Planar());
      const Actor hand = Kinematic(AddPeg(scene));
      const Actor tip = HangChain(scene, hand, count).back();
      float farthest = 0;
      for (int tick = 0; tick < 240; ++tick) {
        hand.SetPosition(300 * std::sin(static_cast<float>(tick) * TICK * speed / 300), 0);
        scene.Ticks(1);
        farthest = std::max(farthest, (PositionOf(tip) - PositionOf(hand)).Length());
      }
      EXPECT_LT(farthest, 1.25F * 20 * static_cast<float>(count));
    }
  }
}

TEST_P(Strain, T4AChainFollowsItsTeleportedPegNoFasterThanItCouldFall) {
  const Actor peg = AddPeg(*this);
  const std::vector<Actor> links = HangChain(*this, peg, 10);
  ASSERT_TRUE(Settle());
  peg.SetPosition(300, 0);
  float fastest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    Ticks(1);
    fastest = std::max(fastest, VelocityOf(links[5]).Length());
  }
  EXPECT_LT(fastest, std::sqrt(2 * GRAVITY * 200));
  EXPECT_NEAR((PositionOf(links[0]) - PositionOf(peg)).Length(), 10, 1);
}

TEST_P(Strain, S1ABodyBetweenRopesThatAreTooShortComesToRest) {
  const Actor box = Box("box", {}, {40, 40, 40});
  box.AddRopeJoint(Vector3(-300, 0, 0), 100, {-20, 0, 0});
  box.AddRopeJoint(Vector3(300, 0, 0), 100, {20, 0, 0});
  EXPECT_TRUE(Settle(2));
}

TEST_P(Strain, TenWeldedLinksMakeABeam) {
  Actor tip = Box("wall", {}, {40, 10, 10}, 0);
  for (int link = 1; link <= 10; ++link) {
    const Actor next = Box("link", {static_cast<float>(40 * link), 0, 0}, {40, 10, 10});
    tip.AddDynamicsJoint(next, {20, 0, 0});
    tip = next;
  }
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(tip).y, 0, 0.005F * 400);
}

}  // namespace
}  // namespace DaliDynamics::Testing

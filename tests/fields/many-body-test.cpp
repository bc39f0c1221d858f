#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct ManyBodies : BothWorlds {
  ManyBodies() { world.SetGravity({}); }
  Actor Node(const Vector3& position, float mass = 1) const {
    Actor node = Ball("node", position, 4, mass);
    Body(node).SetCollisionMask(0);
    return node;
  }
};
INSTANTIATE_TEST_SUITE_P(, ManyBodies, ::testing::Bool(), WorldName);

TEST_P(ManyBodies, APairFollowsTheLawWhateverItWeighs) {
  const DynamicsField field = DynamicsField::NewManyBody(world, 300);
  const Actor light = Node({});
  const Actor heavy = Node({}, 50);
  Node({0, 50, 0}, 0);
  EXPECT_EQ(field.GetFalloff(), 1);
  for (const auto& [distance, falloff, expected] :
       std::vector<std::array<float, 3>>{{100, 1, 300}, {400, 1, 75}, {200, 2, 75}, {900, 0, 300}, {10, 1, 750}}) {
    field.SetFalloff(falloff);
    Moving(light, {}).Teleport({});
    Moving(heavy, {}).Teleport({distance, 0, 0});
    Ticks(1);
    EXPECT_TRUE(Near(VelocityOf(light) / TICK, {expected, 0, 0}, 0.01F)) << distance;
    EXPECT_TRUE(Near(VelocityOf(heavy) / TICK, {-expected, 0, 0}, 0.01F)) << distance;
  }
}

TEST_P(ManyBodies, ACrowdIsWithinTwoPercentOfTheSumOverAllPairsAndNeitherDriftsNorTurns) {
  Dice dice(7);
  std::vector<Vector3> places;
  std::vector<Actor> nodes;
  for (int count = 0; count < 1000; ++count) {
    const float spread = count % 2 == 0 ? 1000 : 150;
    places.push_back(dice.Within(spread) * Vector3(1, 1, Planar() ? 0 : 10) + Vector3(spread / 2, 0, 0));
    nodes.push_back(Node(places.back()));
  }
  DynamicsField::NewManyBody(world, -1);
  Ticks(1);
  float error = 0;
  float total = 0;
  Vector3 drift;
  Vector3 turn;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    Vector3 exact;
    for (const Vector3& other : places) {
      exact += (places[at] - other) * (100 / std::max((places[at] - other).LengthSquared(), 400.0F));
    }
    const Vector3 found = VelocityOf(nodes[at]) / TICK;
    error += (found - exact).Length();
    total += exact.Length();
    drift += found;
    turn += places[at].Cross(found);
  }
  EXPECT_LT(error, 0.02F * total);
  EXPECT_LT(drift.Length(), 1e-5F * total);
  EXPECT_LT(turn.Length(), 1e-2F * total);  // at arms of 1,000 px
}

TEST_P(ManyBodies, NodesOnOneSpotPartAndAClumpThatAttractsStaysCalm) {
  const DynamicsField field = DynamicsField::NewManyBody(world, -100);
  DynamicsField::NewDrag(world, 5);
  std::vector<Actor> nodes(50);
  std::ranges::generate(nodes, [this] { return Node({300, 300, 0}); });
  Run(1);
  for (const Actor& node : nodes) {
    for (const Actor& other : nodes) {
      EXPECT_TRUE(node == other || (PositionOf(node) - PositionOf(other)).Length() > 4);
    }
  }
  field.SetStrength(-100);
  EXPECT_TRUE(Settle(20));
  EXPECT_TRUE(Near(PositionOf(nodes[0]), {300, 300, 0}, 1));
}

TEST_P(ManyBodies, SleepersWakeWhenAnotherIsMovedOrRemoved) {
  const Spring spring = Spring::FromDuration(0.5F);
  DynamicsField::NewManyBody(world, -3000);
  DynamicsField::NewSpring(world, {}, spring);
  const Actor node = Node({10, 0, 0});
  const Actor pinned = Kinematic(Node({-100, 0, 0}));
  // k x = 3000 · 100 / (x + distance)
  const auto balance = [&](float distance) {
    return (std::sqrt(distance * distance + 4 * 3e5F / spring.stiffness) - distance) / 2;
  };
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(node), balance(100), 0.2F);
  pinned.SetPosition(-40, 0);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(node), balance(40), 0.2F);
  pinned.Unparent();
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(node), 0, 0.2F);
}

TEST(ManyBodyGraphs, RandomOnesOf500NodesAreIdleWithinFortySecondsPinnedOrNot) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    const TestScene scene(DynamicsWorldConfig::NewInterface());
    scene.world.SetGravity({});
    DynamicsField::NewManyBody(scene.world, -30);
    DynamicsField::NewRadial(scene.world, {}, 1500).SetCoreRadius(500);
    Dice dice(seed);
    std::vector<Actor> nodes;
    while (nodes.size() < 500) {
      const Actor node = scene.Ball("node", dice.Within(500), 6);
      for (std::size_t edges = nodes.empty() ? 0 : dice.Below(3); edges > 0; --edges) {
        node.AddSpringJoint(nodes[dice.Below(nodes.size())], Spring::FromDuration(1), 30);
      }
      Body(node).SetKinematic(nodes.empty() && seed == 3);
      nodes.push_back(node);
    }
    EXPECT_TRUE(scene.Settle(40)) << seed;
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

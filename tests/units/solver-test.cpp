#include "bench.h"

namespace DaliDynamics::Internal {
namespace {

constexpr float PULL = 1000;

struct Solving : SolidsAndPolygons, Bench {
  Solving() : Bench(Planar()) {}

  Body& Add(const Geometry& geometry, const Vector3& centre, float mass, const btVector3& velocity = Zero()) {
    return Bench::Add(geometry, {centre, {}}, mass, {velocity, Zero()});
  }
};
INSTANTIATE_TEST_SUITE_P(, Solving, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "planar" : "spatial"; });

TEST_P(Solving, AFreeBodyFollowsItsParabola) {
  settings.gravity.y = PULL;
  const Body& body = Add(ball, {}, 1, {30, -200, 0});
  Step(60);
  EXPECT_LT((body.GetCentreOfMass() - Vector3(30, -200 + PULL / 2, 0)).Length(), 0.01F);
}

TEST_P(Solving, ARestingBoxIsGivenItsWeight) {
  settings.gravity.y = PULL;
  const Body& body = Add(box, {0, -20, 0}, 3);
  const Body& floor = Add(slab, {}, 0);
  Step(30);
  EXPECT_NEAR(Read(body, floor).at(0).impulse, 3 * PULL * STEP, 0.01F * 3 * PULL * STEP);
  EXPECT_NEAR(body.GetCentreOfMass().y, -20, 0.1F);
  EXPECT_LT(body.GetLinearVelocity().Length(), 0.1F);
}

TEST_P(Solving, FrictionSlowsABoxByItsShareOfTheWeight) {
  settings.gravity.y = PULL;
  friction = 0.2F;
  const Body& body = Add(box, {-50, -20, 0}, 1, {200, 0, 0});
  Add(slab, {}, 0);
  Step(30);
  EXPECT_NEAR(body.GetLinearVelocity().x, 200 - 0.2F * PULL / 2, 2);
}

TEST_P(Solving, AnImpactKeepsMomentumAndReturnsItsShareOfTheSpeedAtTheTrueTime) {
  elasticity = 0.5F;
  const Body& light = Add(ball, {-22, 0, 0}, 1, {240, 0, 0});
  const Body& heavy = Add(ball, {}, 3);
  Step();
  EXPECT_NEAR(light.GetLinearVelocity().x, -30, 0.5F);
  EXPECT_NEAR(heavy.GetLinearVelocity().x, 90, 0.5F);
  EXPECT_NEAR(heavy.GetCentreOfMass().x, 90 * STEP / 2, 0.02F) << "they meet halfway through the step";
  EXPECT_NEAR(Read(light, heavy).at(0).impulse, 270, 1);
  EXPECT_NEAR(Read(light, heavy).at(0).hitSpeed, 240, 1);
}

TEST_P(Solving, ARowHoldsItsSpeedUpToItsLimit) {
  const Body& body = Add(ball, {}, 2);
  ConstraintRow row{{1, 0, 0}, Zero(), Zero(), Zero(), 50, 0, 1, -60, 60, 0};
  joints.Make({{PlannedJoint{nullptr, JointIndex{0}, body.index, GROUND_INDEX}}});
  joints.joints[0].programRows = {&row, 1};
  Step();
  EXPECT_NEAR(body.GetLinearVelocity().x, 60.0F / 2, 1e-3F);
  Step();
  EXPECT_NEAR(body.GetLinearVelocity().x, 50, 1e-3F);
  EXPECT_NEAR(row.impulse, 2 * 20, 1e-2F);
}

TEST_P(Solving, AJointCarriesWhatHangsFromIt) {
  settings.gravity.y = PULL;
  Body& body = Add(box, {0, 100, 0}, 2);
  body.EditExtras().joints.push_back(JointIndex{0});
  Joint joint;
  joint.settings.frameB.pivot = {0, -100, 0};
  joint.Refresh(motions->GetBody(GROUND_INDEX), body);
  joints.Make({{PlannedJoint{&joint, JointIndex{0}, GROUND_INDEX, body.index}}});
  Step(30);
  EXPECT_NEAR(joint.force.y, -2 * PULL, 0.01F * 2 * PULL);
  EXPECT_NEAR(body.GetCentreOfMass().y, 100, 0.3F);
}

TEST_P(Solving, AStaticBodyJoinsNoIslands) {
  const BodyIndex left = Add(box, {-60, -20, 0}, 1).index;
  const BodyIndex middle = Add(box, {-40, -20, 0}, 1).index;
  const BodyIndex right = Add(box, {60, -20, 0}, 1).index;
  Add(ball, {0, -300, 0}, 1);
  Add(slab, {}, 0);
  Step();
  EXPECT_EQ(motions->Of(left).island, motions->Of(middle).island);
  EXPECT_NE(motions->Of(left).island, motions->Of(right).island);
  EXPECT_EQ(islands.All().size(), 3);
}

TEST_P(Solving, ABodyThatWouldLeaveAllBoundsIsNotMoved) {
  const Vector3 edge(Limits::COORDINATE - 1000, 0, 0);
  const Body& body = Add(ball, edge, 1, {Limits::SPEED, 0, 0});
  EXPECT_EQ(Step(), std::vector{body.index});
  EXPECT_EQ(body.GetCentreOfMass(), edge);
  motions->SetVelocity(motions->SlotOf(body.index), {{NAN, 0, 0}, Zero()});
  EXPECT_EQ(Predict().failed, std::vector{body.index});
}

}  // namespace
}  // namespace DaliDynamics::Internal

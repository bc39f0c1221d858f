#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(JointLoad);

constexpr int CHAIN_LINKS = 20;
constexpr float LINK_LENGTH = 20;

/// A straight chain from a peg at the origin, turned that far from +x.
std::vector<Actor> AddChain(const TestScene& scene, float degrees) {
  std::vector<Actor> links;
  Actor previous = Turned(AddPeg(scene), degrees);
  for (int index = 0; index < CHAIN_LINKS; ++index) {
    const Vector3 centre = Turn(degrees).Rotate({(static_cast<float>(index) + 0.5F) * LINK_LENGTH, 0, 0});
    links.push_back(Turned(scene.Box("link", centre, {LINK_LENGTH, 6, 6}), degrees));
    previous.AddHingeJoint(links.back(), {index == 0 ? 0 : LINK_LENGTH / 2, 0, 0});
    previous = links.back();
  }
  return links;
}

/// The gaps at all of a chain's pivots, as a share of its length.
float Stretch(const std::vector<Actor>& links) {
  float gaps = 0;
  Vector3 end;
  for (const Actor& link : links) {
    const Transform pose = link.GetCurrentWorldTransform();
    gaps += (pose.Apply({-LINK_LENGTH / 2, 0, 0}) - end).Length();
    end = pose.Apply({LINK_LENGTH / 2, 0, 0});
  }
  return gaps / (CHAIN_LINKS * LINK_LENGTH);
}

TEST_P(JointLoad, AHangingChainWithAWeightStretchesUnderTwoPercentAndSleeps) {
  const std::vector<Actor> links = AddChain(*this, 90);
  Body(links.back()).SetMass(10);
  EXPECT_TRUE(Settle(5));
  EXPECT_LT(Stretch(links), 0.02F);
  EXPECT_TRUE(Near(links[0].GetDynamicsJointByIndex(0).GetCurrentForce(), {0, -290, 0}, 0.02F * 290));
}

TEST_P(JointLoad, ASwingingChainStretchesUnderTwoPercent) {
  const std::vector<Actor> links = AddChain(*this, 0);
  float stretch = 0;
  float lowest = 0;
  Play(2, [&](float) {
    stretch = std::max(stretch, Stretch(links));
    lowest = std::max(lowest, PositionOf(links.back()).y);
  });
  EXPECT_LT(stretch, 0.02F);
  EXPECT_GT(lowest, 0.9F * CHAIN_LINKS * LINK_LENGTH);
}

TEST_P(JointLoad, ACantileverReportsItsWeightAndItsTorqueAboutThePivot) {
  const Actor beam = Box("beam", {100, 0, 0}, {200, 20, 20}, 3);
  const DynamicsJoint joint = AddPeg(*this).AddDynamicsJoint(beam, {});
  Play(1);
  EXPECT_TRUE(Near(PositionOf(beam), {100, 0, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(joint.GetCurrentForce(), {0, -30, 0}, 0.6F));
  EXPECT_TRUE(Near(joint.GetCurrentTorque(), {0, 0, -30}, 0.6F));
}

TEST_P(JointLoad, AWhirledBallReportsTheCentripetalForce) {
  world.SetGravity({});
  const Actor ball = Moving(Ball("ball", {200, 0, 0}, 20, 3), {0, 200, 0});
  const DynamicsJoint rope = ball.AddRopeJoint(Vector3::ZERO, 200);
  Play(0.5F);
  EXPECT_TRUE(Near(rope.GetCurrentForce(), PositionOf(ball).Normalized() * -6, 0.2F));  // m v² / r
}

TEST_P(JointLoad, ItBreaksOnceAndForGoodAboveItsBreakingForce) {
  const Actor ball = Ball("ball", {0, 50, 0}, 20, 3);
  const DynamicsJoint joint = AddPeg(*this).AddDynamicsJoint(ball, {});
  std::vector<DynamicsJoint> broken;
  joint.SignalBroken().Connect(&tracker, [&](const DynamicsJoint& which) {
    broken.push_back(which);
    EXPECT_NEAR(which.GetCurrentForce().Length(), 30, 0.6F);
  });
  Play(0.5F);
  joint.SetBreakingForce(31);
  Play(1);
  EXPECT_TRUE(joint.IsActive() && !joint.IsBroken() && broken.empty());
  joint.SetBreakingForce(29);
  Play(0.5F);
  EXPECT_TRUE(broken == std::vector{joint});
  joint.SetBreakingForce(1000);
  Play(0.5F);
  EXPECT_TRUE(joint.IsBroken() && !joint.IsActive());
  EXPECT_NEAR(VelocityOf(ball).y, GRAVITY, 2 * GRAVITY * TICK);
  EXPECT_EQ(joint.GetCurrentForce(), Vector3::ZERO);
}

TEST_P(JointLoad, AJerkBreaksARopeThatBearsTheSameWeightAtRest) {
  const DynamicsJoint taut = Ball("lowered", {0, 100, 0}).AddRopeJoint(Vector3::ZERO, 100);
  const DynamicsJoint slack = Ball("dropped", {200, 0, 0}).AddRopeJoint(Vector3(200, 0, 0), 100);
  taut.SetBreakingForce(30);
  slack.SetBreakingForce(30);
  Play(1);
  EXPECT_FALSE(taut.IsBroken());
  EXPECT_TRUE(slack.IsBroken());
}

}  // namespace
}  // namespace DaliDynamics::Testing

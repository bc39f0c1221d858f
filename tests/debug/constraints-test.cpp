#include "debug-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(DebugConstraints);

constexpr int CONTACTS = DynamicsWorld::DEBUG_MODE_CONTACT_POINTS;
constexpr int FRAMES = DynamicsWorld::DEBUG_MODE_CONSTRAINTS;
constexpr int LIMITS = DynamicsWorld::DEBUG_MODE_CONSTRAINTS_LIMITS;

// The lines that are as long as a normal.
Lines NormalsIn(Lines lines) {
  std::erase_if(lines, [](const DebugLine& line) { return std::abs((line.to - line.from).Length() - 12) > 0.01F; });
  return lines;
}

TEST_P(DebugConstraints, ContactsShowWhileBodiesTouchAsleepOrNot) {
  Floor();
  const Actor ball = Ball("ball", {30, -30, 0});
  Ticks(1);
  EXPECT_TRUE(LinesOf(*this, CONTACTS).empty());
  ASSERT_TRUE(Settle());
  const Lines normals = NormalsIn(LinesOf(*this, CONTACTS, DebugColor::CONTACT));
  ASSERT_EQ(normals.size(), 1U);
  // From B toward A, as in the pair's events.
  EXPECT_TRUE(Joins(normals, {30, 0, 0}, {30, 12, 0}, HALF_PIXEL));
  ball.SetPosition(30, -500);
  EXPECT_TRUE(LinesOf(*this, CONTACTS).empty());
}

TEST_P(DebugConstraints, ABoxRestsOnItsCorners) {
  Floor();
  Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  const Lines normals = NormalsIn(LinesOf(*this, CONTACTS));
  EXPECT_EQ(normals.size(), Planar() ? 2U : 4U);
  const float depth = Planar() ? 0 : 10;
  EXPECT_TRUE(Spans(normals, {-10, 0, -depth}, {10, 12, depth}, HALF_PIXEL));
}

TEST_P(DebugConstraints, ASensorsTouchShows) {
  Sensor(Ball("sensor", {}, 20, 0));
  Ball("ball", {19.9F, 0, 0}, 20, 0);
  Ticks(1);
  EXPECT_TRUE(Joins(LinesOf(*this, CONTACTS), {10, 0, 0}, {-2, 0, 0}, HALF_PIXEL));
}

TEST_P(DebugConstraints, AJointTiesEachCentreToItsPivot) {
  const Actor post = Box("post", {}, {20, 20, 20}, 0);
  const DynamicsJoint hinge = post.AddHingeJoint(Box("door", {100, 40, 0}), {50, 0, 0});
  const Lines ties = LinesOf(*this, FRAMES, DebugColor::JOINT);
  EXPECT_EQ(ties.size(), 2U);
  EXPECT_TRUE(Joins(ties, {}, {50, 0, 0}));
  EXPECT_TRUE(Joins(ties, {50, 0, 0}, {100, 40, 0}));
  EXPECT_TRUE(Joins(LinesOf(*this, FRAMES, DebugColor::X_AXIS), {50, 0, 0}, {62, 0, 0}));
  EXPECT_TRUE(Joins(LinesOf(*this, FRAMES, DebugColor::Y_AXIS), {50, 0, 0}, {50, 12, 0}));
  EXPECT_EQ(LinesOf(*this, FRAMES, DebugColor::Z_AXIS).empty(), Planar());
  EXPECT_TRUE(LinesOf(*this, LIMITS).empty());
  post.RemoveDynamicsJoint(hinge);
  EXPECT_TRUE(LinesOf(*this, FRAMES).empty());
}

TEST_P(DebugConstraints, AHingesLimitsAreASector) {
  const DynamicsJoint hinge = Box("post", {}, {20, 20, 20}, 0).AddHingeJoint(Box("door", {100, 0, 0}), {50, 0, 0});
  hinge.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(0), Degree(90));
  EXPECT_TRUE(Spans(LinesOf(*this, LIMITS, DebugColor::LIMIT), {50, 0, 0}, {74, 24, 0}));
}

TEST_P(DebugConstraints, ASlidersLimitsAreItsTrack) {
  Box("rail", {}, {20, 20, 20}, 0).AddSliderJoint(Box("knob", {100, 0, 0}), Vector3::YAXIS, -30, 80);
  EXPECT_TRUE(Joins(LinesOf(*this, LIMITS, DebugColor::LIMIT), {100, -30, 0}, {100, 80, 0}));
}

TEST_P(DebugConstraints, ARopeToAPointShowsItsLineAndItsReach) {
  Ball("ball", {200, 150, 0}).AddRopeJoint(Vector3(200, 100, 0), 80);
  const Lines ties = LinesOf(*this, FRAMES, DebugColor::JOINT);
  EXPECT_EQ(ties.size(), 1U);
  EXPECT_TRUE(Joins(ties, {200, 100, 0}, {200, 150, 0}));
  EXPECT_TRUE(Spans(LinesOf(*this, LIMITS), {120, 20, 0}, {280, 180, 0}, HALF_PIXEL));
}

}  // namespace
}  // namespace DaliDynamics::Testing

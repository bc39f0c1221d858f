#include "../soft/soft-fixture.h"
#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct SoftGestures : ::testing::TestWithParam<bool>, SoftScene {
  SoftGestures() : SoftScene(GetParam()) { world.SetGravity({}); }
  static DynamicsBodyConfig Firm() {
    DynamicsBodyConfig config = SoftConfig();
    config.SetShapeConservation(0.5F);
    return config;
  }

  Actor jelly = Soft("jelly", {}, planar ? Mesh::NewPlane(60, 60, 4, 4) : NewGlobe(30), Firm());
};
INSTANTIATE_TEST_SUITE_P(, SoftGestures, ::testing::Bool(), WorldName);

TEST_P(SoftGestures, ItFollowsAFingerUpToAWall) {
  Box("wall", {300, 0, 0}, {2, 900, 900}, 0);
  DragBehavior::New(jelly);
  Finger finger{stage};
  ASSERT_TRUE(finger.Down({3, 4}));
  finger.Move({203, 104}, 0.5F);
  EXPECT_TRUE(Near(PositionOf(jelly), {200, 100, 0}, 1));
  finger.Move({900, 104}, 0.2F);
  EXPECT_TRUE(Settle(5));
  EXPECT_NEAR(std::ranges::max(VerticesOf(jelly), {}, &Vector3::x).x, 299, 2);
  finger.Move({100, 104}, 0.5F);
  finger.Flick({-600, 0});
  EXPECT_NEAR(VelocityOf(jelly).x, -600, 1);
}

TEST_P(SoftGestures, ItSnapsAndSleeps) {
  world.SetGravity({0, 10, 0});
  Body(jelly).SnapTo({200, -100, 0}, Turn(90));
  EXPECT_TRUE(Settle(5));
  EXPECT_TRUE(Near(PositionOf(jelly), {200, -100, 0}, 0.01F));
}

TEST_P(SoftGestures, FieldsMoveItAndMonitorsSeeItGo) {
  DynamicsField::NewLinear(world, {600, 0, 0});
  RegionMonitor::New(world, Region::Circle({}, 200)).SetRemoving(true);
  SoftScene::Run(0.5F);
  EXPECT_NEAR(X(jelly), 75, 1);
  EXPECT_TRUE(Settle(1));
  EXPECT_FALSE(jelly.OnStage());
}

}  // namespace
}  // namespace DaliDynamics::Testing

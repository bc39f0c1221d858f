#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

/// A 20 px child in a parent whose rectangle runs from (200, 150) to (400, 250).
struct Transforms : ::testing::Test, TestScene {
  Transforms() {
    stage.SetSize({800, 600});
    parent.SetSize(200, 100);
    parent.SetPosition(300, 200);
    child.SetSize(20, 20);
    child.SetPosition(10, 20);
    stage.Add(parent);
    parent.Add(child);
  }
  Actor parent = Actor::New();
  Actor child = Actor::New();
};

TEST_F(Transforms, APositionIsMeasuredFromTheParentOrigin) {
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {210, 170, 0}));
  child.SetParentOrigin(ParentOrigin::BOTTOM_RIGHT);
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {410, 270, 0}));
  parent.SetSize(400, 200);
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {510, 320, 0}));
  EXPECT_EQ(child.GetCurrentPosition(), Vector3(10, 20, 0));
}

TEST_F(Transforms, TheRootLayerHasTheSizeOfTheStage) {
  parent.SetParentOrigin(ParentOrigin::CENTER);
  EXPECT_TRUE(Near(parent.GetCurrentWorldPosition(), {700, 500, 0}));
  stage.SetSize({100, 40});
  EXPECT_TRUE(stage.GetRootLayer().GetCurrentSize().GetVectorXY() == Vector2(100, 40));
  EXPECT_TRUE(Near(parent.GetCurrentWorldPosition(), {350, 220, 0}));
}

TEST_F(Transforms, AnActorScalesAndTurnsAboutItsAnchorPoint) {
  parent.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  EXPECT_TRUE(Near(parent.GetCurrentWorldTransform().position, {400, 250, 0}));
  parent.SetScale(2);
  parent.SetOrientation(Degree(90), Vector3::ZAXIS);
  EXPECT_TRUE(Near(parent.GetCurrentWorldPosition(), {300, 200, 0}));
  EXPECT_TRUE(Near(parent.GetCurrentWorldTransform().position, {200, 400, 0}));
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {260, 220, 0}));
}

TEST_F(Transforms, APainterWhoMultipliesDownTheTreeGetsTheWorldTransform) {
  parent.SetScale(2, 3, 1);
  parent.SetOrientation(Degree(30), Vector3::ZAXIS);
  child.SetScale(0.5F);
  child.SetOrientation(Degree(15), Vector3::ZAXIS);
  const Transform painted =
      stage.GetRootLayer().GetCurrentTransform() * parent.GetCurrentTransform() * child.GetCurrentTransform();
  const Transform whole = child.GetCurrentWorldTransform();
  EXPECT_TRUE(Near(whole.Apply({3, 4, 5}), painted.Apply({3, 4, 5})));
  EXPECT_TRUE(Near(whole.scale, {1, 1.5F, 0.5F}));
  EXPECT_NEAR(whole.orientation.GetAngleZ().ToDegree().degree, 45, 0.01);
}

TEST_F(Transforms, ANewParentKeepsTheLocalPosition) {
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {210, 170, 0}));
  stage.Add(child);
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), {10, 20, 0}));
}

TEST_F(Transforms, ABodyFallsDownTheStageUnderATurnedAndScaledParent) {
  parent.SetScale(2);
  parent.SetOrientation(Degree(90), Vector3::ZAXIS);
  const Vector3 start = child.GetCurrentWorldPosition();
  child.EnableDynamics(DynamicsBodyConfig::New());
  TestScene::Run(0.5F);
  EXPECT_TRUE(Near(child.GetCurrentWorldPosition(), start + Vector3(0, 125, 0), 0.02F));
  EXPECT_TRUE(Near(child.GetCurrentPosition(), {10 + 62.5F, 20, 0}, 0.02F));
}

TEST_F(Transforms, OnlyBodiesBelowTheRootActorFallAndTheyFallInItsSpace) {
  const Actor outsider = Ball("outsider", {});
  world.SetRootActor(parent);
  child.EnableDynamics(DynamicsBodyConfig::New());
  TestScene::Run(0.25F);
  parent.SetPosition(-500, 40);
  parent.SetOrientation(Degree(90), Vector3::ZAXIS);
  TestScene::Run(0.25F);
  EXPECT_TRUE(Near(child.GetCurrentPosition(), {10, 20 + 125, 0}, 0.02F));
  EXPECT_FALSE(Body(outsider).IsInWorld());
  EXPECT_NEAR(Y(outsider), 0, 1e-3);
}

TEST(DeepTransforms, ReadingsInAnyOrderFollowEachChange) {
  const Stage stage = Stage::New();
  constexpr std::size_t DEPTH = 40;
  std::vector<Actor> left;
  std::vector<Actor> right;
  for (std::vector<Actor>* chain : {&left, &right}) {
    for (std::size_t level = 0; level < DEPTH; ++level) {
      const Actor link = Actor::New();
      link.SetPosition(chain == &left ? -1 : 1, 0);
      (chain->empty() ? stage.GetRootLayer() : chain->back()).Add(link);
      chain->push_back(link);
    }
  }
  for (std::size_t turn = 0; turn < DEPTH; ++turn) {
    const std::size_t level = turn * 7 % DEPTH;
    EXPECT_EQ(right[turn].GetCurrentWorldPosition().x, static_cast<float>(turn + 1));
    EXPECT_EQ(right[level].GetCurrentWorldPosition().x, static_cast<float>(level + 1));
    EXPECT_EQ(left[level].GetCurrentWorldPosition().x, -static_cast<float>(level + 1));
  }
  EXPECT_EQ(right.back().GetCurrentWorldPosition().x, 40);
  right[5].SetPosition(101, 0);
  EXPECT_EQ(right.back().GetCurrentWorldPosition().x, 140);
  left[9].Add(right[10]);
  EXPECT_EQ(right.back().GetCurrentWorldPosition().x, 20);
  right[10].Unparent();
  EXPECT_EQ(right.back().GetCurrentWorldPosition().x, 30);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

Actor NewChild(const Actor& parent, const std::string& name) {
  Actor child = Actor::New();
  child.SetName(name);
  parent.Add(child);
  return child;
}

std::string ChildNames(const Actor& parent) {
  std::string names;
  for (unsigned index = 0; index < parent.GetChildCount(); ++index) {
    names += parent.GetChildAt(index).GetName();
  }
  return names;
}

struct ActorTree : ::testing::Test {
  Stage stage = Stage::New();
  Actor root = stage.GetRootLayer();
  Actor a = NewChild(root, "a");
  Actor b = NewChild(root, "b");
  Actor c = NewChild(root, "c");
};

TEST_F(ActorTree, ANewActorIsWhiteVisibleAndEmpty) {
  EXPECT_TRUE(a.GetCurrentColor() == Color::WHITE);
  EXPECT_TRUE(a.IsVisible());
  EXPECT_EQ(a.GetLabel(), "");
  EXPECT_EQ(a.GetCurrentSize(), Vector3::ZERO);
  EXPECT_EQ(a.GetCurrentScale(), Vector3::ONE);
  EXPECT_EQ(a.GetCurrentParentOrigin(), ParentOrigin::TOP_LEFT);
  EXPECT_EQ(a.GetCurrentAnchorPoint(), AnchorPoint::CENTER);
}

TEST_F(ActorTree, ChildrenKeepTheirStackingOrder) {
  EXPECT_EQ(ChildNames(root), "abc");
  a.RaiseToTop();
  EXPECT_EQ(ChildNames(root), "bca");
  stage.Remove(b);
  EXPECT_EQ(ChildNames(root), "ca");
  stage.Add(b);
  EXPECT_EQ(ChildNames(root), "cab");
}

TEST_F(ActorTree, AddTakesAChildFromItsOldParent) {
  a.Add(c);
  EXPECT_EQ(ChildNames(root), "ab");
  EXPECT_TRUE(c.GetParent() == a);
}

TEST_F(ActorTree, RemovingWhatIsNoChildDoesNothing) {
  a.Remove(b);
  c.Unparent();
  c.Unparent();
  c.RaiseToTop();
  EXPECT_EQ(ChildNames(root), "ab");
  EXPECT_FALSE(c.GetParent());
}

TEST_F(ActorTree, ASubtreeLeavesAndJoinsAStageAsOne) {
  a.Add(b);
  a.Unparent();
  EXPECT_FALSE(b.OnStage());
  stage.Add(a);
  EXPECT_TRUE(b.OnStage());
  stage.Reset();
  EXPECT_FALSE(b.OnStage());
}

TEST_F(ActorTree, FindGoesDepthFirstAndIncludesTheActorItself) {
  const Actor deep = NewChild(NewChild(a, "between"), "b");
  EXPECT_TRUE(root.FindChildByName("b") == deep);
  EXPECT_TRUE(b.FindChildByName("b") == b);
  EXPECT_FALSE(a.FindChildByName("c"));
}

TEST_F(ActorTree, AChildKeepsItsOwnSizeAndVisibility) {
  a.Add(b);
  a.SetSize(30, 20);
  a.SetVisible(false);
  EXPECT_EQ(a.GetCurrentSize(), Vector3(30, 20, 20));
  EXPECT_EQ(b.GetCurrentSize(), Vector3::ZERO);
  EXPECT_FALSE(a.IsVisible());
  EXPECT_TRUE(b.IsVisible());
}

}  // namespace
}  // namespace DaliDynamics::Testing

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

TEST(ChildOrder, IndicesHoldThroughAnyMixOfChanges) {
  const Actor parent = Actor::New();
  std::vector<Actor> expected;
  for (unsigned turn = 0; turn < 3000; ++turn) {
    const unsigned dice = turn * 2654435761U >> 8U;
    if (expected.empty() || dice % 10 < (turn < 1500 ? 6U : 2U)) {
      expected.push_back(NewChild(parent, "child"));
    } else {
      const auto place = expected.begin() + static_cast<std::ptrdiff_t>(dice / 10 % expected.size());
      const Actor child = std::move(*place);
      expected.erase(place);
      if (dice % 10 == 9) {
        child.RaiseToTop();
        expected.push_back(child);
      } else {
        child.Unparent();
      }
    }
    ASSERT_EQ(parent.GetChildCount(), expected.size());
    for (unsigned index = 0; turn % 3 == 0 && index < expected.size(); ++index) {
      ASSERT_EQ(parent.GetChildAt(index), expected[index]) << "in turn " << turn;
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing

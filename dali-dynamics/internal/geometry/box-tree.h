#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <dali-dynamics/internal/geometry/bullet-math.h>

#include <boost/container/small_vector.hpp>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

using Box = btDbvtVolume;

inline Box Grown(const Box& box, float by) { return Box::FromMM(box.Mins() - Splat(by), box.Maxs() + Splat(by)); }

inline Box Swept(Box box, const btVector3& motion) {
  box.SignedExpand(motion);
  return box;
}

inline Box Transformed(const Box& box, const btTransform& pose) {
  return Box::FromCE(pose * box.Center(), pose.getBasis().absolute() * box.Extents());
}

/// As Bullet's Intersect(), but with no branch for each side, which a search would mispredict.
inline bool BoxesOverlap(const Box& a, const Box& b) {
  return IsAllTrue((ToFloat4(a.Mins()) <= ToFloat4(b.Maxs())) & (ToFloat4(b.Mins()) <= ToFloat4(a.Maxs())));
}

/// A box that moves in a straight line, prepared for tests against many other boxes.
class BoxCast {
 public:
  BoxCast(const Box& start, const btVector3& motion)
      : mLow(ToFloat4(start.Mins())), mHigh(ToFloat4(start.Maxs())), mPath(Swept(start, motion)) {
    const Int4 moves = Abs(ToFloat4(motion)) > 1e-20F;
    mInverse = moves ? 1 / ToFloat4(motion) : Float4{};
    mStill = moves ? Float4{} : Float4{1, 1, 1, 1};
  }

  const Box& GetPath() const { return mPath; }
  /// The fraction of the motion at which the moving box first meets `box`; above 1 if it never does.
  float FindEntry(const Box& box) const {
    const Float4 near = (ToFloat4(box.Mins()) - mHigh) * mInverse;
    const Float4 far = (ToFloat4(box.Maxs()) - mLow) * mInverse;
    const float enter = MaxOfAll(Min(near, far));
    const float leave = -MaxOfAll(-(Max(near, far) + mStill));
    const bool crosses = enter <= leave + 1e-6F;
    const bool reaches = BoxesOverlap(mPath, box);
    return crosses && reaches ? enter : UNBOUNDED;
  }

 private:
  Float4 mLow;
  Float4 mHigh;
  Float4 mInverse;  // 1 / motion, or 0 along an axis with no motion
  Float4 mStill;    // 1 along an axis with no motion, otherwise 0
  Box mPath;
};

inline float GetPerimeterAround(const btDbvtNode& one, const btDbvtNode& two) {
  float perimeter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    perimeter += std::max(one.volume.Maxs()[axis], two.volume.Maxs()[axis]) -
                 std::min(one.volume.Mins()[axis], two.volume.Mins()[axis]);
  }
  return perimeter;
}

/// A tree rotation (Kopta and others, 2012): swaps a child of `branch` with a child of that child's sibling, if this
/// lowers the sibling's cost. Where the two swapped nodes lie on top of each other, the cost must fall by more than
/// `leastShare` of itself. `costOf` gives a branch's cost from its two children. Returns the sibling, whose box is then
/// out of date, or null if nothing was swapped.
template <typename Cost>
btDbvtNode* Rotate(btDbvtNode& branch, const Cost& costOf, float leastShare = 0) {
  float bestGain = 0;
  int bestSide = -1;
  int bestNephew = 0;
  for (int side = 0; side < 2; ++side) {
    const btDbvtNode& sibling = *branch.childs[1 - side];
    if (sibling.isleaf()) {
      continue;
    }
    const float cost = costOf(*sibling.childs[0], *sibling.childs[1]);
    for (int nephew = 0; nephew < 2; ++nephew) {
      const float gain = cost - costOf(*branch.childs[side], *sibling.childs[1 - nephew]);
      if (gain > bestGain && (gain > leastShare * cost ||
                              !Intersect(sibling.childs[nephew]->volume, branch.childs[side]->volume.Center()))) {
        bestGain = gain;
        bestSide = side;
        bestNephew = nephew;
      }
    }
  }
  if (bestSide < 0) {
    return nullptr;
  }
  btDbvtNode* sibling = branch.childs[1 - bestSide];
  std::swap(branch.childs[bestSide], sibling->childs[bestNephew]);
  branch.childs[bestSide]->parent = &branch;
  sibling->childs[bestNephew]->parent = sibling;
  return sibling;
}

/// Keeps a btDbvt's boxes tight by rotations, and keeps it shallow by rebuilding subtrees, as in a scapegoat tree
/// (Galperin and Rivest, 1993). With Bullet's insertion alone, a row of boxes, which is typical of a user interface,
/// degenerates into a list.
class TreeBalancer {
 public:
  /// Rebuilds a subtree if a leaf that was just inserted lies too deep. Pointers to leaves stay valid.
  void Balance(btDbvt& tree, btDbvtNode& leaf);
  /// Rotates the branches above a leaf, and then calls Balance(). For a leaf that is new to the tree, and so may have
  /// been inserted anywhere.
  void Tighten(btDbvt& tree, btDbvtNode& leaf);
  /// Builds the tree afresh, with more leaves that are in no tree yet.
  void Rebuild(btDbvt& tree, std::span<btDbvtNode* const> added);

 private:
  void Gather(btDbvtNode& top);
  /// Builds a subtree by splitting the leaves at the median. It reuses the branch nodes in `mBranches`.
  btDbvtNode* Build(std::span<btDbvtNode*> leaves);

  std::vector<btDbvtNode*> mLeaves;
  std::vector<btDbvtNode*> mBranches;
};

/// Visits the leaves whose boxes pass a test, without the allocation and virtual calls of btDbvt's own searches.
template <typename Test, typename Visitor>
void SearchTree(const btDbvt& tree, const Test& test, const Visitor& visit) {
  if (tree.m_root == nullptr || !test(tree.m_root->volume)) {
    return;
  }
  boost::container::small_vector<const btDbvtNode*, 64> later;
  for (const btDbvtNode* node = tree.m_root;;) {
    if (node->isleaf()) {
      visit(*node);
    } else {
      const bool first = test(node->childs[0]->volume);
      const bool second = test(node->childs[1]->volume);
      if (first && second) {
        later.push_back(node->childs[1]);
      }
      if (first || second) {
        node = node->childs[first ? 0 : 1];
        continue;
      }
    }
    if (later.empty()) {
      return;
    }
    node = later.back();
    later.pop_back();
  }
}

/// Visits the leaves that lie no farther than `limit`, going down the nearer branch first. `visit` returns the new
/// limit, and this function returns the final one.
template <typename Distance, typename Visitor>
float SearchTreeNearFirst(const btDbvt& tree, float limit, const Distance& distanceTo, const Visitor& visit) {
  struct Stop {
    const btDbvtNode* node;
    float distance;
  };
  const auto stopAt = [&distanceTo](const btDbvtNode* node) { return Stop{node, distanceTo(node->volume)}; };
  boost::container::small_vector<Stop, 64> later;
  if (tree.m_root != nullptr) {
    later.push_back(stopAt(tree.m_root));
  }
  while (!later.empty()) {
    Stop stop = later.back();
    later.pop_back();
    while (stop.distance <= limit && !stop.node->isleaf()) {
      const Stop one = stopAt(stop.node->childs[0]);
      const Stop two = stopAt(stop.node->childs[1]);
      stop = one.distance < two.distance ? one : two;
      if (std::max(one.distance, two.distance) <= limit) {
        later.push_back(one.distance < two.distance ? two : one);
      }
    }
    if (stop.distance <= limit) {
      limit = visit(*stop.node);
    }
  }
  return limit;
}

}  // namespace DaliDynamics::Internal

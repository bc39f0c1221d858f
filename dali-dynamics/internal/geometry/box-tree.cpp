#include <dali-dynamics/internal/geometry/box-tree.h>
#include <dali-dynamics/internal/geometry/tuning.h>

#include <algorithm>
#include <bit>

namespace DaliDynamics::Internal {
namespace {

bool IsTooDeep(std::size_t depth, std::size_t leaves) {
  return static_cast<float>(depth) > MOST_TREE_DEPTH_RATIO * static_cast<float>(std::bit_width(leaves)) + 2;
}

btVector3 TwiceTheCentre(const btDbvtNode& node) { return node.volume.Mins() + node.volume.Maxs(); }

}  // namespace

void TreeBalancer::Tighten(btDbvt& tree, btDbvtNode& leaf) {
  int quietLevels = 0;
  for (btDbvtNode* node = leaf.parent; node != nullptr && quietLevels++ < QUIET_TREE_LEVELS; node = node->parent) {
    if (btDbvtNode* changed = Rotate(*node, GetPerimeterAround, LEAST_ROTATION_GAIN)) {
      quietLevels = 0;
      Merge(changed->childs[0]->volume, changed->childs[1]->volume, changed->volume);
    }
  }
  Balance(tree, leaf);
}

void TreeBalancer::Balance(btDbvt& tree, btDbvtNode& leaf) {
  std::size_t depth = 0;
  for (const btDbvtNode* node = leaf.parent; node != nullptr; node = node->parent) {
    ++depth;
  }
  if (!IsTooDeep(depth, static_cast<std::size_t>(tree.m_leaves))) {
    return;
  }
  mLeaves.assign(1, &leaf);
  mBranches.clear();
  btDbvtNode* top = &leaf;
  for (depth = 0; !IsTooDeep(depth, mLeaves.size()); ++depth) {
    btDbvtNode* parent = top->parent;
    Gather(*parent->childs[parent->childs[0] == top ? 1 : 0]);
    mBranches.push_back(top = parent);
  }
  btDbvtNode* above = top->parent;
  btDbvtNode*& link = above == nullptr ? tree.m_root : above->childs[above->childs[1] == top ? 1 : 0];
  link = Build(mLeaves);
  link->parent = above;
}

void TreeBalancer::Rebuild(btDbvt& tree, std::span<btDbvtNode* const> added) {
  mLeaves.assign(added.begin(), added.end());
  mBranches.clear();
  if (tree.m_root != nullptr) {
    Gather(*tree.m_root);
  }
  while (mBranches.size() + 1 < mLeaves.size()) {
    mBranches.push_back(new (btAlignedAlloc(sizeof(btDbvtNode), 16)) btDbvtNode());  // btDbvt will free it
  }
  tree.m_leaves = static_cast<int>(mLeaves.size());
  tree.m_root = Build(mLeaves);
  tree.m_root->parent = nullptr;
}

void TreeBalancer::Gather(btDbvtNode& top) {
  const auto take = [this](btDbvtNode* node) { (node->isleaf() ? mLeaves : mBranches).push_back(node); };
  std::size_t opened = mBranches.size();
  for (take(&top); opened < mBranches.size(); ++opened) {
    take(mBranches[opened]->childs[0]);
    take(mBranches[opened]->childs[1]);
  }
}

btDbvtNode* TreeBalancer::Build(std::span<btDbvtNode*> leaves) {
  if (leaves.size() == 1) {
    return leaves[0];
  }
  btVector3 lower = Splat(UNBOUNDED);
  btVector3 upper = -lower;
  for (const btDbvtNode* leaf : leaves) {
    lower.setMin(TwiceTheCentre(*leaf));
    upper.setMax(TwiceTheCentre(*leaf));
  }
  const int axis = (upper - lower).maxAxis();
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const btDbvtNode* leaf) { return TwiceTheCentre(*leaf)[axis]; });
  btDbvtNode* branch = mBranches.back();
  mBranches.pop_back();
  branch->childs[0] = Build(leaves.first(half));
  branch->childs[1] = Build(leaves.subspan(half));
  branch->childs[0]->parent = branch->childs[1]->parent = branch;
  Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
  return branch;
}

}  // namespace DaliDynamics::Internal

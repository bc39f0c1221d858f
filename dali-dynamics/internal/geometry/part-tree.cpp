#include <dali-dynamics/internal/geometry/part-tree.h>
#include <dali-dynamics/internal/geometry/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// btDbvtNode has no field for a height, so a branch keeps it in the unused fourth component of its box's upper corner.
float HeightOf(const btDbvtNode& node) { return node.isleaf() ? 0 : node.volume.Maxs().w(); }

float HeightAbove(const btDbvtNode& one, const btDbvtNode& two) { return std::max(HeightOf(one), HeightOf(two)) + 1; }

// Gives a branch the box and the height that its children call for. Returns whether either changed.
bool FitToChildren(btDbvtNode& branch) {
  const Box before = branch.volume;
  const float height = HeightAbove(*branch.childs[0], *branch.childs[1]);
  Merge(branch.childs[0]->volume, branch.childs[1]->volume, branch.volume);
  branch.volume.tMaxs().setW(height);
  return NotEqual(before, branch.volume) || before.Maxs().w() != height;
}

// The cost includes the height. By perimeter alone, the best tree of boxes that nest or coincide would be a list.
float GetCost(const btDbvtNode& one, const btDbvtNode& two) {
  return GetPerimeterAround(one, two) * (LEVELS_THAT_DOUBLE_COST + HeightAbove(one, two));
}

void RotateAbove(btDbvtNode& leaf) {
  bool unfit = true;
  for (btDbvtNode* node = leaf.parent; node != nullptr; node = node->parent) {
    btDbvtNode* changed = Rotate(*node, GetCost);
    if (changed != nullptr) {
      FitToChildren(*changed);
    }
    if (changed != nullptr || unfit) {
      // The leaf's parent is a new branch with no meaningful old box or height, so the node above it is always
      // refitted.
      unfit = FitToChildren(*node) || node == leaf.parent;
    }
  }
}

}  // namespace

std::unique_ptr<btDbvt> BuildBoxTree(std::span<const Box> boxes) {
  auto tree = std::make_unique<btDbvt>();
  for (std::size_t number = 0; number < boxes.size(); ++number) {
    btDbvtNode* leaf = tree->insert(boxes[number], nullptr);
    leaf->dataAsInt = static_cast<int>(number);
    RotateAbove(*leaf);
  }
  return tree;
}

std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts) {
  std::vector<Box> boxes(parts.size());
  std::ranges::transform(parts, boxes.begin(), &Convex::bounds);
  return BuildBoxTree(boxes);
}

}  // namespace DaliDynamics::Internal

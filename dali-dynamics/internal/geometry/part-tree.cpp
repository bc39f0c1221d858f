#include <dali-dynamics/internal/geometry/part-tree.h>
#include <dali-dynamics/internal/geometry/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

float Perimeter(const Box& box) {
  const btVector3 lengths = box.Lengths();
  return lengths.x() + lengths.y() + lengths.z();
}

float PerimeterAround(const Box& one, const Box& two) {
  float perimeter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    perimeter += std::max(one.Maxs()[axis], two.Maxs()[axis]) - std::min(one.Mins()[axis], two.Mins()[axis]);
  }
  return perimeter;
}

// Bullet's node has no field for it, so a branch keeps its height in the spare fourth number of a corner.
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

// By perimeter alone, the best tree of boxes that nest or coincide would be a list.
float Cost(float perimeter, float height) { return perimeter * (LEVELS_THAT_DOUBLE_COST + height); }

// Swaps a child with one of its sibling's children, if that makes the sibling cheaper.
bool Rotate(btDbvtNode& node) {
  float bestGain = 0;
  int bestSide = -1;
  int bestNephew = 0;
  for (int side = 0; side < 2; ++side) {
    const btDbvtNode& sibling = *node.childs[1 - side];
    if (sibling.isleaf()) {
      continue;
    }
    const btDbvtNode& child = *node.childs[side];
    const float cost = Cost(Perimeter(sibling.volume), HeightOf(sibling));
    for (int nephew = 0; nephew < 2; ++nephew) {
      const btDbvtNode& kept = *sibling.childs[1 - nephew];
      const float gain = cost - Cost(PerimeterAround(child.volume, kept.volume), HeightAbove(child, kept));
      if (gain > bestGain) {
        bestGain = gain;
        bestSide = side;
        bestNephew = nephew;
      }
    }
  }
  if (bestSide >= 0) {
    btDbvtNode& sibling = *node.childs[1 - bestSide];
    std::swap(node.childs[bestSide], sibling.childs[bestNephew]);
    node.childs[bestSide]->parent = &node;
    sibling.childs[bestNephew]->parent = &sibling;
    FitToChildren(sibling);
  }
  return bestSide >= 0;
}

void RotateAbove(btDbvtNode& leaf) {
  bool unfit = true;
  for (btDbvtNode* node = leaf.parent; node != nullptr; node = node->parent) {
    if (Rotate(*node) || unfit) {
      // What a new branch held before says nothing about its parent.
      unfit = FitToChildren(*node) || node == leaf.parent;
    }
  }
}

}  // namespace

std::unique_ptr<btDbvt> BuildPartTree(std::span<const Convex> parts) {
  auto tree = std::make_unique<btDbvt>();
  for (std::size_t part = 0; part < parts.size(); ++part) {
    btDbvtNode* leaf = tree->insert(parts[part].bounds, nullptr);
    leaf->dataAsInt = static_cast<int>(part);
    RotateAbove(*leaf);
  }
  return tree;
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/geometry/box-tree.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

float Girth(const Box& box) {
  const btVector3 lengths = box.Lengths();
  return lengths.x() + lengths.y() + lengths.z();
}

// Swaps a child with one of its sibling's children, if that makes the sibling smaller.
void Rotate(btDbvtNode& node) {
  float bestGain = 0;
  int bestSide = -1;
  int bestNephew = 0;
  for (int side = 0; side < 2; ++side) {
    const btDbvtNode& sibling = *node.childs[1 - side];
    for (int nephew = 0; nephew < 2 && sibling.isinternal(); ++nephew) {
      Box merged;
      Merge(node.childs[side]->volume, sibling.childs[1 - nephew]->volume, merged);
      const float gain = Girth(sibling.volume) - Girth(merged);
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
    Merge(sibling.childs[0]->volume, sibling.childs[1]->volume, sibling.volume);
  }
}

}  // namespace

float FirstMeeting(const Box& moving, const btVector3& motion, const Box& other) {
  float enter = 0;
  float leave = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float near = other.Mins()[axis] - moving.Maxs()[axis];
    const float far = other.Maxs()[axis] - moving.Mins()[axis];
    if (motion[axis] != 0) {
      enter = std::max(enter, std::min(near / motion[axis], far / motion[axis]));
      leave = std::min(leave, std::max(near / motion[axis], far / motion[axis]));
    } else if (near > 0 || far < 0) {
      return UNBOUNDED;
    }
  }
  return enter <= leave + 1e-6F ? enter : UNBOUNDED;
}

void Rebalance(btDbvtNode& leaf) {
  for (btDbvtNode* node = leaf.parent; node != nullptr; node = node->parent) {
    Rotate(*node);
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/tree-editor.h>

namespace DaliDynamics::Internal {
namespace {

// The pointer that leads to a node.
btDbvtNode*& LinkTo(btDbvt& tree, const btDbvtNode& node) {
  return node.parent == nullptr ? tree.m_root : node.parent->childs[node.parent->childs[1] == &node ? 1 : 0];
}

// Stops at the first branch that stays as it is.
void RefitUpward(btDbvtNode* branch) {
  while (branch != nullptr && FitToChildren(*branch)) {
    branch = branch->parent;
  }
}

}  // namespace

void TreeEditor::Insert(btDbvt& tree, btDbvtNode& leaf) {
  if (tree.empty()) {
    leaf.parent = nullptr;
    tree.m_root = &leaf;
    return;
  }
  btDbvtNode* sibling = tree.m_root;
  while (sibling->isinternal()) {
    sibling = sibling->childs[Select(leaf.volume, sibling->childs[0]->volume, sibling->childs[1]->volume)];
  }
  btDbvtNode& branch = mBranches.Take();
  LinkTo(tree, *sibling) = &branch;
  branch.parent = sibling->parent;
  branch.childs[0] = sibling;
  branch.childs[1] = &leaf;
  sibling->parent = leaf.parent = &branch;
  Rebalance(leaf);
}

void TreeEditor::Remove(btDbvt& tree, btDbvtNode& leaf) {
  btDbvtNode* branch = leaf.parent;
  if (branch == nullptr) {
    tree.m_root = nullptr;
    return;
  }
  btDbvtNode* sibling = branch->childs[branch->childs[0] == &leaf ? 1 : 0];
  LinkTo(tree, *branch) = sibling;
  sibling->parent = branch->parent;
  mBranches.Give(*branch);
}

void TreeEditor::Move(btDbvt& tree, btDbvtNode& leaf, const Box& box) {
  if (leaf.parent != nullptr && leaf.parent->parent != nullptr && leaf.parent->parent->volume.Contain(box)) {
    // It stays among the same neighbours, so it keeps its place.
    leaf.volume = box;
    FitToChildren(*leaf.parent);
    return;
  }
  btDbvtNode* above = leaf.parent != nullptr ? leaf.parent->parent : nullptr;
  Remove(tree, leaf);
  RefitUpward(above);
  leaf.volume = box;
  Insert(tree, leaf);
}

}  // namespace DaliDynamics::Internal

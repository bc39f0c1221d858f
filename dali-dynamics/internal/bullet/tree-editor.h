#pragma once

#include <dali-dynamics/internal/common/pool.h>
#include <dali-dynamics/internal/geometry/box-tree.h>

namespace DaliDynamics::Internal {

/// Puts leaves that bodies own into Bullet's trees, with branches from a pool. btDbvt's own calls allocate every node,
/// which costs a body 150 bytes more. A tree must be emptied before it is destroyed.
class TreeEditor {
 public:
  void Insert(btDbvt& tree, btDbvtNode& leaf);
  /// The boxes above it are left as large as they were, until a leaf comes or moves below them.
  void Remove(btDbvt& tree, btDbvtNode& leaf);
  void Move(btDbvt& tree, btDbvtNode& leaf, const Box& box);
  void ReleaseScratch() { mBranches.ReleaseScratch(); }

 private:
  Pool<btDbvtNode> mBranches;
};

}  // namespace DaliDynamics::Internal

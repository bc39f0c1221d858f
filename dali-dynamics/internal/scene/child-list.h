#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

class Node;

/// An actor's children in stacking order. Removing a child leaves a hole (a null entry), so the other children need not
/// be moved.
class ChildList {
 public:
  std::size_t Count() const { return mSlots.size() - mHoles; }
  void Append(std::shared_ptr<Node> child);
  std::shared_ptr<Node> Take(const Node& child);
  Node& At(std::size_t index);
  Node* First() const { return From(mFirst); }
  Node* After(const Node& child) const;
  /// Empties the list and returns the children, with a null for each hole.
  std::vector<std::shared_ptr<Node>> TakeAll();

 private:
  Node* From(std::size_t slot) const;
  void CloseHoles();
  std::size_t FindSlot(std::size_t index);

  std::vector<std::shared_ptr<Node>> mSlots;
  std::size_t mHoles = 0;
  std::size_t mFirst = 0;  // the first filled slot; holes before it only offset an index
  /// A Fenwick tree that counts the filled slots. It is built only when At() finds holes between the children.
  std::vector<std::uint32_t> mCounts;
};

}  // namespace DaliDynamics::Internal

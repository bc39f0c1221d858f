#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

class Node;

/// An actor's children in stacking order. Removal leaves a hole, so that it costs the same however many there are.
class ChildList {
 public:
  std::size_t Count() const { return mSlots.size() - mHoles; }
  void Append(std::shared_ptr<Node> child);
  std::shared_ptr<Node> Take(const Node& child);
  Node& At(std::size_t index);
  Node* First() const { return From(mFirst); }
  Node* After(const Node& child) const;
  /// Hands over every child, and some nulls.
  std::vector<std::shared_ptr<Node>> TakeAll();

 private:
  Node* From(std::size_t slot) const;
  void CloseHoles();
  std::size_t FindSlot(std::size_t index);

  std::vector<std::shared_ptr<Node>> mSlots;
  std::size_t mHoles = 0;
  std::size_t mFirst = 0;              // the holes before it do not upset indexing
  std::vector<std::uint32_t> mCounts;  // a Fenwick tree of the filled slots, made only to index among holes
};

}  // namespace DaliDynamics::Internal

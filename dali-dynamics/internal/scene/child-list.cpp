#include <dali-dynamics/internal/scene/node.h>

namespace DaliDynamics::Internal {

void ChildList::Append(std::shared_ptr<Node> child) {
  child->mSlot = static_cast<std::uint32_t>(mSlots.size());
  mSlots.push_back(std::move(child));
}

std::shared_ptr<Node> ChildList::Take(const Node& child) {
  std::shared_ptr<Node> taken = std::move(mSlots[child.mSlot]);
  ++mHoles;
  for (; mSlots.size() > mFirst && !mSlots.back(); --mHoles) {
    mSlots.pop_back();
  }
  while (mFirst < mSlots.size() && !mSlots[mFirst]) {
    ++mFirst;
  }
  if (mHoles > Count()) {
    CloseHoles();
  }
  return taken;
}

Node& ChildList::At(std::size_t index) {
  if (mHoles > mFirst) {
    CloseHoles();
  }
  return *mSlots[mFirst + index];
}

Node* ChildList::After(const Node& child) const { return From(child.mSlot + 1); }

std::vector<std::shared_ptr<Node>> ChildList::TakeAll() {
  mHoles = mFirst = 0;
  return std::exchange(mSlots, {});
}

Node* ChildList::From(std::size_t slot) const {
  for (; slot < mSlots.size(); ++slot) {
    if (mSlots[slot]) {
      return mSlots[slot].get();
    }
  }
  return nullptr;
}

void ChildList::CloseHoles() {
  std::erase(mSlots, nullptr);
  mHoles = mFirst = 0;
  for (std::uint32_t slot = 0; slot < mSlots.size(); ++slot) {
    mSlots[slot]->mSlot = slot;
  }
}

}  // namespace DaliDynamics::Internal

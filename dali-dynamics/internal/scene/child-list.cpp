#include <dali-dynamics/internal/scene/node.h>

#include <bit>
#include <utility>

namespace DaliDynamics::Internal {
namespace {

// The number of slots, ending with `slot`, that the Fenwick tree's entry for `slot` counts.
std::size_t SlotsCountedAt(std::size_t slot) { return (slot + 1) & ~slot; }

}  // namespace

void ChildList::Append(std::shared_ptr<Node> child) {
  child->mSlot = static_cast<std::uint32_t>(mSlots.size());
  mSlots.push_back(std::move(child));
}

std::shared_ptr<Node> ChildList::Take(const Node& child) {
  std::shared_ptr<Node> taken = std::move(mSlots[child.mSlot]);
  ++mHoles;
  for (std::size_t slot = child.mSlot; slot < mCounts.size(); slot += SlotsCountedAt(slot)) {
    --mCounts[slot];
  }
  for (; mSlots.size() > mFirst && !mSlots.back(); --mHoles) {
    mSlots.pop_back();
  }
  if (mCounts.size() > mSlots.size()) {
    mCounts.resize(mSlots.size());
  }
  while (mFirst < mSlots.size() && !mSlots[mFirst]) {
    ++mFirst;
  }
  if (mHoles > Count()) {
    CloseHoles();
  }
  return taken;
}

Node& ChildList::At(std::size_t index) { return *mSlots[mHoles > mFirst ? FindSlot(index) : mFirst + index]; }

std::size_t ChildList::FindSlot(std::size_t index) {
  for (std::size_t slot = mCounts.size(); slot < mSlots.size(); ++slot) {
    std::uint32_t count = mSlots[slot] ? 1 : 0;
    for (std::size_t back = 1; back < SlotsCountedAt(slot); back *= 2) {
      count += mCounts[slot - back];
    }
    mCounts.push_back(count);
  }
  std::size_t slot = 0;
  for (std::size_t step = std::bit_floor(mCounts.size()); step > 0; step /= 2) {
    if (slot + step <= mCounts.size() && mCounts[slot + step - 1] <= index) {
      slot += step;
      index -= mCounts[slot - 1];
    }
  }
  return slot;
}

Node* ChildList::After(const Node& child) const { return From(child.mSlot + 1); }

std::vector<std::shared_ptr<Node>> ChildList::TakeAll() {
  mHoles = mFirst = 0;
  mCounts.clear();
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
  mCounts.clear();
  mHoles = mFirst = 0;
  for (std::uint32_t slot = 0; slot < mSlots.size(); ++slot) {
    mSlots[slot]->mSlot = slot;
  }
}

}  // namespace DaliDynamics::Internal

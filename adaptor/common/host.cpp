#include "host.h"

#include <algorithm>

namespace DaliDynamics::Adaptor {

Host::Host(std::function<void()> onWake) : mOnWake(std::move(onWake)) {
  mStage.SignalWake().Connect(&mConnections, [this](const Stage&) { mOnWake(); });
}

void Host::Add(HostedItem& item, const Actor& actor, int depth) {
  item.mRank = {depth, ++mAdded};
  mItems[actor] = &item;
}

void Host::Remove(HostedItem& item, const Actor& actor) {
  mItems.erase(actor);
  mChanged.erase(item.mRank);
  mAwaitingLayout.erase(item.mRank);
}

HostedItem* Host::Find(const Actor& actor) const {
  const auto found = mItems.find(actor);
  return found != mItems.end() ? found->second : nullptr;
}

std::vector<HostedItem*> Host::ListItems() const {
  std::vector<HostedItem*> items;
  items.reserve(mItems.size());
  for (const auto& [actor, item] : mItems) {
    items.push_back(item);
  }
  std::ranges::sort(items, {}, &HostedItem::mRank);
  return items;
}

void Host::MarkChanged(HostedItem& item) {
  if (mChanged.emplace(item.mRank, &item).second && mChanged.size() == 1) {
    mOnWake();
  }
}

void Host::MarkAllChanged() {
  for (HostedItem* item : ListItems()) {
    MarkChanged(*item);
  }
}

bool Host::IsInsideOther(const DynamicsCollision& collision) const {
  const HostedItem* own = Find(collision.GetActorA());
  const HostedItem* other = Find(collision.GetActorB());
  return own != nullptr && other != nullptr && other->IsAncestorOf(*own);
}

// Makes one pass from ancestors to descendants. The pass also reaches the descendants that it marks on the way, and
// cannot loop.
void Host::MeasureChanged(Layout layout) {
  if (layout == Layout::DONE) {
    mChanged.merge(std::exchange(mAwaitingLayout, {}));
  }
  for (auto next = mChanged.begin(); next != mChanged.end();) {
    const auto [rank, item] = *next;
    mChanged.erase(next);
    item->Measure(layout);
    next = mChanged.upper_bound(rank);
  }
}

void Host::RunFrame(float seconds, Layout layout) {
  MeasureChanged(layout);
  try {
    mStage.Update(seconds);
  } catch (...) {
    PlaceChanged(layout);
    throw;
  }
  PlaceChanged(layout);
}

void Host::PlaceChanged(Layout layout) {
  for (const Actor& actor : mStage.GetChangedActors()) {
    PlaceAtOrBelow(actor);
  }
  MeasureChanged(layout);  // measures the descendants of the items that moved
}

// An item's actor is either a child of the root layer, or the only child of a LayoutBody's carrier, which is one.
void Host::PlaceAtOrBelow(const Actor& actor) const {
  if (HostedItem* item = Find(actor)) {
    item->Place();
  } else if (actor.GetChildCount() == 1 && Find(actor.GetChildAt(0)) != nullptr) {
    PlaceAtOrBelow(actor.GetChildAt(0));
  }
}

}  // namespace DaliDynamics::Adaptor

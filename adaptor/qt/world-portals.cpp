#include "world.h"

namespace DaliDynamics::Quick {

Portal& World::UsePortal(QQuickItem& child) {
  QQuickItem* layer = child.parentItem();
  while (layer != this && !IsPopupItem(*layer) && layer->parentItem() != nullptr) {
    layer = layer->parentItem();
  }
  std::unique_ptr<Portal>& portal = mPortals[child.parentItem()];
  if (!portal || portal->parentItem() != layer) {
    portal = std::make_unique<Portal>(*child.parentItem(), *layer);
  }
  return *portal;
}

void World::SynchronizePortals() {
  std::erase_if(mPortals, [](const auto& entry) { return entry.second->IsEmpty(); });
  for (const auto& [source, portal] : mPortals) {
    portal->Synchronize();
  }
}

const QQuickItem* World::FindPainter(const QQuickItem& item) const {
  const auto found = mPortals.find(item.parentItem());
  return found != mPortals.end() && found->second->Holds(item) ? found->second.get() : item.parentItem();
}

World::Stacking World::FindStacking(const QQuickItem& item) const {
  Stacking levels{{0, -1}};
  for (const QQuickItem* step = &item; step->parentItem() != nullptr; step = FindPainter(*step)) {
    levels.emplace_back(step->z(), step->parentItem()->childItems().indexOf(step));
  }
  return {levels.rbegin(), levels.rend()};
}

}  // namespace DaliDynamics::Quick

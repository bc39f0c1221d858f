#include "link.h"

#include "member.h"
#include "world.h"

namespace DaliDynamics::Quick {

Link::Link(Member& member)
    : owner(member), item(*member.GetItem()), world(*member.GetWorld()), actor(member.GetActor()) {
  // Watches an item and its ancestors. Returns whether the walk reached the World.
  const auto watchUpFrom = [this](QQuickItem* step) {
    for (; step != nullptr && (step != &world || !world.isAncestorOf(&item)); step = step->parentItem()) {
      mWatches.append(world.GetWatches().Watch(*step));
      mWatches.back()->Add(*this);
    }
    return step != nullptr;
  };
  if (!watchUpFrom(&item)) {
    watchUpFrom(&world);  // the item is in a popup, which does not move with the World
  }
}

Link::~Link() {
  for (const std::shared_ptr<ItemWatch>& watch : mWatches) {
    watch->Remove(*this);
  }
}

void Link::SetScale(const Placement& placement) const {
  actor.SetScale(ToFloat(placement.scale.x()), ToFloat(placement.scale.y()), ToFloat(placement.scale.x()));
}

}  // namespace DaliDynamics::Quick

#include "link.h"

#include "member.h"
#include "world.h"

namespace DaliDynamics::Quick {

Link::Link(Member& member)
    : owner(member), item(*member.GetItem()), world(*member.GetWorld()), actor(member.GetActor()) {
  // Gives whether it met the World.
  const auto watchUpFrom = [this](QQuickItem* step) {
    for (; step != nullptr && (step != &world || !world.isAncestorOf(&item)); step = step->parentItem()) {
      mWatches.append(world.GetWatches().Watch(*step));
      mWatches.back()->Add(*this);
    }
    return step != nullptr;
  };
  if (!watchUpFrom(&item)) {
    watchUpFrom(&world);  // it is in a popup, which stays put when the World moves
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

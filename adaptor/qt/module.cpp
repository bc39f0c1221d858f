#include <dali-dynamics/qt/module.h>

#include "world.h"

namespace DaliDynamics::Quick {

// The types register themselves as the library loads. A call to this is what makes the linker keep the library.
void RegisterModule() {}

Stage GetStage(const QQuickItem* item) {
  for (; item != nullptr; item = item->parentItem()) {
    if (const auto* world = dynamic_cast<const World*>(item)) {
      return world->GetStage();
    }
  }
  return {};
}

Actor GetActor(const QQuickItem* item) {
  const Member* member = item != nullptr ? Member::Of(*item) : nullptr;
  return member != nullptr ? member->GetActor() : Actor();
}

QQuickItem* GetItem(const Actor& actor) {
  const Member* member = Member::Of(actor);
  return member != nullptr ? member->GetItem() : nullptr;
}

}  // namespace DaliDynamics::Quick

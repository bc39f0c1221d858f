#include "hit.h"

#include "world.h"

namespace DaliDynamics::Quick {

Hit Hit::Of(const DynamicsCollision& collision, World& world) {
  const auto identify = [&world](const Actor& actor) {
    QQuickItem* item = world.FindItem(actor);
    return std::pair(item, item == &world ? world.objectName() : QString::fromStdString(actor.GetName()));
  };
  const auto [itemA, nameA] = identify(collision.GetActorA());
  const auto [itemB, nameB] = identify(collision.GetActorB());
  return {.item = itemA,
          .other = itemB,
          .name = nameA,
          .otherName = nameB,
          .impactForce = collision.GetImpactForce(),
          .impulse = collision.GetImpulse(),
          .impactSpeed = collision.GetImpactSpeed(),
          .point = ToPoint(collision.GetPoint()),
          .normal = ToPoint(collision.GetNormal()),
          .sensor = collision.IsSensor()};
}

Hit Hit::Reversed() const {
  Hit reversed = *this;
  reversed.item.swap(reversed.other);
  reversed.name.swap(reversed.otherName);
  reversed.normal = -normal;
  return reversed;
}

}  // namespace DaliDynamics::Quick

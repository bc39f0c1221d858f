#include "hit.h"

#include "body.h"

namespace DaliDynamics::Quick {

Hit Hit::Of(const DynamicsCollision& collision, QQuickItem& world) {
  const auto identify = [&world](const Actor& actor) -> std::pair<QQuickItem*, QString> {
    if (!actor.GetDynamicsBody()) {
      return {&world, world.objectName()};
    }
    const Body* body = Body::Of(actor);
    return {body != nullptr ? body->GetItem() : nullptr, QString::fromStdString(actor.GetName())};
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

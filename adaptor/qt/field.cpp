#include "field.h"

#include <QQmlInfo>

#include "../common/refusal.h"
#include "world.h"

namespace DaliDynamics::Quick {

Adaptor::FieldSettings Field::ToSettings(const Values& values) {
  const auto flat = [](const QPointF& point) { return ToVector(point).GetVectorXY(); };
  Region region = Region::Everywhere();
  if (values.radius > 0) {
    region = Region::Circle(flat(values.position), ToFloat(values.radius));
  } else if (!values.region.isNull()) {
    region = Region::Rectangle(flat(values.region.topLeft()), flat(values.region.bottomRight()));
  }
  return {.recipe = {.type = static_cast<Adaptor::FieldType>(values.type),
                     .acceleration = ToFloat(values.acceleration),
                     .direction = ToVector(values.direction),
                     .rate = ToFloat(values.rate),
                     .seconds = ToFloat(values.duration / 1000),
                     .bounce = ToFloat(values.bounce),
                     .size = ToFloat(values.size),
                     .changeRate = ToFloat(values.changeRate)},
          .position = ToVector(values.position),
          .region = region,
          .falloff = values.falloff >= 0 ? std::optional(ToFloat(values.falloff)) : std::nullopt,
          .strength = ToFloat(values.strength),
          .coreRadius = ToFloat(values.coreRadius),
          .mask = ToBits(values.mask),
          .enabled = values.enabled};
}

void Field::componentComplete() {
  FindWorld();
  // The check is deferred, because a Loader or a view gives an item its parent only once the item is complete.
  const auto warnIfHomeless = [this] {
    if (const QQuickItem* item = FindDeclaringItem(*this); !mWorld && (item == nullptr || item->window() != nullptr)) {
      qmlWarning(this) << "it is not inside a World, so it does nothing";
    }
  };
  QMetaObject::invokeMethod(this, warnIfHomeless, Qt::QueuedConnection);
}

void Field::FindWorld() {
  const QQuickItem* item = FindDeclaringItem(*this);
  const auto* world = dynamic_cast<const World*>(item);
  world = world != nullptr ? world : mFinder.FindAbove(item);
  const DynamicsWorld dynamics = world != nullptr ? world->GetStage().GetDynamicsWorld() : DynamicsWorld();
  if (std::exchange(mWorld, dynamics) != dynamics) {
    mField.Remove();
    Attempt(this, "the field", [this] { Apply(mValues); });
  }
}

void Field::Apply(const Values& values) {
  for (const qreal number : {values.acceleration, values.direction.x(), values.direction.y(), values.rate,
                             values.duration, values.bounce, values.size, values.changeRate}) {
    if (!std::isfinite(number)) {
      Adaptor::Refuse("Field", "it is ", number, ", but must be finite");
    }
  }
  Adaptor::RequireRange("Field", "it", values.radius, 0, Limits::COORDINATE);
  if (values.falloff != mValues.falloff) {
    Adaptor::RequireRange("Field", "it", values.falloff, 0, Limits::COORDINATE);
  }
  if (mWorld) {
    mField.Apply(mWorld, ToSettings(values));  // only one value differs, so a refusal changes nothing
  }
}

}  // namespace DaliDynamics::Quick

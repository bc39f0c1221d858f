#include "field.h"

#include <QQmlInfo>
#include <QtMath>

#include "../common/refusal.h"
#include "world.h"

namespace DaliDynamics::Quick {

DynamicsField Field::Make(const DynamicsWorld& world, const Recipe& recipe) {
  const float acceleration = ToFloat(recipe.acceleration);
  const float size = ToFloat(recipe.size);
  const float changeRate = ToFloat(recipe.changeRate);
  switch (recipe.type) {
    case Radial:
      return DynamicsField::NewRadial(world, {}, acceleration);
    case Linear:
      return DynamicsField::NewLinear(world, ToVector(recipe.direction).Normalized() * acceleration);
    case Spring:
      return DynamicsField::NewSpring(world, {}, ToSpring(recipe.duration, recipe.bounce));
    case Drag:
      return DynamicsField::NewDrag(world, ToFloat(recipe.rate));
    case ManyBody:
      return DynamicsField::NewManyBody(world, acceleration);
    case Noise:
      return DynamicsField::NewNoise(world, acceleration, size, changeRate);
    case Turbulence:
      return DynamicsField::NewTurbulence(world, ToFloat(qDegreesToRadians(recipe.rate)), size, changeRate);
  }
  Adaptor::Refuse("Field", "it must be one of Field's types, such as Field.Radial");
}

void Field::componentComplete() {
  FindWorld();
  // Later, since a Loader or a view gives an item its parent only once it is complete.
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
    Replace({});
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
  if (!mWorld) {
    return;
  }
  if (mField && static_cast<const Recipe&>(values) == mValues) {
    Configure(mField, values);  // only one of them differs, so a refusal changes nothing
    return;
  }
  const DynamicsField field = Make(mWorld, values);
  try {
    Configure(field, values);
  } catch (const DaliException&) {
    field.Remove();
    throw;
  }
  Replace(field);
}

void Field::Configure(const DynamicsField& field, const Values& values) {
  const auto flat = [](const QPointF& point) { return ToVector(point).GetVectorXY(); };
  field.SetPosition(ToVector(values.position));
  if (values.radius > 0) {
    field.SetRegion(Region::Circle(flat(values.position), ToFloat(values.radius)));
  } else if (!values.region.isNull()) {
    field.SetRegion(Region::Rectangle(flat(values.region.topLeft()), flat(values.region.bottomRight())));
  } else {
    field.SetRegion(Region::Everywhere());
  }
  if (values.falloff >= 0) {
    field.SetFalloff(ToFloat(values.falloff));
  }
  field.SetStrength(ToFloat(values.strength));
  field.SetCoreRadius(ToFloat(values.coreRadius));
  field.SetGroupMask(ToBits(values.mask));
  field.SetEnabled(values.enabled);
}

void Field::Replace(const DynamicsField& field) {
  if (const DynamicsField old = std::exchange(mField, field)) {
    old.Remove();
  }
}

}  // namespace DaliDynamics::Quick

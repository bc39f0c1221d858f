#include "body.h"

#include <QQmlInfo>
#include <QtMath>
#include <bit>

namespace DaliDynamics::Quick {

Body::Body(QObject* parent) : DraggableBody(parent) {
  GetDynamicsBody().SetUserData(std::bit_cast<std::uintptr_t>(this));
  GetDynamicsBody().SignalSleep().Connect(&GetTracker(), [this](const DynamicsBody&, bool) {
    Q_EMIT sleepingChanged();
    AnnounceVelocities();
  });
}

// The actor lives on until its collisions have ended.
Body::~Body() {
  GetTracker().DisconnectAll();
  GetDynamicsBody().SetUserData(0);
  GetActor().Unparent();
}

Body* Body::Of(const Actor& actor) {
  const DynamicsBody body = actor ? actor.GetDynamicsBody() : DynamicsBody();
  return body ? std::bit_cast<Body*>(static_cast<std::uintptr_t>(body.GetUserData())) : nullptr;
}

Body* Body::Of(const QQuickItem& item) {
  for (Body* body : item.findChildren<Body*>(Qt::FindDirectChildrenOnly)) {
    if (body->mItem == &item) {
      return body;
    }
  }
  return nullptr;
}

void Body::SetEnabled(bool enabled) {
  if (std::exchange(mEnabled, enabled) != enabled) {
    FindWorld();
    Q_EMIT enabledChanged();
  }
}

QPointF Body::GetVelocity() const { return ToPoint(GetDynamicsBody().GetCurrentLinearVelocity()); }

void Body::SetVelocity(const QPointF& velocity) {
  Attempt(this, "velocity", [&] { GetDynamicsBody().SetLinearVelocity(ToVector(velocity)); });
  AnnounceVelocities();
}

qreal Body::GetAngularVelocity() const { return qRadiansToDegrees(GetDynamicsBody().GetCurrentAngularVelocity().z); }

void Body::SetAngularVelocity(qreal degreesASecond) {
  Attempt(this, "angularVelocity", [&] {
    GetDynamicsBody().SetAngularVelocity({0, 0, ToFloat(qDegreesToRadians(degreesASecond))});
  });
  AnnounceVelocities();
}

void Body::Show() {
  const QPointer<Body> alive(this);
  if (mLink && (!IsKinematic() || HasBehavior())) {
    mLink->Show();
  }
  if (alive) {
    AnnounceVelocities();
  }
}

void Body::AnnounceVelocities() {
  if (const QPointF velocity = GetVelocity(); std::exchange(mAnnouncedVelocity, velocity) != velocity) {
    Q_EMIT velocityChanged();
  }
  if (const qreal spin = GetAngularVelocity(); std::exchange(mAnnouncedSpin, spin) != spin) {
    Q_EMIT angularVelocityChanged();
  }
}

void Body::applyImpulse(const QPointF& impulse) const {
  Attempt(this, "applyImpulse()", [&] { GetDynamicsBody().ApplyImpulse(ToVector(impulse)); });
}

void Body::applyImpulse(const QPointF& impulse, const QPointF& point) const {
  Attempt(this, "applyImpulse()", [&] { GetDynamicsBody().ApplyImpulse(ToVector(impulse), ToVector(point)); });
}

void Body::applyForce(const QPointF& force) const {
  Attempt(this, "applyForce()", [&] { GetDynamicsBody().ApplyForce(ToVector(force)); });
}

void Body::applyForce(const QPointF& force, const QPointF& point) const {
  Attempt(this, "applyForce()", [&] { GetDynamicsBody().ApplyForce(ToVector(force), ToVector(point)); });
}

void Body::applyTorque(qreal torque) const {
  Attempt(this, "applyTorque()", [&] { GetDynamicsBody().ApplyTorque({0, 0, ToFloat(torque)}); });
}

QVariantList Body::contacts() const {
  QVariantList hits;
  if (mWorld != nullptr) {
    for (const DynamicsCollision& contact : GetDynamicsBody().GetContacts()) {
      hits.append(QVariant::fromValue(Hit::Of(contact, *mWorld)));
    }
  }
  return hits;
}

void Body::componentComplete() {
  auto* item = qobject_cast<QQuickItem*>(parent());
  if (item == nullptr) {
    qmlWarning(this) << "a Body must be declared in an item";
    return;
  }
  if (Of(*item) != nullptr) {
    qmlWarning(this) << "the item has a Body already, and can have only one";
    return;
  }
  mItem = item;
  connect(item, &QObject::destroyed, this, &Body::FindWorld);
  FindWorld();
  Q_EMIT itemChanged();

  // Later, since a Loader or a view gives an item its parent only once it is complete.
  const auto warnIfHomeless = [this] {
    if (mEnabled && mWorld == nullptr && mItem && mItem->window() != nullptr) {
      qmlWarning(this) << "the item is not inside a World, so its Body does nothing";
    }
  };
  QMetaObject::invokeMethod(this, warnIfHomeless, Qt::QueuedConnection);
}

void Body::FindWorld() {
  mAncestry = std::make_unique<QObject>();
  World* world = nullptr;
  for (QQuickItem* step = mEnabled ? mItem.data() : nullptr; step != nullptr && world == nullptr;) {
    connect(step, &QQuickItem::parentChanged, mAncestry.get(), [this] { FindWorld(); });
    step = step->parentItem();
    world = dynamic_cast<World*>(step);  // unlike qobject_cast, it passes over one that is half destroyed
  }
  SetWorld(world);
}

void Body::SetWorld(World* world) {
  const bool changed = std::exchange(mWorld, world) != world;
  mLink.reset();
  if (world != nullptr) {
    mLink = std::make_unique<ItemLink>(*this, *mItem, *world, GetActor());
  }
  if (!changed) {
    return;
  }
  GetActor().Unparent();
  Attempt(this, "joining the World", [this] {
    SetSnapArea(mWorld != nullptr ? mWorld->GetStage().GetRootLayer() : Actor());
    if (mWorld != nullptr) {
      mWorld->GetStage().Add(GetActor());
    }
  });
  Q_EMIT worldChanged();
}

}  // namespace DaliDynamics::Quick

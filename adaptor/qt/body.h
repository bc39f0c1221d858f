#pragma once

#include <QQmlParserStatus>
#include <memory>

#include "draggable-body.h"
#include "item-link.h"
#include "world.h"

namespace DaliDynamics::Quick {

/// The QML type Body: physics for its parent item, in the nearest World above that.
/// Bases and property types have their full names, by which Qt's tools look them up.
class Body : public DaliDynamics::Quick::DraggableBody, public QQmlParserStatus {
  Q_OBJECT
  QML_ELEMENT
  Q_INTERFACES(QQmlParserStatus)
  Q_PROPERTY(QQuickItem* item READ GetItem NOTIFY itemChanged)
  Q_PROPERTY(DaliDynamics::Quick::World* world READ GetWorld NOTIFY worldChanged)
  Q_PROPERTY(bool enabled READ IsEnabled WRITE SetEnabled NOTIFY enabledChanged)
  Q_PROPERTY(QPointF velocity READ GetVelocity WRITE SetVelocity NOTIFY velocityChanged)
  Q_PROPERTY(qreal angularVelocity READ GetAngularVelocity WRITE SetAngularVelocity NOTIFY angularVelocityChanged)
  Q_PROPERTY(bool sleeping READ IsSleeping NOTIFY sleepingChanged)

 public:
  explicit Body(QObject* parent = nullptr);
  ~Body() override;

  /// Null if the actor belongs to no Body, or to one that was destroyed.
  static Body* Of(const Actor& actor);
  /// Null if the item has none.
  static Body* Of(const QQuickItem& item);

  QQuickItem* GetItem() const { return mItem; }
  World* GetWorld() const { return mWorld; }
  bool IsEnabled() const { return mEnabled; }
  void SetEnabled(bool enabled);
  QPointF GetVelocity() const;
  void SetVelocity(const QPointF& velocity);
  qreal GetAngularVelocity() const;
  void SetAngularVelocity(qreal degreesASecond);
  bool IsSleeping() const { return GetDynamicsBody().IsSleeping(); }

  void Show() override;
  /// For a World that is being destroyed.
  void ForgetWorld() { SetWorld(nullptr); }

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void applyImpulse(const QPointF& impulse) const;
  Q_INVOKABLE void applyImpulse(const QPointF& impulse, const QPointF& point) const;
  Q_INVOKABLE void applyForce(const QPointF& force) const;
  Q_INVOKABLE void applyForce(const QPointF& force, const QPointF& point) const;
  Q_INVOKABLE void applyTorque(qreal torque) const;
  Q_INVOKABLE void wakeUp() const { GetDynamicsBody().WakeUp(); }
  Q_INVOKABLE QVariantList contacts() const;

 Q_SIGNALS:
  void collisionStarted(const DaliDynamics::Quick::Hit& hit);
  void collisionEnded(const DaliDynamics::Quick::Hit& hit);
  void itemChanged();
  void worldChanged();
  void enabledChanged();
  void velocityChanged();
  void angularVelocityChanged();
  void sleepingChanged();
  // NOLINTEND(readability-identifier-naming)

 private:
  void classBegin() override {}
  void componentComplete() override;
  void FindWorld();
  void SetWorld(World* world);
  void AnnounceVelocities();

  QPointer<QQuickItem> mItem;
  World* mWorld = nullptr;
  std::unique_ptr<ItemLink> mLink;     // while in a world
  std::unique_ptr<QObject> mAncestry;  // holds the connections that tell of new parents
  QPointF mAnnouncedVelocity;
  qreal mAnnouncedSpin = 0;
  bool mEnabled = true;
};

}  // namespace DaliDynamics::Quick

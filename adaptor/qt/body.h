#pragma once

#include <QJSValue>

#include "draggable-body.h"
#include "shapes.h"
#include "world.h"

namespace DaliDynamics::Quick {

/// The QML type Body: physics for an item.
class Body : public DaliDynamics::Quick::DraggableBody {
  Q_OBJECT
  QML_ELEMENT
  Q_PROPERTY(QPointF velocity READ GetVelocity WRITE SetVelocity NOTIFY velocityChanged)
  Q_PROPERTY(qreal angularVelocity READ GetAngularVelocity WRITE SetAngularVelocity NOTIFY angularVelocityChanged)
  Q_PROPERTY(bool sleeping READ IsSleeping NOTIFY sleepingChanged)
  Q_PROPERTY(bool keepsLayout READ KeepsLayout WRITE SetKeepsLayout NOTIFY keepsLayoutChanged)
  Q_PROPERTY(bool loose READ IsLoose WRITE SetLoose NOTIFY looseChanged)
  Q_PROPERTY(bool atHome READ IsAtHome NOTIFY atHomeChanged)
  Q_PROPERTY(QQmlListProperty<DaliDynamics::Quick::BodyShape> shapes READ GetShapes NOTIFY shapesChanged)
  Q_PROPERTY(QJSValue contactModifier READ GetContactModifier WRITE SetContactModifier NOTIFY contactModifierChanged)

 public:
  explicit Body(QObject* parent = nullptr);
  ~Body() override;

  /// Null if the item has none.
  static Body* Of(const QQuickItem& item) { return qobject_cast<Body*>(Member::Of(item)); }

  // body.cpp
  bool IsSleeping() const { return GetDynamicsBody().IsSleeping(); }
  bool KeepsLayout() const override { return mKeepsLayout; }
  void SetKeepsLayout(bool keeps);
  bool IsLoose() const { return mLoose; }
  void SetLoose(bool loose);
  bool IsAtHome() const;
  QQmlListProperty<BodyShape> GetShapes();
  bool HasShapes() const { return !mShapes.isEmpty(); }
  QJSValue GetContactModifier() const { return mModifier; }
  void SetContactModifier(const QJSValue& modifier);

  // body-motion.cpp
  QPointF GetVelocity() const;
  void SetVelocity(const QPointF& velocity);
  qreal GetAngularVelocity() const;
  void SetAngularVelocity(qreal degreesASecond);

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void applyImpulse(const QPointF& impulse) const;
  Q_INVOKABLE void applyImpulse(const QPointF& impulse, const QPointF& point) const;
  Q_INVOKABLE void applyForce(const QPointF& force) const;
  Q_INVOKABLE void applyForce(const QPointF& force, const QPointF& point) const;
  Q_INVOKABLE void applyTorque(qreal torque) const;
  Q_INVOKABLE void wakeUp() const;
  Q_INVOKABLE QVariantList contacts() const;

 Q_SIGNALS:
  void velocityChanged();
  void angularVelocityChanged();
  void sleepingChanged();
  void keepsLayoutChanged();
  void looseChanged();
  void atHomeChanged();
  void shapesChanged();
  void contactModifierChanged();
  // NOLINTEND(readability-identifier-naming)

 private:
  /// The constant velocities at which a kinematic body moves itself. Such a body is said to cruise.
  struct Course {
    QPointF velocity;
    qreal degreesASecond = 0;
  };

  void componentComplete() override;
  std::unique_ptr<Link> MakeLink() override;
  void FitShape(qreal radius) override;
  void ConnectSlots() override;
  void ConnectSnapSlots();
  void OnWorldChanged() override;
  bool IsMovedByStage() const override { return !IsKinematic() || HasBehavior() || mHasCruised || mKeepsLayout; }
  void AnnounceReadings() override;
  void ApplyHome() override;
  std::optional<Spring> GetHomeSpring() const;
  void OnKindChanged();
  void OnActiveChanged();
  void OnShapesChanged();
  void InstallModifier();
  void Modify(const DynamicsCollision& coming, ContactSettings& settings);

  bool IsCruising() const { return static_cast<bool>(mCruise); }
  void SetCourse(const char* property, const Course& course, const std::function<void()>& setOnBody);
  void ApplyCourse();
  void Cruise(qreal seconds);

  QList<QPointer<BodyShape>> mShapes;
  QJSValue mModifier;
  Course mCourse;
  QMetaObject::Connection mCruise;  // to the World's ticks
  QPointF mAnnouncedVelocity;
  qreal mAnnouncedSpin = 0;
  bool mAnnouncedAtHome = false;
  bool mHasCruised = false;
  bool mKeepsLayout = false;
  bool mLoose = false;
  bool mNested = false;  // it keeps its layout inside the item of another Body
};

}  // namespace DaliDynamics::Quick

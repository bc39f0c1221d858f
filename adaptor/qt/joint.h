#pragma once

#include <limits>

#include "../common/joints.h"
#include "body.h"
#include "core.h"

namespace DaliDynamics::Quick {

/// The QML type Joint: ties two bodies together, or one to its World.
class Joint : public QObject, public QQmlParserStatus {
  Q_OBJECT
  QML_ELEMENT
  Q_INTERFACES(QQmlParserStatus)
  Q_PROPERTY(Type type READ GetType WRITE SetType NOTIFY typeChanged)
  Q_PROPERTY(QObject* bodyA READ GetBodyA WRITE SetBodyA NOTIFY bodyAChanged)
  Q_PROPERTY(QObject* bodyB READ GetBodyB WRITE SetBodyB NOTIFY bodyBChanged)
  Q_PROPERTY(QPointF anchorA READ GetAnchorA WRITE SetAnchorA NOTIFY anchorAChanged)
  Q_PROPERTY(QPointF anchorB READ GetAnchorB WRITE SetAnchorB NOTIFY anchorBChanged)
  Q_PROPERTY(QPointF axis READ GetAxis WRITE SetAxis NOTIFY axisChanged)
  Q_PROPERTY(qreal length READ GetLength WRITE SetLength NOTIFY lengthChanged)
  Q_PROPERTY(qreal duration READ GetDuration WRITE SetDuration NOTIFY durationChanged)
  Q_PROPERTY(qreal bounce READ GetBounce WRITE SetBounce NOTIFY bounceChanged)
  Q_PROPERTY(qreal lower READ GetLower WRITE SetLower NOTIFY lowerChanged)
  Q_PROPERTY(qreal upper READ GetUpper WRITE SetUpper NOTIFY upperChanged)
  Q_PROPERTY(qreal motorVelocity READ GetMotorVelocity WRITE SetMotorVelocity NOTIFY motorVelocityChanged)
  Q_PROPERTY(qreal motorForce READ GetMotorForce WRITE SetMotorForce NOTIFY motorForceChanged)
  Q_PROPERTY(qreal breakingForce READ GetBreakingForce WRITE SetBreakingForce NOTIFY breakingForceChanged)
  Q_PROPERTY(bool collides READ GetCollides WRITE SetCollides NOTIFY collidesChanged)
  Q_PROPERTY(bool enabled READ IsEnabled WRITE SetEnabled NOTIFY enabledChanged)
  Q_PROPERTY(bool active READ IsActive NOTIFY activeChanged)
  Q_PROPERTY(qreal angle READ GetAngle NOTIFY angleChanged)
  Q_PROPERTY(qreal travel READ GetTravel NOTIFY travelChanged)
  Q_PROPERTY(QPointF force READ GetForce NOTIFY forceChanged)
  Q_PROPERTY(qreal torque READ GetTorque NOTIFY torqueChanged)

 public:
  enum Type : int { Hinge, Weld, Slider, Rope, Spring, Wheel };  // NOLINT(readability-identifier-naming): QML's names
  Q_ENUM(Type)

  using QObject::QObject;
  ~Joint() override { Cut(); }

  Type GetType() const { return mType; }
  void SetType(Type type);
  QObject* GetBodyA() const { return mEnds[0].object; }
  void SetBodyA(QObject* body) { SetEnd("bodyA", mEnds[0], body); }
  QObject* GetBodyB() const { return mEnds[1].object; }
  void SetBodyB(QObject* body) { SetEnd("bodyB", mEnds[1], body); }
  QPointF GetAnchorA() const { return mEnds[0].anchor.value_or(QPointF()); }
  void SetAnchorA(const QPointF& anchor) { SetAnchor("anchorA", mEnds[0], anchor); }
  QPointF GetAnchorB() const { return mEnds[1].anchor.value_or(QPointF()); }
  void SetAnchorB(const QPointF& anchor) { SetAnchor("anchorB", mEnds[1], anchor); }
  QPointF GetAxis() const { return mAxis.value_or(mType == Wheel ? QPointF(0, 1) : QPointF(1, 0)); }
  void SetAxis(const QPointF& axis);
  qreal GetLength() const { return mLength.value_or(mJoint ? mJoint.GetLength() : 0); }
  void SetLength(qreal length);
  qreal GetDuration() const { return mDuration; }
  void SetDuration(qreal milliseconds) { SetSpring("duration", milliseconds, mBounce); }
  qreal GetBounce() const { return mBounce; }
  void SetBounce(qreal bounce) { SetSpring("bounce", mDuration, bounce); }
  qreal GetLower() const { return mLower; }
  void SetLower(qreal lower) { Tune("lower", mLower, lower, -ENDLESS, ENDLESS); }
  qreal GetUpper() const { return mUpper; }
  void SetUpper(qreal upper) { Tune("upper", mUpper, upper, -ENDLESS, ENDLESS); }
  qreal GetMotorVelocity() const { return mMotorVelocity; }
  void SetMotorVelocity(qreal velocity);
  qreal GetMotorForce() const { return mMotorForce; }
  void SetMotorForce(qreal force) { Tune("motorForce", mMotorForce, force, 0, ENDLESS); }
  qreal GetBreakingForce() const { return mBreakingForce; }
  void SetBreakingForce(qreal force) { Tune("breakingForce", mBreakingForce, force, 0, ENDLESS); }
  bool GetCollides() const { return mCollides; }
  void SetCollides(bool collides);
  bool IsEnabled() const { return mEnabled; }
  void SetEnabled(bool enabled);
  bool IsActive() const { return mActive; }
  qreal GetAngle() const;
  qreal GetTravel() const;
  QPointF GetForce() const;
  qreal GetTorque() const;

  // NOLINTBEGIN(readability-identifier-naming): QML's names
 Q_SIGNALS:
  void broken();
  void typeChanged();
  void bodyAChanged();
  void bodyBChanged();
  void anchorAChanged();
  void anchorBChanged();
  void axisChanged();
  void lengthChanged();
  void durationChanged();
  void bounceChanged();
  void lowerChanged();
  void upperChanged();
  void motorVelocityChanged();
  void motorForceChanged();
  void breakingForceChanged();
  void collidesChanged();
  void enabledChanged();
  void activeChanged();
  void angleChanged();
  void travelChanged();
  void forceChanged();
  void torqueChanged();
  // NOLINTEND(readability-identifier-naming)

 private:
  static constexpr qreal ENDLESS = std::numeric_limits<qreal>::infinity();

  bool Slides() const { return Adaptor::Slides(static_cast<Adaptor::JointType>(mType)); }
  /// Whether a recreated joint keeps its length and the zero of its travel, or measures them again from the current
  /// poses.
  enum class Zero : std::uint8_t { KEPT, NEW };
  struct Readings {
    qreal angle = 0;
    qreal travel = 0;
    QPointF force;
    qreal torque = 0;
  };
  struct End {
    QPointer<QObject> object;  // a Body, its item, or a World
    std::optional<QPointF> anchor;
  };

  void classBegin() override {}
  void componentComplete() override { RetieSoon(); }
  void SetEnd(const char* property, End& end, QObject* object);
  void SetAnchor(const char* property, End& end, const QPointF& anchor);
  void SetSpring(const char* property, qreal milliseconds, qreal bounce);
  void Tune(const char* property, qreal& setting, qreal value, qreal least, qreal most);

  /// Recreates the joint from the event loop, once the pending bindings and layout have finished.
  void RetieSoon(Zero zero = Zero::NEW);
  void Retie();
  DynamicsJoint Tie();
  Adaptor::JointSettings GetSettings() const;
  void Configure() const;
  void FollowAnchors();
  bool HasRun() const;
  void AnnounceReadings();
  void Cut();
  void AnnounceActivity();

  Type mType = Hinge;
  std::array<End, 2> mEnds;
  std::optional<QPointF> mAxis;
  std::optional<qreal> mLength;
  qreal mDuration = 500;
  qreal mBounce = 0;
  qreal mLower = -ENDLESS;
  qreal mUpper = ENDLESS;
  qreal mMotorVelocity = 0;
  qreal mMotorForce = 0;
  qreal mBreakingForce = ENDLESS;
  bool mCollides = false;
  bool mEnabled = true;

  DynamicsJoint mJoint;
  std::unique_ptr<QObject> mWatcher;  // holds the connections to the bodies
  bool mActive = false;
  bool mBroken = false;
  std::optional<Zero> mRetie;  // set while a call of Retie() is queued
  QPointer<World> mWorld;
  std::uint64_t mTiedInFrame = 0;
  bool mTiedWithoutSize = false;  // the World had no size when the joint was created
  Readings mAnnounced;
};

}  // namespace DaliDynamics::Quick

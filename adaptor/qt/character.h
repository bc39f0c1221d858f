#pragma once

#include "member.h"
#include "setting.h"

namespace DaliDynamics::Quick {

/// The QML type Character: an item that walks and jumps. Its shape is a capsule that fits the item.
class Character : public DaliDynamics::Quick::Member {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_SETTING(QPointF, walkVelocity, GetWalkVelocity, Walk)
  DALI_DYNAMICS_SETTING(qreal, mass, GetMass, SetMass)
  DALI_DYNAMICS_SETTING(qreal, strength, GetStrength, SetStrength)
  DALI_DYNAMICS_SETTING(qreal, gravityScale, GetGravityScale, SetGravityScale)
  DALI_DYNAMICS_BITS(collisionGroup, GetCollisionGroup, SetCollisionGroup)
  DALI_DYNAMICS_BITS(collisionMask, GetCollisionMask, SetCollisionMask)
  DALI_DYNAMICS_SETTING(int, collisionGroupIndex, GetCollisionGroupIndex, SetCollisionGroupIndex)
  DALI_DYNAMICS_VALUE(qreal, maxSlope, MaxSlope)
  DALI_DYNAMICS_VALUE(qreal, stepHeight, StepHeight)
  DALI_DYNAMICS_VALUE(qreal, coyoteTime, CoyoteTime)
  DALI_DYNAMICS_VALUE(qreal, jumpBufferTime, JumpBufferTime)
  DALI_DYNAMICS_VALUE(bool, topDown, TopDown)
  Q_PROPERTY(QPointF velocity READ GetVelocity NOTIFY velocityChanged)
  Q_PROPERTY(bool grounded READ IsOnGround NOTIFY groundedChanged)
  Q_PROPERTY(QQuickItem* ground READ GetGround NOTIFY groundChanged)

 public:
  explicit Character(QObject* parent = nullptr);
  ~Character() override { Retire(); }

  QPointF GetVelocity() const { return ToPoint(mCharacter.GetCurrentLinearVelocity()); }
  bool IsOnGround() const { return mCharacter.GetGroundState() == DynamicsCharacter::ON_GROUND; }
  QQuickItem* GetGround() const;
  bool MovesByItself() const override { return true; }

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void jump(qreal speed) const;
  Q_INVOKABLE void cutJump(qreal share = 0.5) const;
  Q_INVOKABLE void knockBack(const QPointF& velocity) const;
  Q_INVOKABLE bool dropThrough() const;

 Q_SIGNALS:
  void velocityChanged();
  void groundedChanged();
  void groundChanged();
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Values {
    qreal maxSlope = 50;
    qreal stepHeight = -1;  // the core's default, until it is set
    qreal coyoteTime = 100;
    qreal jumpBufferTime = 100;
    bool topDown = false;
  };

  const DynamicsCharacter& GetSettings() const { return mCharacter; }
  void Apply(const Values& values) const;
  void OnWorldChanged() override;
  void AnnounceReadings() override;

  DynamicsCharacter mCharacter = GetActor().EnableCharacter(DynamicsCharacterConfig::New());
  Values mValues;
  QMetaObject::Connection mAfterFrames;
  QPointF mAnnouncedVelocity;
  const QQuickItem* mAnnouncedGround = nullptr;
  bool mAnnouncedGrounded = false;
};

}  // namespace DaliDynamics::Quick

#include "character.h"

#include "world.h"

namespace DaliDynamics::Quick {

Character::Character(QObject* parent) : Member(parent) {
  mCharacter.Walk({});  // from now on the stage drives it
}

QQuickItem* Character::GetGround() const {
  return GetWorld() != nullptr && IsOnGround() ? GetWorld()->FindItem(mCharacter.GetGroundActor()) : nullptr;
}

void Character::jump(qreal speed) const {
  Attempt(this, "jump()", [&] { mCharacter.Jump(ToFloat(speed)); });
}

void Character::cutJump(qreal share) const {
  Attempt(this, "cutJump()", [&] { mCharacter.CutJump(ToFloat(share)); });
}

void Character::knockBack(const QPointF& velocity) const {
  Attempt(this, "knockBack()", [&] { mCharacter.KnockBack(ToVector(velocity)); });
}

bool Character::dropThrough() const {
  bool drops = false;
  Attempt(this, "dropThrough()", [&] { drops = mCharacter.DropThrough(); });
  return drops;
}

// Only one value differs from the current ones, so a refusal leaves everything unchanged.
void Character::Apply(const Values& values) const {
  mCharacter.SetMaxSlope(Degree(ToFloat(values.maxSlope)));
  mCharacter.SetCoyoteTime(ToFloat(values.coyoteTime / 1000));
  mCharacter.SetJumpBufferTime(ToFloat(values.jumpBufferTime / 1000));
  mCharacter.SetUp(values.topDown ? Vector3::ZAXIS : -Vector3::YAXIS);
  if (values.stepHeight != mValues.stepHeight) {
    mCharacter.SetStepHeight(ToFloat(values.stepHeight));
  }
}

// Checks the read-only properties after every frame, because a character may stop, or lose its ground, in a frame in
// which it does not move.
void Character::OnWorldChanged() {
  disconnect(mAfterFrames);
  if (GetWorld() != nullptr) {
    mAfterFrames = connect(GetWorld(), &World::stepped, this, &Character::AnnounceReadings);
  }
}

void Character::AnnounceReadings() {
  if (const QPointF velocity = GetVelocity(); std::exchange(mAnnouncedVelocity, velocity) != velocity) {
    Q_EMIT velocityChanged();
  }
  if (const bool grounded = IsOnGround(); std::exchange(mAnnouncedGrounded, grounded) != grounded) {
    Q_EMIT groundedChanged();
  }
  if (const QQuickItem* ground = GetGround(); std::exchange(mAnnouncedGround, ground) != ground) {
    Q_EMIT groundChanged();
  }
}

}  // namespace DaliDynamics::Quick

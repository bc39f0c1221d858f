#include <dali-dynamics/internal/character/gait.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>

namespace DaliDynamics::Internal {
namespace {

Vector3 WithinSpeedLimit(const Vector3& velocity) {
  const float speed = velocity.Length();
  return speed > Limits::SPEED ? velocity * (Limits::SPEED / speed) : velocity;
}

}  // namespace

void Gait::CutJump(float share, const Vector3& up) {
  if (mJump) {
    mJump->speed *= share;
  } else if (std::exchange(mJumping, false)) {
    mFlight -= up * (std::max(mFlight.Dot(up), 0.0F) * (1 - share));
  }
}

void Gait::KnockBack(const Vector3& velocity, const Vector3& up) {
  const float rise = velocity.Dot(up);
  mFlight = WithinSpeedLimit(mFlight + up * rise);
  mKnock = WithinSpeedLimit(mKnock + velocity - up * rise);
  mLaunched = mLaunched || rise > 0;
  mJumping = false;
}

void Gait::SetVelocity(const Vector3& velocity) {
  mFlight = velocity - walk;
  mKnock = {};
  mLaunched = true;
  mJumping = false;
}

Vector3 Gait::BeginTick(const Moment& moment) {
  const Vector3& up = moment.up;
  mCoyoteLeft = moment.onGround ? mTraits.coyoteTime : mCoyoteLeft - moment.seconds;
  if (mJump && (moment.onGround || (!mLaunched && mCoyoteLeft > GRACE_ROUNDING))) {
    mFlight += up * (std::exchange(mJump, std::nullopt)->speed - mFlight.Dot(up));
    mJumping = mLaunched = true;
  } else if (mJump) {
    mJump->secondsLeft -= moment.seconds;
    mJump = mJump->secondsLeft < -GRACE_ROUNDING ? std::nullopt : mJump;
  }

  const float fading = mTraits.knockBackTime > 0 ? -Elementary::Expm1(-moment.seconds / mTraits.knockBackTime) : 1;
  const Vector3 knock = mKnock * (fading * mTraits.knockBackTime / moment.seconds);
  mKnock = mKnock.Length() > UNSEEN_SPEED ? mKnock * (1 - fading) : Vector3::ZERO;

  // On the ground, friction cancels any sideways part of gravity. Averaging the velocities at the start and the end of
  // the tick makes the parabola exact.
  const Vector3 gravity = moment.onGround ? up * moment.gravity.Dot(up) : moment.gravity;
  const Vector3 before = std::exchange(mFlight, WithinSpeedLimit(mFlight + gravity * moment.seconds));
  return walk + knock + (before + mFlight) / 2;
}

void Gait::EndTick(const Moment& moment, bool onGround, const HalfSpaces& obstacles) {
  if (onGround) {
    mFlight = {};
    mJumping = mLaunched = false;
  } else {
    const Vector3 free = mFlight + moment.groundVelocity;
    mFlight = FindNearestMove(free, obstacles).value_or(Vector3::ZERO);
    // Flying into a steep slope must not throw the character upward.
    mFlight -= moment.up * std::max(0.0F, mFlight.Dot(moment.up) - std::max(free.Dot(moment.up), 0.0F));
  }
  for (const HalfSpace& obstacle : obstacles) {
    const Vector3 outward = (obstacle.normal - moment.up * obstacle.normal.Dot(moment.up)).Normalized();
    mKnock -= outward * std::min(0.0F, outward.Dot(mKnock) + obstacle.separation);
  }
}

void Gait::Serialize(Archive& archive) {
  archive.Number("walk", walk, Ranges::SPEED);
  archive.Number("flight", mFlight);
  archive.Number("knock", mKnock);
  archive.Optional("jump", mJump, [&](PendingJump& jump) {
    archive.Number("speed", jump.speed, Ranges::UpTo(Limits::SPEED));
    archive.Number("secondsLeft", jump.secondsLeft);
  });
  archive.Number("coyoteLeft", mCoyoteLeft);
  archive.Flag("jumping", mJumping);
  archive.Flag("launched", mLaunched);
}

}  // namespace DaliDynamics::Internal

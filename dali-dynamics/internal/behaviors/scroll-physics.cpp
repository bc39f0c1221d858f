#include <dali-dynamics/internal/behaviors/scroll-physics.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/public-api/limits.h>

#include <algorithm>

namespace DaliDynamics::Internal {

float ScrollPhysics::GetSlack(float distance) const {
  return std::clamp(Clamp(GetPulled()) - GetPulled(), std::min(distance, 0.0F), std::max(distance, 0.0F));
}

float ScrollPhysics::GetRoom(float distance) const {
  const float end = distance > 0 ? GetBand().upper : GetBand().lower;
  return std::clamp(end - GetPulled(), std::min(distance, 0.0F), std::max(distance, 0.0F));
}

void ScrollPhysics::Aim(Phase phase, float target) {
  mOffset += mTarget - target;
  mTarget = target;
  mPhase = phase;
  mPace = 1;
  mCaughtTarget.reset();
}

void ScrollPhysics::JumpTo(float position) {
  HoldAt(Clamp(position));
  mPhase = Phase::RESTING;
  mCaughtTarget.reset();
}

void ScrollPhysics::SpringTo(float position) { Aim(Phase::SPRINGING, Clamp(position)); }

void ScrollPhysics::HoldAt(float position) {
  if (mPhase == Phase::SPRINGING) {
    mCaughtTarget = mTarget;
  }
  mPhase = Phase::HELD;
  mTarget = position;
  mOffset = mVelocity = 0;
  mPulled = GetBand().Unstretch(position);
}

void ScrollPhysics::DragBy(float distance) {
  if (distance != 0) {
    mPulled = std::clamp<double>(mPulled + distance, -2 * Limits::COORDINATE, 2 * Limits::COORDINATE);
    mTarget = GetBand().Stretch(static_cast<float>(mPulled));
    mPulled = stretchLimit > 0 ? mPulled : mTarget;  // at a hard stop, the excess pull is forgotten
  }
}

void ScrollPhysics::ShiftBy(float distance) {
  const float shift = std::clamp(mTarget + distance, -4 * Limits::COORDINATE, 4 * Limits::COORDINATE) - mTarget;
  mTarget += shift;
  mPulled = IsHeld() && mTrack.GetPeriod() == 0 ? GetBand().Unstretch(mTarget) : mPulled + shift;
  if (mCaughtTarget) {
    *mCaughtTarget += shift;
  }
  EndLayout(false);
}

std::optional<float> ScrollPhysics::ChooseAnchor(float velocity) const {
  const float position = GetPosition();
  if (anchorMode == Scroller::PROJECTED) {
    return mAnchors.Choose(mTrack, Clamp(position + velocity / deceleration), 0);
  }
  // A swipe that catches the scroller on its way to a page goes on to the page after that.
  const std::optional<float> heading = mPhase == Phase::SPRINGING ? mTarget : mCaughtTarget;
  const bool goesOn =
      heading && std::abs(velocity) > PAGING_SPEED && (*heading - position) * velocity > 0 && !IsStretched();
  return mAnchors.Choose(mTrack, goesOn ? *heading : position, velocity);
}

void ScrollPhysics::Fling(float velocity) {
  SetVelocity(velocity);
  const float position = GetPosition();
  const float beyond = position - Clamp(position);
  const float end = position + mVelocity / deceleration;
  const std::optional<float> anchor = ChooseAnchor(mVelocity);
  // If the fling is to be handed over, it must coast: a spring would brake before the end and leave no velocity.
  const bool passes = handsOver && anchor == Clamp(end) && std::abs(end - Clamp(end)) * deceleration > PAGING_SPEED;
  if (anchor && !passes) {
    SpringTo(*anchor);
    if (anchorMode == Scroller::PROJECTED && std::abs(mVelocity) > PAGING_SPEED && mOffset * mVelocity < 0) {
      // The spring is slowed until its initial acceleration is zero, so that it only ever brakes the fling.
      const float level = -spring.damping * mVelocity / (spring.stiffness * mOffset);
      mPace = std::min(std::max(level, deceleration / std::sqrt(spring.stiffness)), 1.0F);
    }
  } else if (beyond != 0 && (end - Clamp(position)) * beyond >= 0) {
    SpringTo(position);
  } else {
    Aim(Phase::COASTING, end);
  }
}

float ScrollPhysics::Step(float distance, WheelTurn& turn) {
  const float from = Clamp(mPhase == Phase::SPRINGING ? mTarget : GetPosition());
  const std::optional<float> anchor = mAnchors.Choose(mTrack, from, std::copysign(Limits::SPEED, distance));
  const float to = anchor.value_or(Clamp(from + distance));
  if ((to - from) * distance <= 0) {
    return distance;
  }
  if (anchor) {
    // Each wheel notch turns a page. A touchpad's small steps turn one page, and then another each time that they add
    // up to a page's length.
    turn.unspent = turn.unspent * distance > 0 ? turn.unspent + distance : distance;
    if (std::abs(distance) < FINGER_WIDTH &&
        std::abs(turn.unspent) < (turn.hasPaged ? std::abs(to - from) : TOUCH_SLOP)) {
      return 0;
    }
    turn.unspent = 0;
    turn.hasPaged = true;
  }
  SpringTo(to);
  return anchor || to == from + distance ? 0 : from + distance - to;
}

double ScrollPhysics::Coast(double seconds) {
  const double rate = mOffset != 0 ? -mVelocity / mOffset : 0;
  if (!(rate > 0)) {
    JumpTo(mTarget);
    return 0;
  }
  const auto findTimeUntil = [&](float left) {
    return std::max(0.0, Elementary::Log(std::abs(double{mOffset} / left)) / rate);
  };
  const float atEnd = GetTarget() - mTarget;  // the offset at which the fling meets an end, if it does
  const bool meetsEnd = atEnd * mOffset > 0 && std::abs(atEnd) > UNSEEN_DISTANCE;
  const double free = std::min(findTimeUntil(meetsEnd ? atEnd : VISIBLE_DISTANCE), seconds);
  const double offset = mOffset * Elementary::Exp(-rate * (meetsEnd ? free : seconds));
  float left = std::abs(static_cast<float>(offset));
  if (!meetsEnd && free < seconds) {
    left = std::min(left, GetFinalOffset(std::min(std::abs(mOffset), VISIBLE_DISTANCE), seconds - free));
  }
  mOffset = std::copysign(left, mOffset);
  mVelocity = static_cast<float>(-rate * mOffset);
  if (!meetsEnd && left <= UNSEEN_DISTANCE) {
    JumpTo(mTarget);
  }
  return meetsEnd ? seconds - free : 0;
}

void ScrollPhysics::AdvanceSpring(double seconds) {
  const Spring paced{spring.stiffness * mPace * mPace, spring.damping * mPace};
  const float before = GetAmplitude(paced, mOffset, mVelocity);
  SpringStep(paced, seconds).Advance(mOffset, mVelocity);
  const float position = GetPosition();
  const float allowed = GetBand().Confine(position);
  if (allowed != position) {
    mOffset = allowed - mTarget;
    mVelocity = 0;
  }
  const float amplitude = GetAmplitude(paced, mOffset, mVelocity);
  const float share = mPace < 1 ? GetFinalShare(before, amplitude, seconds) : 1;
  mOffset *= share;
  mVelocity *= share;
  if (amplitude * share <= UNSEEN_DISTANCE) {
    JumpTo(mTarget);
  }
}

std::optional<ScrollPhysics::Remainder> ScrollPhysics::Advance(double seconds) {
  if (mPhase == Phase::COASTING) {
    seconds = Coast(seconds);
    if (seconds > 0 && handsOver) {
      const Remainder remainder{mVelocity, seconds};
      JumpTo(mTarget);
      return remainder;
    }
    if (seconds > 0) {
      SpringTo(mTarget);
    }
  }
  if (mPhase == Phase::SPRINGING) {
    AdvanceSpring(seconds);
  }
  return std::nullopt;
}

}  // namespace DaliDynamics::Internal

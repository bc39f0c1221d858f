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
  const float end = distance > 0 ? mRange.upper : mRange.lower;
  return std::clamp(end - GetPulled(), std::min(distance, 0.0F), std::max(distance, 0.0F));
}

void ScrollPhysics::Aim(Phase phase, float target) {
  mOffset += mTarget - target;
  mTarget = target;
  mPhase = phase;
}

void ScrollPhysics::JumpTo(float position) {
  HoldAt(Clamp(position));
  mPhase = Phase::RESTING;
}

void ScrollPhysics::SpringTo(float position) { Aim(Phase::SPRINGING, Clamp(position)); }

void ScrollPhysics::HoldAt(float position) {
  mPhase = Phase::HELD;
  mTarget = position;
  mOffset = mVelocity = 0;
  mPulled = GetBand().Unstretch(position);
}

void ScrollPhysics::DragBy(float distance) {
  if (distance != 0) {
    mPulled = std::clamp<double>(mPulled + distance, -2 * Limits::COORDINATE, 2 * Limits::COORDINATE);
    mTarget = GetBand().Stretch(static_cast<float>(mPulled));
    mPulled = stretchLimit > 0 ? mPulled : mTarget;  // a hard stop keeps no slack
  }
}

void ScrollPhysics::Fling(float velocity) {
  const float position = GetPosition();
  const float beyond = position - Clamp(position);
  mVelocity = velocity = IsHeld() ? GetBand().Slow(position, velocity) : velocity;
  const float end = position + velocity / deceleration;
  const std::optional<float> anchor = anchorMode == Scroller::PROJECTED ? mAnchors.Choose(mRange, Clamp(end), 0)
                                                                        : mAnchors.Choose(mRange, position, velocity);
  // A spring would brake before the end, and leave nothing to hand over.
  const bool passes = handsOver && anchor == Clamp(end) && std::abs(end - Clamp(end)) * deceleration > PAGING_SPEED;
  if (anchor && !passes) {
    SpringTo(*anchor);
  } else if (beyond != 0 && (end - Clamp(position)) * beyond >= 0) {
    SpringTo(position);
  } else {
    Aim(Phase::COASTING, end);
  }
}

float ScrollPhysics::Step(float distance) {
  const float from = Clamp(mPhase == Phase::SPRINGING ? mTarget : GetPosition());
  const std::optional<float> anchor = mAnchors.Choose(mRange, from, std::copysign(Limits::SPEED, distance));
  const float to = anchor.value_or(Clamp(from + distance));
  if ((to - from) * distance <= 0) {
    return distance;
  }
  SpringTo(to);
  return anchor || to == from + distance ? 0 : from + distance - to;
}

std::optional<ScrollPhysics::Remainder> ScrollPhysics::Advance(double seconds) {
  if (mPhase == Phase::COASTING) {
    // The share of the way that is left when it meets an end of the range, if it does.
    const float atEnd = mOffset != 0 ? (GetTarget() - mTarget) / mOffset : 0;
    const double rate = mOffset != 0 ? -mVelocity / mOffset : 0;
    const double toEnd = atEnd > 0 && rate > 0 ? std::max(0.0, -Elementary::Log(atEnd) / rate) : seconds;
    const auto left = static_cast<float>(Elementary::Exp(-rate * std::min(toEnd, seconds)));
    mOffset *= left;
    mVelocity *= left;
    if (toEnd < seconds && handsOver) {
      const Remainder remainder{mVelocity, seconds - toEnd};
      JumpTo(mTarget);
      return remainder;
    }
    if (toEnd < seconds) {
      SpringTo(mTarget);
      seconds -= toEnd;
    } else if (std::abs(mOffset) <= UNSEEN_DISTANCE || !(rate > 0)) {
      JumpTo(mTarget);
    }
  }
  if (mPhase == Phase::SPRINGING) {
    SpringStep(spring, seconds).Advance(mOffset, mVelocity);
    const float position = GetPosition();
    const float allowed = GetBand().Confine(position);
    if (allowed != position) {
      mOffset = allowed - mTarget;
      mVelocity = 0;
    }
    if (GetAmplitude(spring, mOffset, mVelocity) <= UNSEEN_DISTANCE) {
      JumpTo(mTarget);
    }
  }
  return std::nullopt;
}

void ScrollPhysics::EndLayout(bool placed) {
  mSeat.reset();
  mPlaced = placed;
}

void ScrollPhysics::RememberSeat() {
  if (!mSeat && (mPhase == Phase::RESTING || mPhase == Phase::SPRINGING)) {
    mSeat = mAnchors.FindSeat(mRange, mTarget);
  }
}

void ScrollPhysics::Reseat() {
  // A program may have put it on a page of the new layout already.
  if (!mSeat || (mPlaced && mAnchors.Has(mRange, mSeat->position))) {
    return;
  }
  if (const std::optional<float> moved = mAnchors.FindMoved(mRange, *mSeat)) {
    mTarget = Clamp(*moved);
  }
}

void ScrollPhysics::SetAnchors(ScrollAnchors next) {
  RememberSeat();
  mAnchors = std::move(next);
  Reseat();
}

void ScrollPhysics::SetRange(const ScrollRange& next) {
  if (mRange == next) {
    return;
  }
  RememberSeat();
  mRange = next;
  Reseat();
  if (mPhase == Phase::RESTING) {
    JumpTo(mTarget);
  } else if (mPhase == Phase::HELD) {
    HoldAt(mTarget);
  } else if (mPhase == Phase::SPRINGING) {
    SpringTo(mTarget);
  } else {
    Fling(mVelocity);
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/scroll-physics.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/public-api/limits.h>

#include <algorithm>

namespace DaliDynamics::Internal {

float ScrollPhysics::Clamp(float position) const { return std::clamp(position, mRange.lower, mRange.upper); }

float ScrollPhysics::Stretch(float pulled) const {
  const float beyond = (pulled - Clamp(pulled)) * BAND_GIVE;
  return Clamp(pulled) + (beyond != 0 ? stretchLimit * beyond / (stretchLimit + std::abs(beyond)) : 0);
}

float ScrollPhysics::Unstretch(float position) const {
  const float beyond = position - Clamp(position);
  const float share = stretchLimit > 0 ? std::min(std::abs(beyond) / stretchLimit, MOST_STRETCH) : 0;
  return Clamp(position) + std::copysign(stretchLimit * share / (BAND_GIVE * (1 - share)), beyond);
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
  mPulled = Unstretch(position);
}

void ScrollPhysics::DragBy(float distance) {
  if (distance != 0) {
    mPulled = std::clamp<double>(mPulled + distance, -2 * Limits::COORDINATE, 2 * Limits::COORDINATE);
    mTarget = Stretch(static_cast<float>(mPulled));
    mPulled = stretchLimit > 0 ? mPulled : mTarget;  // a hard stop keeps no slack
  }
}

std::optional<float> ScrollPhysics::ChooseAnchor(float velocity) const {
  const float position = GetPosition();
  std::optional<float> before;
  std::optional<float> after;
  const auto consider = [&](float anchor) {
    anchor = Clamp(anchor);
    // One that it stands at is behind it.
    if (velocity < 0 ? anchor < position : anchor <= position) {
      before = std::max(before.value_or(anchor), anchor);
    } else {
      after = std::min(after.value_or(anchor), anchor);
    }
  };
  std::ranges::for_each(anchors, consider);
  if (pageSize > 0) {
    const double page = std::round((position - mRange.lower) / double{pageSize});
    for (const double near : {page - 1, page, page + 1}) {
      consider(static_cast<float>(mRange.lower + near * pageSize));
    }
  }
  if (!before || !after) {
    return before ? before : after;
  }
  const bool onward = std::abs(velocity) > PAGING_SPEED ? velocity > 0 : *after - position < position - *before;
  return onward ? after : before;
}

void ScrollPhysics::Fling(float velocity) {
  const float position = GetPosition();
  const float beyond = position - Clamp(position);
  if (IsHeld() && beyond * velocity > 0) {
    // Against the band, the content was going slower than the finger.
    const float slack = stretchLimit > 0 ? std::max(0.0F, 1 - std::abs(beyond) / stretchLimit) : 0;
    velocity *= BAND_GIVE * slack * slack;
  }
  mVelocity = velocity;
  const float end = position + velocity / deceleration;
  if (const std::optional<float> anchor = ChooseAnchor(velocity)) {
    SpringTo(*anchor);
  } else if (beyond != 0 && (end - Clamp(position)) * beyond >= 0) {
    SpringTo(position);
  } else {
    Aim(Phase::COASTING, end);
  }
}

void ScrollPhysics::Advance(double seconds) {
  if (mPhase == Phase::COASTING) {
    // The share of the way that is left when it meets an end of the range, if it does.
    const float atEnd = mOffset != 0 ? (GetTarget() - mTarget) / mOffset : 0;
    const double rate = mOffset != 0 ? -mVelocity / mOffset : 0;
    const double toEnd = atEnd > 0 && rate > 0 ? std::max(0.0, -std::log(atEnd) / rate) : seconds;
    const auto left = static_cast<float>(std::exp(-rate * std::min(toEnd, seconds)));
    mOffset *= left;
    mVelocity *= left;
    if (toEnd < seconds) {
      SpringTo(mTarget);
      seconds -= toEnd;
    } else if (std::abs(mOffset) <= RESTING_DISTANCE || !(rate > 0)) {
      JumpTo(mTarget);
    }
  }
  if (mPhase == Phase::SPRINGING) {
    SpringStep(spring, seconds).Advance(mOffset, mVelocity);
    const float position = GetPosition();
    const float allowed = std::clamp(position, mRange.lower - stretchLimit, mRange.upper + stretchLimit);
    if (allowed != position) {
      mOffset = allowed - mTarget;
      mVelocity = 0;
    }
    if (GetAmplitude(spring, mOffset, mVelocity) <= RESTING_DISTANCE) {
      JumpTo(mTarget);
    }
  }
}

void ScrollPhysics::SetRange(const ScrollRange& next) {
  if (std::exchange(mRange, next) == next) {
    return;
  }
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

#include <dali-dynamics/internal/behaviors/channel.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/call.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr double LONGEST_SPRING = 1e9;  // s; a spring without damping never comes to rest

// Returns the time after which the spring stays within `distance` of its target, and within 1% of its first amplitude.
double FindRestingTime(const Spring& spring, const Vector3& offset, const Vector3& velocity, float distance) {
  const float widest = GetAmplitude(spring, offset.Length(), velocity.Length());
  const auto restsAt = [&](double seconds) {
    Vector3 left = offset;
    Vector3 speed = velocity;
    SpringStep(spring, seconds).Advance(left, speed);
    return GetAmplitude(spring, left.Length(), speed.Length()) <= std::min(distance, widest / 100);
  };
  double early = 0;
  double late = widest > 0 ? 1 : 0;
  while (late < LONGEST_SPRING && !restsAt(late)) {
    early = std::exchange(late, 2 * late);
  }
  while (late - early > 1e-3) {
    const double middle = (early + late) / 2;
    (restsAt(middle) ? late : early) = middle;
  }
  return late;
}

// If the easing function throws or returns a bad value, the progress is returned unchanged, as if it were linear.
float Ease(const Easing& easing, float progress, StageContext& stage) {
  stage.Guard([&] {
    progress = Call("Easing").Within("the function's result", easing.function(progress), Limits::COORDINATE);
  });
  return progress;
}

}  // namespace

float GetLeastChange(PropertyGroup group) {
  return group == PropertyGroup::POSITION || group == PropertyGroup::SIZE ? UNSEEN_DISTANCE : RESTING_ANGLE;
}

void Channel::Add(const Track& track, float animationSeconds) {
  const float whole = track.period.duration.value_or(std::max(0.0F, animationSeconds - track.period.delay));
  Span& span = mSpans.emplace_back(Span{track, whole * (1 - double{track.skipped} - track.spared), {}});
  span.length = std::max(span.length, 0.0);
  span.track.period.delay += whole * track.skipped;
  part.axes |= track.part.axes;
}

void Channel::Merge(Channel& other) {
  std::ranges::move(std::exchange(other.mSpans, {}), std::back_inserter(mSpans));
  part.axes |= std::exchange(other.part.axes, 0);
  other.node.reset();
}

void Channel::Plan(const PropertyValue& start, const Vector3& velocity, double now) {
  const double first = GetStart();
  PropertyValue end = mStart = start;
  Vector3 unused = startVelocity = velocity;
  for (auto& [track, length, own] : mSpans) {
    const Vector3 way = Select(track.part.axes, track.target ? end.WayTo(part.group, *track.target) : track.way);
    if (track.easing.spring) {
      own = Select(track.period.delay == first ? track.part.axes : 0, unused);
      unused -= own;
      // A spring that inherits a velocity starts at once. Waiting for part of a tick would make the motion stutter.
      track.period.delay = own != Vector3::ZERO ? static_cast<float>(now) : track.period.delay;
      length = FindRestingTime(*track.easing.spring, -way, own, GetLeastChange(part.group));
    }
    end = end.Plus(part.group, way);
  }
}

double Channel::GetStart() const {
  double start = UNBOUNDED;
  for (const Span& span : mSpans) {
    start = std::min<double>(start, span.track.period.delay);
  }
  return start;
}

double Channel::GetLength(bool cut) const {
  double length = 0;
  for (const Span& span : mSpans) {
    length = std::max(length, span.track.period.delay + (cut ? 0 : span.length));
  }
  return length;
}

Axes Channel::GetMovingAxes() const {
  Axes moving = 0;
  for (const auto& [track, length, velocity] : mSpans) {
    const Vector3 way = track.target ? mStart.WayTo(part.group, *track.target) : track.way;
    moving |= track.part.axes & (GetDifferingAxes(way, {}) | GetDifferingAxes(velocity, {}));
  }
  return moving;
}

bool Channel::IsActiveBetween(double from, double to) const {
  return std::ranges::any_of(mSpans, [=](const Span& span) {
    return span.track.period.delay <= std::max(from, to) + ROUNDING_TIME &&
           span.track.period.delay + span.length >= std::min(from, to) - ROUNDING_TIME;
  });
}

double Channel::GetQuietSeconds(double now, bool backward, bool cut) const {
  double quiet = UNBOUNDED;
  for (const Span& span : mSpans) {
    const double toStart = span.track.period.delay - now;
    const double toEnd = toStart + (cut ? 0 : span.length);
    if (backward ? toStart < 0 : toEnd > 0) {
      quiet = std::min(quiet, std::max(0.0, backward ? -toEnd : toStart));
    }
  }
  return quiet;
}

// Keeps an overshoot from flipping the sign of the scale, which would mirror the actor. An axis may change its sign
// only if one of the targets has the other sign.
Vector3 Channel::KeepSigns(const Vector3& scale) const {
  btVector3 lowest = ToBullet(mStart.vector);
  btVector3 highest = lowest;
  for (const Span& span : mSpans) {
    const btVector3 target =
        ToBullet(Select(span.track.part.axes, span.track.target.value_or(mStart).vector, mStart.vector));
    lowest.setMin(target);
    highest.setMax(target);
  }
  btVector3 kept = ToBullet(scale);
  for (int axis = 0; axis < 3; ++axis) {
    kept[axis] = std::clamp(kept[axis], lowest[axis] < 0 ? -UNBOUNDED : 0,
                            highest[axis] <= 0 && lowest[axis] < 0 ? 0 : UNBOUNDED);
  }
  return FromBullet(kept);
}

PropertyValue Channel::Evaluate(double seconds, Mode mode, StageContext& stage, Vector3* velocity) const {
  constexpr float GLANCE = 1e-3F;  // how far to look to each side, in progress, to estimate an easing's slope
  PropertyValue value = mStart;
  Vector3 rate;
  for (const auto& [track, length, given] : mSpans) {
    const double elapsed = seconds - track.period.delay;
    if (elapsed < -ROUNDING_TIME) {
      continue;
    }
    const bool ended = mode == Mode::CUT || elapsed >= length - ROUNDING_TIME;
    const float progress = ended ? 1 : static_cast<float>(std::max(elapsed, 0.0) / length);
    float share = track.easing.spring ? 1 : Ease(track.easing, progress, stage);
    float slope = 0;
    Vector3 drift;
    Vector3 driftRate;
    if (track.easing.spring && !ended) {
      const SpringStep step(*track.easing.spring, elapsed);
      share = 1 - step.offsetFromOffset;
      slope = -step.velocityFromOffset;
      drift = mode == Mode::FIRST_LOOP ? given * step.offsetFromVelocity : drift;
      driftRate = mode == Mode::FIRST_LOOP ? given * step.velocityFromVelocity : driftRate;
    } else if (velocity != nullptr && !ended) {
      const float from = std::max(progress - GLANCE, 0.0F);
      const float to = std::min(progress + GLANCE, 1.0F);
      slope =
          (Ease(track.easing, to, stage) - Ease(track.easing, from, stage)) / static_cast<float>((to - from) * length);
    }
    const Axes axes = track.part.axes;
    const Vector3 way = Select(axes, track.target ? value.WayTo(part.group, *track.target) : track.way);
    rate = Select(axes, rate * (track.target ? 1 - share : 1) + way * slope + driftRate, rate);
    if (track.target && share == 1 && drift == Vector3::ZERO) {
      value = {Select(axes, track.target->vector, value.vector), track.target->orientation};
    } else {
      value = value.Plus(part.group, way * share + drift);
    }
  }
  if (part.group == PropertyGroup::SCALE) {
    const Vector3 free = std::exchange(value.vector, KeepSigns(value.vector));
    rate = Select(GetDifferingAxes(free, value.vector), {}, rate);
  }
  if (velocity != nullptr) {
    *velocity = rate;
  }
  return value;
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/channel.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/call.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr double LONGEST_SPRING = 1e9;  // s; one without damping never rests

// When it comes to stay within that distance of its target.
double FindRestingTime(const Spring& spring, const Vector3& offset, const Vector3& velocity, float distance) {
  const float widest = GetAmplitude(spring, offset.Length(), velocity.Length());
  const auto restsAt = [&](double seconds) {
    Vector3 left = offset;
    Vector3 speed = velocity;
    SpringStep(spring, seconds).Advance(left, speed);
    return GetAmplitude(spring, left.Length(), speed.Length()) <= std::min(distance, widest / 100);
  };
  double early = 0;
  double late = LONGEST_SPRING;
  while (late - early > 1e-4) {
    const double middle = (early + late) / 2;
    (restsAt(middle) ? late : early) = middle;
  }
  return late;
}

}  // namespace

Channel::Channel(Node& actor, Property animated, const Vector3& velocity)
    : node(Share(actor)),
      property(animated),
      mStart(ReadProperty(actor, animated)),
      mEnd(mStart),
      mUnusedVelocity(velocity) {}

void Channel::Add(const Track& track, float animationSeconds) {
  Span span{track, track.period.duration.value_or(std::max(0.0F, animationSeconds - track.period.delay)), {}};
  if (track.easing.spring) {
    span.velocity = track.period.delay == 0 ? std::exchange(mUnusedVelocity, {}) : Vector3::ZERO;
    const Vector3 way = track.target ? mEnd.WayTo(property, *track.target) : track.way;
    span.length = FindRestingTime(*track.easing.spring, -way, span.velocity, GetLeastChange(property));
  }
  mEnd = track.target.value_or(mEnd.Plus(property, track.way));
  mLength = std::max(mLength, track.period.delay + span.length);
  mSpans.push_back(std::move(span));
}

bool Channel::IsActiveBetween(double from, double to) const {
  return std::ranges::any_of(mSpans, [=](const Span& span) {
    return span.track.period.delay <= std::max(from, to) + ROUNDING_TIME &&
           span.track.period.delay + span.length >= std::min(from, to) - ROUNDING_TIME;
  });
}

PropertyValue Channel::Evaluate(double seconds, bool firstLoop, StageContext& stage) const {
  PropertyValue value = mStart;
  for (const auto& [track, length, velocity] : mSpans) {
    const double elapsed = seconds - track.period.delay;
    if (elapsed < -ROUNDING_TIME) {
      continue;
    }
    const bool ended = elapsed >= length - ROUNDING_TIME;
    float share = ended ? 1 : static_cast<float>(std::max(elapsed, 0.0) / length);
    Vector3 drift;
    if (!track.easing.spring) {
      // One that fails is taken to be linear.
      stage.Guard([&share, &function = track.easing.function] {
        share = Call("Easing").Within("the function's result", function(share), Limits::COORDINATE);
      });
    } else if (!ended) {
      const SpringStep step(*track.easing.spring, elapsed);
      share = 1 - step.offsetFromOffset;
      drift = firstLoop ? velocity * step.offsetFromVelocity : drift;
    }
    if (track.target && share == 1 && drift == Vector3::ZERO) {
      value = *track.target;
    } else {
      value = value.Plus(property, (track.target ? value.WayTo(property, *track.target) : track.way) * share + drift);
    }
  }
  return value;
}

}  // namespace DaliDynamics::Internal

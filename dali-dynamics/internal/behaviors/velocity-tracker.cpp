#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

#include <algorithm>
#include <array>
#include <utility>

namespace DaliDynamics::Internal {

void VelocityTracker::Add(const PointerEvent& event) {
  if (!mSamples.empty()) {
    const Sample last = mSamples.back();
    if (event.position != last.position) {
      mLastStep = {event.position - last.position, event.seconds};
    } else if (event.state == PointerEvent::UP) {
      return;  // most systems repeat the last position on release, which does not mean that the finger braked
    }
    if (event.seconds < last.seconds || event.seconds > last.seconds + FINGER_PAUSE) {
      mSamples.clear();
    } else if (event.seconds - last.seconds < SAME_INSTANT) {
      mSamples.back().position = event.position;
      // In a pinch, both fingers report at one instant. Their moves count as one step, as each may point another way.
      if (mSamples.size() > 1 && event.position != mSamples[mSamples.size() - 2].position) {
        mLastStep.position = event.position - mSamples[mSamples.size() - 2].position;
      }
      return;
    } else if (mSamples.size() == mSamples.capacity()) {
      mSamples.erase(mSamples.begin());
    }
  }
  mSamples.push_back({event.position, event.seconds});
}

std::size_t VelocityTracker::FindStrokeStart(std::size_t oldest) const {
  const auto speedAfter = [this](std::size_t index) {
    const Sample& next = mSamples[index + 1];
    return (next.position - mSamples[index].position).Length() / (next.seconds - mSamples[index].seconds);
  };
  double top = 0;
  for (std::size_t index = oldest; index + 1 < mSamples.size(); ++index) {
    top = std::max(top, speedAfter(index));
  }
  while (speedAfter(oldest) < top * TREMOR_SHARE) {
    ++oldest;
  }
  return oldest;
}

// Returns the slope of the least-squares parabola at the newest sample. With only two samples it uses their line.
Vector2 VelocityTracker::FitFrom(std::size_t first) const {
  const Sample& newest = mSamples.back();
  const double span = newest.seconds - mSamples[first].seconds;
  if (first + 2 == mSamples.size()) {
    return (newest.position - mSamples[first].position) / static_cast<float>(span);
  }
  std::array<double, 5> sum{};  // the sums of time to the powers 0 to 4
  for (std::size_t index = first; index < mSamples.size(); ++index) {
    double power = 1;
    for (double& each : sum) {
      each += std::exchange(power, power * (mSamples[index].seconds - newest.seconds) / span);
    }
  }
  // The middle row of the adjugate of the normal equations' matrix, which gives the parabola's linear coefficient.
  const std::array row{sum[2] * sum[3] - sum[1] * sum[4], sum[0] * sum[4] - sum[2] * sum[2],
                       sum[1] * sum[2] - sum[0] * sum[3]};
  const double determinant = row[0] * sum[1] + row[1] * sum[2] + row[2] * sum[3];
  Vector2 velocity;
  for (std::size_t index = first; index < mSamples.size(); ++index) {
    const double time = (mSamples[index].seconds - newest.seconds) / span;
    const double weight = (row[0] + time * (row[1] + time * row[2])) / (determinant * span);
    velocity += (mSamples[index].position - newest.position) * static_cast<float>(weight);
  }
  return velocity;
}

Vector2 VelocityTracker::GetVelocity(double now) const {
  const auto recent = std::find_if(mSamples.begin(), mSamples.end(), [this](const Sample& sample) {
    return mSamples.back().seconds - sample.seconds <= FIT_HORIZON;
  });
  const auto oldest = static_cast<std::size_t>(recent - mSamples.begin());
  if (mSamples.size() < oldest + FEWEST_SAMPLES || now - mLastStep.seconds > FINGER_PAUSE) {
    return {};
  }
  const Vector2 velocity = FitFrom(FindStrokeStart(oldest));
  const float speed = velocity.Length();
  // A parabola that is fitted through a sudden stop slopes backward, so a velocity against the last step is rejected.
  if (speed < SLOWEST_FLING || !(velocity.Dot(mLastStep.position) > 0)) {
    return {};
  }
  return velocity * std::min(1.0F, FASTEST_FLING / speed);
}

}  // namespace DaliDynamics::Internal

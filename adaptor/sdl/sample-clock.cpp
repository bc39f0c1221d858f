#include "sample-clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace DaliDynamics::Sdl {
namespace {

// All in s.
constexpr double PUMP_TIME = 0.0025;     // by which the stamps of one batch may differ
constexpr double LONGEST_FRAME = 0.25;   // a longer wait was for input, and not for a frame
constexpr double LONGEST_PERIOD = 0.04;  // the longest time between the reports of a moving device
constexpr double USUAL_PERIOD = 0.008;   // of a typical mouse or touch screen; used until this device's is known
constexpr double MEMORY = 0.3;           // over which the rate is averaged

}  // namespace

bool SampleClock::StartsBatch(double stamp, std::uint64_t frame) const {
  return !mBatch || frame != mBatch->frame || (!mBatch->stamped && std::abs(stamp - mBatch->stamp) > PUMP_TIME);
}

void SampleClock::StartBatch(double stamp, std::uint64_t frame, int motions, double lastStamp) {
  Batch next{.stamp = stamp, .frame = frame, .expected = motions, .stamped = lastStamp - stamp > PUMP_TIME};
  const bool wasInStroke = std::exchange(mInStroke, false);
  if (!mBatch) {
    next.window = std::min(motions * USUAL_PERIOD, LONGEST_FRAME);
  } else {
    const std::uint64_t frames = frame - mBatch->frame;
    next.before = mBatch->motions;
    next.gap = std::max(stamp - mBatch->stamp, 0.0);
    // With no frame in between, nothing has delayed the events.
    next.window = frames > 0 ? std::min(next.gap / static_cast<double>(frames), LONGEST_FRAME) : 0;
    mInStroke = mBatch->motions > 0 && motions > 0 && next.gap <= std::max(next.window, LONGEST_PERIOD);
    if (wasInStroke && mInStroke) {
      Learn(*mBatch);
    }
  }
  mLast = std::min(mLast, stamp + LONGEST_PERIOD);
  mBatch = next;
}

void SampleClock::Learn(const Batch& whole) {
  // The count may differ from the expected one by a single motion, which can fall in either of two batches. A larger
  // difference means that the device or its rate has changed, so the average starts again.
  const bool agrees = mMotions > 0 && std::abs(whole.gap / mSeconds * mMotions - whole.motions) < 1.5;
  const double kept = agrees ? std::max(1 - whole.gap / MEMORY, 0.0) : 0;
  if (whole.gap > 0) {
    mSeconds = mSeconds * kept + whole.gap;
    mMotions = mMotions * kept + whole.motions;
  }
}

double SampleClock::GetPeriod() const {
  // A system that keeps only the last motion of each frame has the frame's rate.
  const double guess = mInStroke && mBatch->expected == 1 && mBatch->before == 1 ? mBatch->gap : USUAL_PERIOD;
  const double period = mMotions > 0 ? mSeconds / mMotions : guess;
  const int count = mBatch->expected;
  return period * (count - 1) > mBatch->window + PUMP_TIME ? mBatch->window / count : period;
}

double SampleClock::TimeMotion(double stamp) {
  const int later = std::max(mBatch->expected - ++mBatch->motions, 0);
  if (mBatch->stamped) {
    return mLast = stamp;
  }
  const double period = GetPeriod();
  const double earliest = mBatch->stamp - mBatch->window;
  const double latest = stamp - later * period;
  // A stroke that begins in this batch goes on to its end.
  double time = std::max(latest, earliest);
  if (mInStroke) {
    // Evenly spaced times matter more than exact ones, so the time is corrected only once it is off by more than a
    // period.
    time = std::min(mLast + period, latest + period);
    time = time < earliest - period ? earliest + period / 2 : time;
  }
  return mLast = std::max(time, mLast);
}

double SampleClock::TimeButton(double stamp) {
  if (mBatch->stamped) {
    return mLast = stamp;
  }
  const int later = mBatch->expected - mBatch->motions;
  const double time = later > 0 && !mInStroke ? stamp - later * GetPeriod() : mLast;
  return mLast = std::max({time, mBatch->stamp - mBatch->window, mLast});
}

}  // namespace DaliDynamics::Sdl

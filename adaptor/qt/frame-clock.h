#pragma once

#include <QAbstractAnimation>
#include <QElapsedTimer>
#include <QTimer>
#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace DaliDynamics::Quick {

/// Calls a function for each of Qt's frames. It is a Qt animation, so Qt draws frames only while it runs.
class FrameClock : private QAbstractAnimation {
 public:
  explicit FrameClock(std::function<void(float seconds)> onFrame) : mOnFrame(std::move(onFrame)) {
    mAlarm.setSingleShot(true);
    mAlarm.setTimerType(Qt::PreciseTimer);
    connect(&mAlarm, &QTimer::timeout, this, [this] { RunAfter(0); });
  }

  /// Starts the clock that many seconds after the last frame, or stops it if `seconds` is infinite. The time step of
  /// the first frame after a wait includes the wait.
  void RunAfter(float seconds) {
    mAlarm.stop();
    if (seconds == 0 && state() != Running) {
      mMilliseconds = 0;
      start();
    } else if (std::isinf(seconds)) {
      stop();
      mWaiting.invalidate();
    } else if (seconds > 0) {
      stop();
      if (!mWaiting.isValid()) {
        mWaiting.start();
      }
      mAlarm.start(static_cast<int>(
          std::clamp<double>(std::ceil(seconds * 1000.0) - static_cast<double>(mWaiting.elapsed()), 0, HOUR)));
    }
  }

 private:
  static constexpr int HOUR = 3600 * 1000;

  int duration() const override { return -1; }

  void updateCurrentTime(int milliseconds) override {
    const int elapsed = milliseconds - std::exchange(mMilliseconds, milliseconds);
    if (milliseconds > HOUR) {
      setCurrentTime(0);  // an int of milliseconds would overflow in 25 days
    }
    // start() calls this with no time elapsed, from inside whatever woke the stage.
    if (elapsed > 0) {
      const qint64 passed = mWaiting.isValid() ? mWaiting.elapsed() : elapsed;
      mWaiting.invalidate();
      mOnFrame(static_cast<float>(passed) / 1000);
    }
  }

  std::function<void(float)> mOnFrame;
  QTimer mAlarm;
  QElapsedTimer mWaiting;
  int mMilliseconds = 0;
};

}  // namespace DaliDynamics::Quick

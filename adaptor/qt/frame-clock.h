#pragma once

#include <QAbstractAnimation>
#include <functional>
#include <utility>

namespace DaliDynamics::Quick {

/// Calls a function for each of Qt's frames. As an animation, it has Qt draw frames for only as long as it runs.
class FrameClock : private QAbstractAnimation {
 public:
  explicit FrameClock(std::function<void(float seconds)> onFrame) : mOnFrame(std::move(onFrame)) {}

  void SetRunning(bool running) {
    if (!running) {
      stop();
    } else if (state() != Running) {
      mMilliseconds = 0;
      start();
    }
  }

 private:
  int duration() const override { return -1; }

  void updateCurrentTime(int milliseconds) override {
    constexpr int HOUR = 3600 * 1000;
    const int elapsed = milliseconds - std::exchange(mMilliseconds, milliseconds);
    if (milliseconds > HOUR) {
      setCurrentTime(0);  // an int of milliseconds would overflow in 25 days
    }
    // start() calls this with no time elapsed, from inside whatever woke the stage.
    if (elapsed > 0) {
      mOnFrame(static_cast<float>(elapsed) / 1000);
    }
  }

  std::function<void(float)> mOnFrame;
  int mMilliseconds = 0;
};

}  // namespace DaliDynamics::Quick

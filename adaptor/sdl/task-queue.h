#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>

namespace DaliDynamics::Sdl {

using Clock = std::chrono::steady_clock;

inline Clock::duration ToDuration(float seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(seconds));
}

/// Functions to call later, in the order in which they fall due. Any thread may add one.
class TaskQueue {
 public:
  void Add(std::function<void()> task, float delaySeconds) {
    const std::scoped_lock lock(mMutex);
    mTasks.emplace(Clock::now() + ToDuration(delaySeconds), std::move(task));
  }

  /// Clock::time_point::max() if there is no task.
  Clock::time_point GetNextTime() const {
    const std::scoped_lock lock(mMutex);
    return mTasks.empty() ? Clock::time_point::max() : mTasks.begin()->first;
  }

  /// Runs the tasks that are due. Any tasks that they add wait for the next call, so that they cannot starve the
  /// window.
  void RunDue() {
    for (const Clock::time_point now = Clock::now(); GetNextTime() < now;) {
      std::unique_lock lock(mMutex);
      const auto task = mTasks.extract(mTasks.begin());
      lock.unlock();
      task.mapped()();
    }
  }

 private:
  mutable std::mutex mMutex;
  std::multimap<Clock::time_point, std::function<void()>> mTasks;
};

}  // namespace DaliDynamics::Sdl

#pragma once

#include <SDL.h>

#include <condition_variable>

#include "task-queue.h"

namespace DaliDynamics::Sdl {

/// Waits for SDL's next event. With most drivers other than the desktops', such as KMSDRM, SDL cannot sleep until one
/// comes, and would poll every millisecond. With those drivers, this class polls less often itself.
class EventWaiter {
 public:
  /// False if the deadline came first.
  bool Wait(SDL_Event& event, Clock::time_point deadline);
  /// Ends a wait, from any thread.
  void Unblock();

 private:
  bool Poll(SDL_Event& event, Clock::time_point deadline);

  std::mutex mMutex;
  std::condition_variable mCondition;
  bool mUnblocked = false;
};

}  // namespace DaliDynamics::Sdl

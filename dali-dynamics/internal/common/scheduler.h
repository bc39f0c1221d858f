#pragma once

#include <cstddef>
#include <memory>

namespace DaliDynamics::Internal {

/// Threads to run tasks on. The build gives it oneTBB's, or none.
class Scheduler {
 public:
  class Task {
   public:
    virtual void Run(std::size_t number) const = 0;

   protected:
    ~Task() = default;
  };

  /// Null without oneTBB. `threads` includes the caller's. None is started before the first Run().
  static std::unique_ptr<Scheduler> New(std::size_t threads);
  /// Those that the process may use.
  static std::size_t CountCores();

  virtual ~Scheduler() = default;
  /// Calls the task with each number below `count`, and returns when all calls have.
  virtual void Run(std::size_t count, const Task& task) = 0;
};

}  // namespace DaliDynamics::Internal

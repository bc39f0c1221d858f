#pragma once

#include <cstddef>
#include <memory>

namespace DaliDynamics::Internal {

/// A thread pool. It is oneTBB's, and a build without oneTBB has none.
class Scheduler {
 public:
  class Task {
   public:
    virtual void Run(std::size_t number) const = 0;

   protected:
    ~Task() = default;
  };

  /// Null without oneTBB. `threads` includes the calling thread. No thread is started before the first Run().
  static std::unique_ptr<Scheduler> New(std::size_t threads);
  /// The number of cores that the process may use.
  static std::size_t CountCores();

  virtual ~Scheduler() = default;
  /// Calls the task with each number below `count`, and waits for all the calls to return.
  virtual void Run(std::size_t count, const Task& task) = 0;
};

}  // namespace DaliDynamics::Internal

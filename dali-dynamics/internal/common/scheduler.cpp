#include <dali-dynamics/internal/common/scheduler.h>

#ifdef DALI_DYNAMICS_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#endif

namespace DaliDynamics::Internal {

#ifdef DALI_DYNAMICS_TBB
namespace {

class TbbScheduler final : public Scheduler {
 public:
  explicit TbbScheduler(std::size_t threads) : mArena(static_cast<int>(threads)) {}

  void Run(std::size_t count, const Task& task) override {
    // The context is isolated, so that cancelling one of the application's tasks cannot cut a step short. It also gives
    // every thread the caller's floating-point settings.
    tbb::task_group_context context(tbb::task_group_context::isolated, tbb::task_group_context::fp_settings);
    const auto run = [&](std::size_t number) { task.Run(number); };
    mArena.execute([&] {
      if (count > static_cast<std::size_t>(mArena.max_concurrency())) {
        tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner(), context);
      } else {
        // Each task number goes to the same thread every time, whose cache may still hold its data.
        tbb::parallel_for(std::size_t{0}, count, run, tbb::static_partitioner(), context);
      }
    });
  }

 private:
  tbb::task_arena mArena;
};

}  // namespace

// The count is capped, because oneTBB prints a warning if it is asked for more threads than it allows.
std::unique_ptr<Scheduler> Scheduler::New(std::size_t threads) {
  return std::make_unique<TbbScheduler>(
      std::min(threads, tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)));
}

std::size_t Scheduler::CountCores() { return static_cast<std::size_t>(tbb::info::default_concurrency()); }
#else
std::unique_ptr<Scheduler> Scheduler::New(std::size_t /*threads*/) { return nullptr; }

std::size_t Scheduler::CountCores() { return 1; }
#endif

}  // namespace DaliDynamics::Internal

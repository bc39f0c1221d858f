#include <dali-dynamics/internal/common/workers.h>

#if defined(__SANITIZE_THREAD__)
#define DALI_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define DALI_THREAD_SANITIZER
#endif
#endif

#ifdef DALI_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace DaliDynamics::Internal {

Workers::Workers(int count) {
  const std::size_t threads = count == 0 ? Scheduler::CountCores() : static_cast<std::size_t>(count);
  if (threads > 1) {
    mScheduler = Scheduler::New(threads);
    mMostChunks = mScheduler ? threads : 1;
  }
}

#ifdef DALI_THREAD_SANITIZER
// ThreadSanitizer cannot see oneTBB's synchronisation, so it is told that the tasks run after this call starts and
// before it ends.
void Workers::Schedule(std::size_t chunks, const Scheduler::Task& task) const {
  struct AnnotatedTask final : Scheduler::Task {
    explicit AnnotatedTask(const Task& source) : inner(source) {}
    __attribute__((no_sanitize("thread"))) void Run(std::size_t number) const override {
      __tsan_acquire(&start);
      inner.Run(number);
      __tsan_release(&end);
    }
    const Task& inner;
    mutable char start = 0;
    mutable char end = 0;
  };
  const AnnotatedTask annotated(task);
  __tsan_release(&annotated.start);
  mScheduler->Run(chunks, annotated);
  __tsan_acquire(&annotated.end);
}
#else
void Workers::Schedule(std::size_t chunks, const Scheduler::Task& task) const { mScheduler->Run(chunks, task); }
#endif

}  // namespace DaliDynamics::Internal

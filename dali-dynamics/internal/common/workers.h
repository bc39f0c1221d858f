#pragma once

#include <dali-dynamics/internal/common/scheduler.h>

#include <algorithm>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// Bytes. Processors fetch cache lines in pairs, so what two threads write must lie this far apart.
inline constexpr std::size_t SHARING_DISTANCE = 128;

/// One thread's part of a loop.
struct Chunk {
  /// Part `number` of a loop over `items` items that is cut into `count` even parts.
  static Chunk Of(std::size_t items, std::size_t number, std::size_t count) {
    return {items * number / count, items * (number + 1) / count, number};
  }
  template <typename T>
  std::span<T> From(std::span<T> all) const {
    return all.subspan(begin, end - begin);
  }

  std::size_t begin;
  std::size_t end;
  std::size_t number;
};

/// Shares the long loops of a tick among threads. Only this library's own loops are shared, since Debian's Bullet is
/// not built thread-safe. The work on one item must not write anything that the work on another reads or writes, and
/// must not call user code. Then the result is the same however the loop is cut.
class Workers {
 public:
  /// `count` includes the caller's thread; 0 is one for each core.
  explicit Workers(int count = 1);

  /// How many chunks to cut a loop into. Each gets at least `least` items, which must be enough work to pay for waking
  /// a thread.
  std::size_t CountChunks(std::size_t items, std::size_t least) const {
    return items < 2 * least ? 1 : std::min(items / least, mMostChunks);
  }
  /// CountChunks() for items whose costs vary widely. Each thread gets several chunks, and a thread that finishes early
  /// takes over another's.
  std::size_t CountUnevenChunks(std::size_t items, std::size_t least) const {
    constexpr std::size_t FOR_EACH_THREAD = 8;
    const std::size_t even = CountChunks(items, least);
    return even > 1 ? even * FOR_EACH_THREAD : 1;
  }
  /// Cuts the items into `chunks` chunks, and calls `visit` for each, possibly in parallel.
  template <typename Visitor>
  void Run(std::size_t items, std::size_t chunks, const Visitor& visit) const {
    if (chunks == 1) {
      visit(Chunk{0, items, 0});
      return;
    }
    Schedule(chunks, Loop<Visitor>(items, chunks, visit));
  }
  template <typename Visitor>
  void ForEachChunk(std::size_t items, std::size_t least, const Visitor& visit) const {
    Run(items, CountChunks(items, least), visit);
  }

 private:
  template <typename Visitor>
  class Loop final : public Scheduler::Task {
   public:
    Loop(std::size_t items, std::size_t chunks, const Visitor& visit) : mItems(items), mChunks(chunks), mVisit(visit) {}
    void Run(std::size_t number) const override { mVisit(Chunk::Of(mItems, number, mChunks)); }

   private:
    std::size_t mItems;
    std::size_t mChunks;
    const Visitor& mVisit;
  };

  void Schedule(std::size_t chunks, const Scheduler::Task& task) const;

  std::unique_ptr<Scheduler> mScheduler;
  std::size_t mMostChunks = 1;
};

/// Moves a list's items to the end of another.
template <typename T>
void MoveToEnd(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

/// Runs a parallel loop that appends to lists. Each chunk fills its own lists, and these are joined in the loop's
/// order, so the result is the same as on one thread. `Lists` needs an overload of MoveToEnd().
template <typename Lists>
class Gatherer {
 public:
  /// Visits each chunk with the lists that it is to add to.
  template <typename Visitor>
  void Run(const Workers& workers, std::size_t items, std::size_t least, Lists& all, const Visitor& visit) {
    const std::size_t chunks = workers.CountChunks(items, least);
    if (mLater.size() + 1 < chunks) {
      mLater.resize(chunks - 1);
    }
    workers.Run(items, chunks,
                [&](const Chunk& chunk) { visit(chunk, chunk.number == 0 ? all : mLater[chunk.number - 1].lists); });
    for (Apart& later : std::span(mLater).first(chunks - 1)) {
      MoveToEnd(later.lists, all);
    }
  }

 private:
  struct alignas(SHARING_DISTANCE) Apart {
    Lists lists;
  };

  std::vector<Apart> mLater;
};

}  // namespace DaliDynamics::Internal

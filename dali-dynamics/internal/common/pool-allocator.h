#pragma once

#include <boost/pool/pool.hpp>
#include <memory>
#include <mutex>
#include <optional>

namespace DaliDynamics::Internal {

/// Memory for many objects of one size, side by side. They are quicker to traverse, allocate and free than on the heap.
struct Pool {
  std::mutex mutex;  // an object may outlive its owner, and be freed on another thread
  std::optional<boost::pool<>> blocks;
};

/// An allocator for std::allocate_shared. A pool serves one type, and lives as long as its last object.
template <typename T>
struct PoolAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  explicit PoolAllocator(std::shared_ptr<Pool> shared) : pool(std::move(shared)) {}
  template <typename Other>
  explicit(false) PoolAllocator(const PoolAllocator<Other>& other) : pool(other.pool) {}
  bool operator==(const PoolAllocator&) const = default;

  T* allocate(std::size_t /*one*/) const {  // NOLINT(readability-identifier-naming)
    static_assert(alignof(T) <= alignof(std::max_align_t));
    constexpr std::size_t FIRST_BLOCK = 4;
    constexpr std::size_t LARGEST_BLOCK = 64;
    const std::scoped_lock lock(pool->mutex);
    if (!pool->blocks) {
      pool->blocks.emplace(sizeof(T), FIRST_BLOCK, LARGEST_BLOCK);
    }
    auto* room = static_cast<T*>((pool->blocks->malloc)());
    return room != nullptr ? room : throw std::bad_alloc();
  }

  void deallocate(T* object, std::size_t /*one*/) const {  // NOLINT(readability-identifier-naming)
    const std::scoped_lock lock(pool->mutex);
    (pool->blocks->free)(object);
  }

  std::shared_ptr<Pool> pool;
};

}  // namespace DaliDynamics::Internal

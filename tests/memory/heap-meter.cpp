#include "heap-meter.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>

namespace {
std::atomic<std::size_t> gAllocations;
}

// A program's own malloc takes the place of glibc's in every library that it loads. These count and pass the call on.
// NOLINTBEGIN: the names and signatures are glibc's.
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++gAllocations;
  return __libc_malloc(size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
  ++gAllocations;
  return __libc_calloc(count, size);
}
void* realloc(void* block, std::size_t size) noexcept {
  ++gAllocations;
  return __libc_realloc(block, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++gAllocations;
  return __libc_memalign(alignment, size);
}
}
// NOLINTEND

namespace DaliDynamics::Testing {

std::size_t CountAllocations() { return gAllocations; }

std::size_t CountBytesInUse() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace DaliDynamics::Testing

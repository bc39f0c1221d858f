#pragma once

#include <cstddef>

namespace DaliDynamics::Testing {

/// How often this process has asked for memory: by operator new, from within Bullet, or by malloc itself.
std::size_t CountAllocations();
/// The bytes that it holds now, the allocator's own overhead included.
std::size_t CountBytesInUse();

}  // namespace DaliDynamics::Testing

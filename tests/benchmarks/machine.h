#pragma once

#include <cstddef>
#include <string>

namespace Benchmarks {

/// The processor time that this thread has used. Time given to other programs does not count.
double ThreadSeconds();
/// For work that several threads share. It needs a machine that is otherwise idle.
double WallSeconds();
/// The least time between two readings of a clock.
double ReadingSeconds(double (&now)());
/// What is allocated now, with the allocator's own overhead; 0 where the allocator does not say.
std::size_t HeapBytes();
std::string ProcessorName();

}  // namespace Benchmarks

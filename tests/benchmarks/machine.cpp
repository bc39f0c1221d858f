#include "machine.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace Benchmarks {

double ThreadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double WallSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double ReadingSeconds(double (&now)()) {
  constexpr int TRIES = 1000;
  double least = 1;
  for (int tried = 0; tried < TRIES; ++tried) {
    const double before = now();
    least = std::min(least, now() - before);
  }
  return least;
}

std::size_t HeapBytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

std::string ProcessorName() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) {
      return line.substr(colon + 2);
    }
  }
  return "an unknown processor";
}

}  // namespace Benchmarks

#pragma once

#include "benchmark.h"

namespace Benchmarks {

/// Runs it on those of the engines that can do it. They take turns, so that all meet the same noise.
/// Throws if an engine fails.
BenchmarkResult Run(const Benchmark& benchmark, const std::vector<EngineKind>& engines, const Setup& setup);

}  // namespace Benchmarks

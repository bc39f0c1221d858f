#pragma once

#include <ostream>

#include "../results.h"

namespace Benchmarks {

/// To three significant digits, or more where the whole part has more; never with an exponent.
std::string Rounded(double value);

void PrintPreface(std::ostream& out, const Results& results);
/// A row for each engine.
void PrintBenchmark(std::ostream& out, const BenchmarkResult& result);
/// A row for each benchmark: ours against its target.
void PrintSummary(std::ostream& out, const Results& results);
/// A row for each benchmark: our phases, as shares of the peer's frame.
void PrintProfile(std::ostream& out, const Results& results);

void WriteJson(std::ostream& out, const Results& results);
/// An SVG bar chart of our speed as a multiple of each benchmark's peer's.
void WriteChart(std::ostream& out, const Results& results);

}  // namespace Benchmarks

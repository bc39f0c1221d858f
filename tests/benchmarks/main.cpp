#include <fstream>
#include <iostream>
#include <stdexcept>

#include "machine.h"
#include "report/options.h"
#include "report/report.h"
#include "runner.h"

namespace Benchmarks {
namespace {

// Tried before the run, so that a bad path does not waste it. What the file holds stays until there are results.
void RequireWritable(const std::string& path) {
  if (!path.empty() && !std::ofstream(path, std::ios::app)) {
    throw std::runtime_error("cannot write " + path);
  }
}

void Save(const std::string& path, void (&write)(std::ostream&, const Results&), const Results& results) {
  if (path.empty()) {
    return;
  }
  std::ofstream file(path);
  write(file, results);
  if (!file.flush()) {
    throw std::runtime_error("cannot write " + path);
  }
  std::cout << "Wrote " << path << '\n';
}

void RunChosen(const std::vector<Benchmark>& catalogue, const Options& options) {
  RequireWritable(options.jsonPath);
  RequireWritable(options.svgPath);
  Results results{ProcessorName(), options.setup};
  PrintPreface(std::cout, results);
#ifndef NDEBUG
  std::cout << "This is not a release build, so its times say little.\n\n";
#endif
  for (const std::size_t index : options.benchmarks) {
    const Benchmark& benchmark = catalogue[index];
    if (options.setup.scale > benchmark.largestScale) {
      std::cout << benchmark.heading.name << ": left out above scale " << benchmark.largestScale << "\n\n";
      continue;
    }
    results.benchmarks.push_back(Run(benchmark, options.engines, options.setup));
    PrintBenchmark(std::cout, results.benchmarks.back());
  }
  if (options.smoke) {
    std::cout << "Every scene ran. A smoke run is too small for its figures to count.\n";
  } else {
    if (options.setup.profile) {
      PrintProfile(std::cout, results);
    }
    PrintSummary(std::cout, results);
  }
  Save(options.jsonPath, WriteJson, results);
  Save(options.svgPath, WriteChart, results);
}

}  // namespace
}  // namespace Benchmarks

int main(int argc, char** argv) {
  using namespace Benchmarks;
  try {
    const std::vector<Benchmark> catalogue = Catalogue();
    const Options options = ParseOptions(argc, argv, catalogue);
    if (options.exitCode) {
      return *options.exitCode;
    }
    RunChosen(catalogue, options);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "benchmarks: " << error.what() << '\n';
    return 1;
  }
}

#pragma once

#include "../benchmark.h"

namespace Benchmarks {

struct Options {
  std::vector<std::size_t> benchmarks;  ///< places in the catalogue
  std::vector<EngineKind> engines;
  Setup setup;
  bool smoke = false;
  std::string jsonPath;
  std::string svgPath;
  std::optional<int> exitCode;  ///< set once help or an error has been printed, and nothing is to run
};

Options ParseOptions(int argc, const char* const* argv, const std::vector<Benchmark>& catalogue);

}  // namespace Benchmarks

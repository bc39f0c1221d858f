#include "options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "report.h"

namespace Benchmarks {
namespace {

constexpr double SMOKE_SCALE = 0.02;
constexpr double LEAST_SCALE = 0.01;
constexpr int MOST_THREADS = 64;
constexpr int MOST_RUNS = 1000;

/// To choose nothing is to choose everything.
bool IsChosen(const std::vector<std::string>& chosen, const std::string& name) {
  return chosen.empty() || std::find(chosen.begin(), chosen.end(), name) != chosen.end();
}

}  // namespace

Options ParseOptions(int argc, const char* const* argv, const std::vector<Benchmark>& catalogue) {
  std::vector<std::string> sceneNames;
  std::ostringstream footer;
  footer << "Scenes:";
  for (const Benchmark& benchmark : catalogue) {
    sceneNames.push_back(benchmark.heading.name);
    footer << "\n  " << std::left << std::setw(20) << benchmark.heading.name << benchmark.heading.description;
  }
  std::vector<std::string> engineNames(ENGINES.size());
  std::transform(ENGINES.begin(), ENGINES.end(), engineNames.begin(), [](auto& engine) { return engine.key; });

  Options options;
  std::vector<std::string> scenes;
  std::vector<std::string> engines;
  CLI::App app("Times DaliDynamics beside stock Bullet and, where they are installed, Box2D, Box3D and Jolt.",
               "tests/benchmarks/run");
  app.footer(footer.str());
  app.add_option("scenes,--scenes", scenes, "The scenes to run (default: all)")
      ->delimiter(',')
      ->check(CLI::IsMember(sceneNames).description(""));
  app.add_option("--engines", engines, "The engines to run, with commas (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(engineNames));
  CLI::Option* scale =
      app.add_option("--scale", options.setup.scale, "Multiplies the number of bodies, for example by 10");
  app.add_option("--threads", options.setup.threads,
                 "The threads for the engines that can use several; times are then by the wall clock")
      ->check(CLI::Range(1, MOST_THREADS));
  app.add_option("--seed", options.setup.seed, "Varies the random sizes and places (default: 0)");
  app.add_option("--runs", options.setup.runs, "Runs each scene this often, and takes each frame's least time")
      ->check(CLI::Range(1, MOST_RUNS));
  app.add_flag("--profile", options.setup.profile,
               "Prints our phases as shares of the peer's frame; times are then by the wall clock");
  app.add_flag("--smoke", options.smoke, "Only checks, in a few seconds, that everything runs")->excludes(scale);
  app.add_option("--json", options.jsonPath, "Writes every figure to this file");
  app.add_option("--svg", options.svgPath, "Draws a bar chart of the ratio to each scene's peer in this file");
  try {
    app.parse(argc, argv);
    // CLI::Range would let NaN through.
    if (std::isnan(options.setup.scale) || options.setup.scale < LEAST_SCALE || options.setup.scale > LARGEST_SCALE) {
      throw CLI::ValidationError("--scale", "must be from " + Rounded(LEAST_SCALE) + " to " + Rounded(LARGEST_SCALE));
    }
  } catch (const CLI::ParseError& error) {
    options.exitCode = app.exit(error);
  }

  if (options.smoke) {
    options.setup.scale = SMOKE_SCALE;
  }
  for (std::size_t index = 0; index < catalogue.size(); ++index) {
    if (IsChosen(scenes, sceneNames[index])) {
      options.benchmarks.push_back(index);
    }
  }
  for (const EngineName& engine : ENGINES) {
    if (IsChosen(engines, engine.key)) {
      options.engines.push_back(engine.kind);
    }
  }
  return options;
}

}  // namespace Benchmarks

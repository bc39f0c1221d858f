#include <nlohmann/json.hpp>

#include "report.h"

namespace Benchmarks {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json OrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Null without a profile.
Json PhasesToJson(const BenchmarkResult& result, const EngineResult& engine) {
  Json phases;
  if (engine.phaseSeconds != Phases{}) {
    for (std::size_t phase = 0; phase < PHASE_NAMES.size(); ++phase) {
      phases[PHASE_NAMES[phase]] = engine.phaseSeconds[phase] * 1000 / result.frames;
    }
    phases["rest"] = engine.RestSeconds() * 1000 / result.frames;
  }
  return phases;
}

Json ToJson(const BenchmarkResult& result, const EngineResult& engine) {
  Json figures = Json::object();
  for (const Figure& figure : engine.figures) {
    figures[figure.name] = {{"value", figure.value}, {"unit", figure.unit}, {"limit", OrNull(figure.limit)}};
  }
  return {{"totalMs", engine.totalSeconds * 1000},
          {"meanFrameMs", engine.totalSeconds * 1000 / result.frames},
          {"worstFrameMs", engine.worstFrameSeconds * 1000},
          {"ratioToBullet", OrNull(result.Speedup(engine.engine, EngineKind::BULLET))},
          {"ratioToReference", OrNull(result.Speedup(engine.engine, result.heading.reference))},
          {"meanPhaseMs", PhasesToJson(result, engine)},
          {"figures", figures}};
}

}  // namespace

void WriteJson(std::ostream& out, const Results& results) {
  Json scenes = Json::object();
  for (const BenchmarkResult& result : results.benchmarks) {
    Json engines = Json::object();
    for (const EngineResult& engine : result.engines) {
      engines[NameOf(engine.engine).key] = ToJson(result, engine);
    }
    scenes[result.heading.name] = {
        {"description", result.heading.description},         {"frames", result.frames},
        {"reference", NameOf(result.heading.reference).key}, {"target", OrNull(result.target)},
        {"targetMet", OrNull(result.IsTargetMet())},         {"engines", engines}};
  }
  out << Json{{"processor", results.processor}, {"scale", results.setup.scale}, {"threads", results.setup.threads},
              {"seed", results.setup.seed},     {"runs", results.setup.runs},   {"scenes", scenes}}
             .dump(2)
      << '\n';
}

}  // namespace Benchmarks

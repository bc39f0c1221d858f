#include <nlohmann/json.hpp>

#include "report.h"

namespace Benchmarks {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json OrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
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
        {"reference", NameOf(result.heading.reference).key}, {"target", OrNull(result.heading.target)},
        {"targetMet", OrNull(result.IsTargetMet())},         {"engines", engines}};
  }
  out << Json{{"processor", results.processor},
              {"scale", results.setup.scale},
              {"threads", results.setup.threads},
              {"seed", results.setup.seed},
              {"scenes", scenes}}
             .dump(2)
      << '\n';
}

}  // namespace Benchmarks

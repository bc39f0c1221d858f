#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace Benchmarks {

enum class EngineKind { DALI, BULLET, BOX2D, BOX3D, JOLT };

struct EngineName {
  EngineKind kind;
  const char* key;  ///< on the command line and in JSON
  const char* title;
};

/// In the order of EngineKind.
inline constexpr std::array<EngineName, 5> ENGINES{{{EngineKind::DALI, "dali", "DaliDynamics"},
                                                    {EngineKind::BULLET, "bullet", "Stock Bullet"},
                                                    {EngineKind::BOX2D, "box2d", "Box2D 3.2"},
                                                    {EngineKind::BOX3D, "box3d", "Box3D"},
                                                    {EngineKind::JOLT, "jolt", "Jolt 5"}}};

inline const EngineName& NameOf(EngineKind kind) { return ENGINES.at(static_cast<std::size_t>(kind)); }

/// What a scene is made for.
struct Setup {
  double scale = 1;        ///< multiplies the number of bodies
  int threads = 1;         ///< an engine that can use several may use that many
  std::uint32_t seed = 0;  ///< of the random sizes and places
};

/// A measure of quality, or a count that shows what work was done.
struct Figure {
  std::string name;
  double value = 0;
  std::string unit{};
  std::optional<double> limit{};  ///< the most that DaliDynamics allows itself

  bool IsOverLimit() const { return limit && value > *limit; }
};

/// What a report says of a benchmark before any engine has run.
struct Heading {
  std::string name;
  std::string description;                    ///< at scale 1
  std::optional<double> target{};             ///< our speed, as a multiple of the reference's
  EngineKind reference = EngineKind::BULLET;  ///< the engine to beat
  bool timedAsWhole = false;                  ///< the total matters, not the time for a frame
};

struct EngineResult {
  EngineKind engine = EngineKind::DALI;
  double totalSeconds = 0;
  double worstFrameSeconds = 0;
  std::vector<Figure> figures{};
};

struct BenchmarkResult {
  Heading heading;
  int frames = 0;
  std::vector<EngineResult> engines{};

  /// Null if that engine did not run.
  const EngineResult* Find(EngineKind kind) const {
    const auto found = std::find_if(engines.begin(), engines.end(), [&](auto& each) { return each.engine == kind; });
    return found == engines.end() ? nullptr : &*found;
  }
  /// How many times as fast one engine was as another, if both ran.
  std::optional<double> Speedup(EngineKind engine, EngineKind over) const {
    const EngineResult* first = Find(engine);
    const EngineResult* second = Find(over);
    if (first == nullptr || second == nullptr || first->totalSeconds <= 0) {
      return std::nullopt;
    }
    return second->totalSeconds / first->totalSeconds;
  }
  /// Whether ours was within every limit. Speed counts only then.
  bool IsQualityMet() const {
    const EngineResult* ours = Find(EngineKind::DALI);
    return ours != nullptr &&
           std::none_of(ours->figures.begin(), ours->figures.end(), [](auto& each) { return each.IsOverLimit(); });
  }
  /// Nothing without a target, or unless both ours and the reference ran.
  std::optional<bool> IsTargetMet() const {
    const std::optional<double> speedup = Speedup(EngineKind::DALI, heading.reference);
    if (!heading.target || !speedup) {
      return std::nullopt;
    }
    return *speedup >= *heading.target && IsQualityMet();
  }
};

struct Results {
  std::string processor;
  Setup setup;
  std::vector<BenchmarkResult> benchmarks{};
};

}  // namespace Benchmarks

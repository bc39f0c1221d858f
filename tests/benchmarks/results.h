#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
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

/// What the command line asks of every benchmark.
struct Setup {
  double scale = 1;        ///< multiplies the number of bodies
  int threads = 1;         ///< an engine that can use several may use that many
  std::uint32_t seed = 0;  ///< of the random sizes and places
  int runs = 1;            ///< how often the same frames are timed
  bool profile = false;    ///< whether our phases are timed too

  /// Work that threads share, and the phases that the library times, need the wall clock.
  bool UsesWallClock() const { return threads > 1 || profile; }
};

/// A measure of quality, or a count that shows what work was done.
struct Figure {
  std::string name;
  double value = 0;
  std::string unit{};
  std::optional<double> limit{};  ///< the most that DaliDynamics allows itself
  /// For a result that does not depend on the engine: the share by which ours may differ from the peer's.
  std::optional<double> tolerance{};

  bool IsOverLimit() const { return limit && value > *limit; }
  bool DisagreesWith(const Figure& peers) const {
    return tolerance && std::abs(value - peers.value) > *tolerance * std::abs(peers.value);
  }
};

/// What a report says of a benchmark before any engine has run.
struct Heading {
  std::string name;
  std::string description;                    ///< at scale 1
  std::optional<double> target{};             ///< our speed, as a multiple of the reference's, on one thread
  EngineKind reference = EngineKind::BULLET;  ///< the engine to beat
  std::optional<double> twoThreadTarget{};    ///< takes the target's place when each engine has two threads
  bool timedAsWhole = false;                  ///< the total matters, not the time for a frame
};

inline constexpr std::array<const char*, 5> PHASE_NAMES{"broadphase", "narrowphase", "solver", "scene", "signals"};
/// The seconds in each of those, as DynamicsStatistics gives them.
using Phases = std::array<double, PHASE_NAMES.size()>;

struct EngineResult {
  EngineKind engine = EngineKind::DALI;
  double totalSeconds = 0;
  double worstFrameSeconds = 0;
  Phases phaseSeconds{};  ///< only ours, and only in a profile
  std::vector<Figure> figures{};

  /// What no phase accounts for, such as the read-back.
  double RestSeconds() const { return totalSeconds - std::accumulate(phaseSeconds.begin(), phaseSeconds.end(), 0.0); }
};

struct BenchmarkResult {
  Heading heading;
  std::optional<double> target{};  ///< the heading's for the number of threads that was used
  int frames = 0;                  ///< that count
  std::vector<EngineResult> engines{};

  /// Null if that engine did not run.
  const EngineResult* Find(EngineKind kind) const {
    const auto found = std::find_if(engines.begin(), engines.end(), [&](auto& each) { return each.engine == kind; });
    return found == engines.end() ? nullptr : &*found;
  }
  /// The engine that ours is compared with: the reference, or in its absence the first other. Null if ours ran alone.
  const EngineResult* FindPeer() const {
    if (const EngineResult* reference = Find(heading.reference)) {
      return reference;
    }
    const auto other = std::ranges::find_if(engines, [](auto& each) { return each.engine != EngineKind::DALI; });
    return other == engines.end() ? nullptr : &*other;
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
  /// The first of our figures that is over its limit or disagrees with the peer's. Speed counts only if this is null.
  const Figure* FindBadFigure() const {
    const EngineResult* ours = Find(EngineKind::DALI);
    const EngineResult* peer = FindPeer();
    for (std::size_t index = 0; ours != nullptr && index < ours->figures.size(); ++index) {
      const Figure& figure = ours->figures[index];
      if (figure.IsOverLimit() || (peer != nullptr && figure.DisagreesWith(peer->figures.at(index)))) {
        return &figure;
      }
    }
    return nullptr;
  }
  /// Nothing without a target, or unless both ours and the reference ran.
  std::optional<bool> IsTargetMet() const {
    const std::optional<double> speedup = Speedup(EngineKind::DALI, heading.reference);
    if (!target || !speedup) {
      return std::nullopt;
    }
    return *speedup >= *target && FindBadFigure() == nullptr;
  }
};

struct Results {
  std::string processor;
  Setup setup;
  std::vector<BenchmarkResult> benchmarks{};
};

}  // namespace Benchmarks

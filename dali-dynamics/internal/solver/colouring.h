#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Sorts contacts into batches by graph colouring (Catto, SIMD Matters, 2024). No two of a colour share a body that can
/// move, so they may be solved in any order, side by side or on several threads.
class Colouring {
 public:
  /// Batches that are run before the next are begun.
  struct Stage {
    std::size_t first;
    std::size_t count;
    std::size_t chunks;  // more than one only within a colour
  };

  Colouring();
  Colouring(const Colouring&) = delete;
  Colouring& operator=(const Colouring&) = delete;

  /// It adds a ground to the bodies for each further chunk.
  void Build(std::span<const Contact> contacts, SolverBodies& bodies, const Workers& workers);

  std::vector<BatchPlan> plans;
  std::vector<Stage> stages;
  std::vector<std::uint32_t> places;  // of each contact: its batch times the width, plus its lane

 private:
  static constexpr std::uint32_t COLOURS = 64;  // the bits of a mask
  static constexpr std::uint32_t KINDS = 4;     // by the number of points
  static constexpr std::uint32_t NO_COLOUR = COLOURS * KINDS;
  using Counts = std::array<std::uint32_t, NO_COLOUR + 1>;

  /// Leaves each one's colour and kind in `places`, and gives the colours that were used.
  std::uint64_t Choose(std::span<const Contact> contacts, const SolverBodies& bodies, Counts& counts);
  void AddStage(std::size_t end, std::size_t chunks);
  void GiveGrounds(SolverBodies& bodies);

  std::vector<std::uint64_t> mColoursInUse;  // by slot
  std::vector<std::uint32_t> mGrounds;       // by chunk
  Manifold mNoManifold;
  Contact mSpare{mNoManifold};
};

}  // namespace DaliDynamics::Internal

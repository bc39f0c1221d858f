#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/space-motions.h>

#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// Works out, from the contacts that have just been solved, how stiff each body's contacts must be in the next step.
/// That stiffness decides how many sub-steps the island gets.
///
/// A soft contact sags under its load, which must not be visible in a small island. It also lets a body rock on the one
/// below, so a tall enough column buckles under its own weight, in an island of any size. A pyramid has no columns, and
/// keeps the fewest sub-steps. A stacked body that a loose one presses on counts as braced, and needs nothing. In a
/// heap, which is an island where over a third of the bodies are loose, columns keep the stiffness that they had but
/// gain none.
template <typename Space>
class StiffnessGauge {
 public:
  StiffnessGauge(SpaceMotions<Space>& motions, const Islands& islands) : mMotions(motions), mIslands(islands) {}

  void Measure(std::span<const PlannedBatch<Space>> plan, const ContactRows<Space>* rows, std::vector<Slot>& buckling);

 private:
  /// One level of a column: a body that rests on the middle of another's face.
  struct Storey {
    Slot upper;
    Slot lower;
    std::uint32_t batch;
    std::uint32_t lane;
  };

  /// The sums over a column's storeys. A double holds sums of floats exactly, so their order makes no difference.
  struct Column {
    Slot parent = RESTING_SLOT;  // for union-find; RESTING_SLOT at the root
    double weight = 0;
    double height = 0;
    double sinking = 0;  // how far it sinks under a unit of force, at a stiffness of 1
    double rocking = 0;  // the same for a torque
  };

  /// Flags for a body's part in the columns.
  enum Standing : std::uint8_t { IN_A_STOREY = 1, BRACED = 2 };

  void NotePressure(const PlannedBatch<Space>& planned, const ContactRows<Space>& rows, std::size_t lane);
  void AddStorey(std::uint32_t batch, std::uint32_t lane);
  void DropBracedStoreys();
  Slot FindColumn(Slot slot);
  void AddToColumn(const Storey& storey);
  void WeighColumns(std::vector<Slot>& buckling);

  SpaceMotions<Space>& mMotions;
  const Islands& mIslands;
  std::span<const PlannedBatch<Space>> mPlan;
  const ContactRows<Space>* mRows = nullptr;
  std::vector<Storey> mStoreys;
  std::vector<std::uint32_t> mStoreyCounts;  // by island
  std::vector<std::uint8_t> mStandings;      // by slot
  std::vector<Column> mColumns;              // by slot
};

}  // namespace DaliDynamics::Internal

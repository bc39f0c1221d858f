#pragma once

#include <dali-dynamics/internal/solver/constraints.h>

namespace DaliDynamics::Internal {

/// Finds which awake bodies hang together in one step, and gives each island as many sub-steps as its height and
/// masses call for.
class Islands {
 public:
  /// `bodies` has the awake ones first.
  void Build(std::span<const Body> bodies, std::size_t awakeCount, std::span<const Contact> contacts,
             std::span<const Constraint> constraints, std::span<const PlacedLoad> loads, float step);
  /// The place of one body that stands for the island of the awake body at that place.
  std::uint32_t GetIsland(std::size_t place) const { return mParents[place]; }

  /// The islands that take the same number of sub-steps are solved side by side.
  std::array<SolverGroup, SUB_STEP_GROUPS> groups;
  /// The places of the dynamic bodies that nothing acts on but forces.
  std::vector<std::uint32_t> unconstrained;
  /// The places of the bodies in islands that have joints, and no spring, motor, mover, belt or bumper.
  std::vector<std::uint32_t> passiveLinkages;

 private:
  struct Summary {
    float mass = 0;
    float lightest = UNBOUNDED;
    float thinnest = UNBOUNDED;
    float strongestPull = 0;  // squared
    float pace = 0;           // of its fastest joint
    float ownForce = 0;       // of its springs, motors and drives
    std::uint32_t bodies = 0;
    std::uint32_t contacts = 0;
    std::uint32_t joints = 0;
    std::uint32_t stiffJoints = 0;
    std::uint32_t group = 0;
    bool soft = false;
    bool driven = false;
    bool carried = false;  // by a kinematic body that moves, or by a drive
    bool loaded = false;
    bool level = true;
    bool powered = false;  // by a joint or a surface
  };

  /// Whether it is awake and not dynamic, and so a kinematic body that moves.
  bool IsCarrier(std::uint32_t place) const;
  std::uint32_t Find(std::uint32_t place);
  /// Gives the place of one in their island. A body that is not dynamic is in none, and joins nothing.
  std::uint32_t Unite(std::uint32_t one, std::uint32_t two);
  void Summarise(std::span<const Body> bodies, std::span<const Constraint> constraints);
  void SummariseContacts(std::span<const Body> bodies, std::span<const Contact> contacts);
  static std::uint32_t ChooseGroup(const Summary& island, float step);

  std::vector<std::uint32_t> mParents;
  std::vector<std::uint32_t> mOwners;  // of each contact, and then of each constraint
  std::vector<Summary> mSummaries;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/solver/motions.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <functional>

namespace DaliDynamics::Internal {

/// Awake dynamic bodies that contacts and joints link, with what one step has noted about them.
struct Island {
  std::uint32_t first = 0;  // where its members begin in the list of all members
  std::uint32_t count = 0;
  std::uint32_t contactEnds = 0;  // two for each contact
  std::uint32_t joints = 0;
  std::uint32_t stiffJoints = 0;
  std::uint32_t unlinkedAt = 0;  // the earliest of its bodies'
  float pace = 0;                // rad/s, of its fastest joint: see Joint::GetPace()
  float ownForce = 0;            // of its springs, motors, drives and loads
  float stiffness = 0;           // the most that its bodies need
  std::uint8_t tier = 0;         // until it is chosen, the highest of its bodies'
  bool small = false;            // it has so few contacts and joints that errors show, and extra care is cheap
  bool soft = false;             // it has a soft body
  bool carried = false;          // by a kinematic body that moves, or by a drive
  bool powered = false;          // by a joint, a surface or a load
};

/// The highest tier in which the island stays within WORK_FOR_AN_ISLAND.
inline std::size_t GetAffordableTier(const Island& island) {
  const std::uint32_t work = std::max(island.contactEnds / 2 + island.joints, 1U) * FEWEST_SUB_STEPS;
  return std::min<std::size_t>(std::bit_width(std::max(WORK_FOR_AN_ISLAND / work, 1U)) - 1, HIGHEST_ORDINARY_TIER);
}

/// Keeps the awake bodies in islands. Two islands merge as soon as a link (a contact or a joint) connects them. An
/// island that has lost a link is split later, after a delay that grows with its size, so that a large pile pays little
/// for contacts that come and go.
///
/// An island sleeps and settles as a whole, and is solved in one tier, which sets its number of sub-steps. Each tier
/// has twice as many as the one before, from 4 to 256. Constraints are as stiff as the sub-steps allow, so an island's
/// load decides its tier.
class Islands {
 public:
  explicit Islands(Motions& motions) : mMotions(motions) {}

  /// A body that is not dynamic is in no island, and joins nothing.
  void Join(BodyIndex a, BodyIndex b);
  void NoteUnlinked(BodyIndex a, BodyIndex b, std::uint32_t tick);

  /// Splits the islands that are due, and rebuilds the lists. `relink` must Join() a body to every body it is linked
  /// to.
  void Gather(std::uint32_t tick, const std::function<void(const Body&)>& relink);

  /// Gives each island the sub-steps that its load and its joints call for. Appends the bodies whose tier has changed.
  void ChooseTiers(std::vector<Slot>& changed);

  /// The number of a dynamic body's island. This may be called at any time, and the result is below CountNumbers().
  std::uint32_t Find(AwakeBody& body);
  std::size_t CountNumbers() const { return mParents.size(); }

  /// Numbers the islands in the order of their first bodies, and adds up their totals.
  void Renumber();

  /// Rebuilds the islands after loading, from the island numbers that the bodies were saved with.
  void AdoptNumbers();

  // These hold from Gather() until a body wakes or sleeps.
  std::span<Island> All() { return mIslands; }
  std::span<const Island> All() const { return mIslands; }
  std::span<const Slot> GetMembers(const Island& island) const {
    return std::span(mMembers).subspan(island.first, island.count);
  }
  std::span<const Slot> GetTier(std::size_t tier) const { return mTiers[tier]; }

  /// The stiffness of a tier's contacts, in 1/s²: the square of their angular frequency.
  float GetStiffness(std::size_t tier) const {
    const float frequency =
        SIMD_2_PI * STIFFNESS_SHARE * static_cast<float>(FEWEST_SUB_STEPS << tier) / mMotions.GetStep();
    return frequency * frequency;
  }

  /// The kinematic bodies that move.
  std::span<const Slot> GetCarriers() const { return mCarriers; }

  /// The dynamic bodies that are soft, damped or driven.
  std::span<const Slot> GetUnusualBodies() const { return mUnusual; }

  Island& Of(const AwakeBody& body) { return mIslands[body.island]; }
  const Island& Of(const AwakeBody& body) const { return mIslands[body.island]; }

  /// The island of whichever of the two bodies is dynamic.
  Island& Of(BodyIndex a, BodyIndex b) { return Of(mMotions.Of(mMotions.Of(b).dynamic ? b : a)); }

  void ReleaseScratch();

 private:
  float ForeseeStiffness(const Island& island) const;
  std::uint8_t ChooseTier(const Island& island) const;

  Motions& mMotions;
  std::vector<std::uint32_t> mParents;  // for union-find, by island; each is a root after Gather()
  std::vector<std::uint32_t> mNumbers;
  std::vector<Island> mIslands;
  std::vector<Slot> mMembers;
  std::vector<Slot> mCarriers;
  std::vector<Slot> mUnusual;
  std::array<std::vector<Slot>, TIER_COUNT> mTiers;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Finds which awake bodies hang together in one step. An island sleeps as a whole, and gets as many solver sub-steps
/// as its height and masses call for.
class Islands {
 public:
  /// All islands that take the same number of sub-steps, which are solved side by side.
  struct Group {
    std::vector<btCollisionObject*> bodies;
    std::vector<Contact> contacts;
    std::vector<btTypedConstraint*> joints;
  };
  static constexpr int FEWEST_SUB_STEPS = 4;
  static constexpr std::size_t GROUP_COUNT = 5;  // each doubles the sub-steps of the one before

  /// A body that is not dynamic is in no island, and gives the other's tag.
  static std::pair<std::uint32_t, std::uint32_t> TagsOf(const Body& a, const Body& b) {
    return {(a.IsDynamic() ? a : b).getIslandTag(), (b.IsDynamic() ? b : a).getIslandTag()};
  }
  /// Each body's island tag is its place in `bodies`, all of which are dynamic.
  void Build(std::span<Body* const> bodies, std::span<const Contact> contacts, std::span<Joint* const> joints,
             float step);
  /// The place of one body that stands for the island of the body at that place.
  std::uint32_t GetIsland(std::size_t place) const { return mParents[place]; }

  std::array<Group, GROUP_COUNT> groups;
  std::vector<Body*> loose;  // nothing acts on these but forces

 private:
  struct Summary {
    float mass = 0;
    float lightest = UNBOUNDED;
    float thinnest = UNBOUNDED;
    float strongestPull = 0;  // squared
    float ownForce = 0;       // of its springs, motors and drives
    std::uint32_t bodies = 0;
    std::uint32_t contacts = 0;
    std::uint32_t joints = 0;
    std::uint32_t stiffJoints = 0;
    std::uint32_t group = 0;
    bool soft = false;
  };

  std::uint32_t Find(std::uint32_t place);
  /// Gives the place of one in their island.
  std::uint32_t Unite(std::uint32_t one, std::uint32_t two);
  static std::uint32_t ChooseGroup(const Summary& island, float step);

  std::vector<std::uint32_t> mParents;
  std::vector<std::uint32_t> mOwners;  // of each contact, then of each joint
  std::vector<Summary> mSummaries;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Resists the turning of one body on another, for the few contacts that have a rolling resistance.
class RollingSolver {
 public:
  explicit RollingSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Prepare(std::span<const Contact> contacts, float subStep);
  void WarmStart();
  /// `contacts` tells the normal impulse that each has now.
  template <typename Contacts>
  void Solve(const Contacts& contacts) {
    for (Entry& entry : mEntries) {
      SolveEntry(entry, contacts.GetNormalImpulse(entry.contact));
    }
  }
  void Finish(std::span<const Contact> contacts) const;

 private:
  struct Entry {
    std::size_t contact;
    std::uint32_t slotA;
    std::uint32_t slotB;
    float lever;
    float mass;  // one for all axes, so that the torque opposes the turn exactly
    btVector3 impulse;
  };

  void SolveEntry(Entry& entry, float normalImpulse);
  void Apply(const Entry& entry, const btVector3& impulse);

  SolverBodies& mBodies;
  std::vector<Entry> mEntries;
  float mSubStep = 0;
};

}  // namespace DaliDynamics::Internal

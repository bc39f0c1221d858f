#pragma once

#include <dali-dynamics/internal/bullet/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

class SoftContact;
struct ContactSides;
struct Slip;

/// Moves the nodes of soft bodies inside the solver's sub-steps, and lets their contacts and anchors push both ways.
///
/// The rest of the world sees a pair with a soft body as one manifold, which sums up its contacts and is not solved.
class SoftSolver {
 public:
  explicit SoftSolver(SolverBodies& bodies);
  SoftSolver(const SoftSolver&) = delete;
  SoftSolver& operator=(const SoftSolver&) = delete;
  ~SoftSolver();

  /// How much farther than the body as a whole a node may go in a step.
  static float GetReach(const SoftBody& soft, float step);
  /// Takes the narrowphase's place, for a solid pair with a soft body.
  void FindContacts(Pair& pair);
  /// Those of the last step.
  void ForgetContacts();

  // One solve, in order. All soft bodies are in the same one.
  void Prepare(float subStep);
  void Solve();
  void Finish();

 private:
  struct Member {
    Body* body;
    std::uint32_t slot;
    btVector3 firstSpin;
  };
  /// A pair's run of contacts.
  struct SoftPair {
    Pair* pair;
    std::size_t first;
    std::size_t count;
    std::uint32_t slotA = 0;
    std::uint32_t slotB = 0;
  };
  /// A joint that holds anchors. Its B is the soft body.
  struct AnchorSet {
    const Joint* joint;
    std::uint32_t slotA;
    std::uint32_t slotB;
  };

  // find-contacts.cpp
  void AddContacts(const ContactSides& sides, bool ofA, std::uint32_t triangle, std::uint32_t otherPart);
  void DropFalseRescues(const ContactSides& sides, std::size_t first, float reach);
  bool Summarise(const SoftPair& softPair, const ContactSides& sides, Manifold& summary) const;

  // soft-solver.cpp
  ContactSides Stage(const SoftPair& softPair);
  void InheritSlips(const SoftPair& softPair);
  void SolveAnchors(const AnchorSet& anchorSet);
  void SolveContacts(const SoftPair& softPair);
  void Report(const SoftPair& softPair);
  // damping.cpp
  /// Slows one motion of B relative to A at that rate, with an impulse of no more than `most`, which it gives.
  float Damp(std::uint32_t slotA, std::uint32_t slotB, const ScalarRow::Vector& motion, float rate,
             float most = UNBOUNDED);
  void DampSpin(std::uint32_t slotA, std::uint32_t slotB, float rate, float most = UNBOUNDED);
  /// The slot and the arm through which a body takes an impact from another, at that arm of its own.
  std::pair<std::uint32_t, btVector3> FindBacking(const Body& body, std::uint32_t slot, const Vector3& arm,
                                                  const Body& other) const;
  void DampContact(const SoftPair& softPair);
  void DampSway(const AnchorSet& anchorSet);

  SolverBodies& mBodies;
  std::vector<Member> mMembers;
  std::vector<SoftPair> mPairs;
  std::vector<AnchorSet> mAnchorSets;
  std::vector<SoftContact> mContacts;
  std::vector<Slip> mSlips;  // of the last step, by key
  std::array<Convex, 2> mScratch;
  float mSubStep = 0;
  float mElapsed = 0;  // in this step
};

}  // namespace DaliDynamics::Internal

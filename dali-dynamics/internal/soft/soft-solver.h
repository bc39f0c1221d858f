#pragma once

#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {

class SoftContact;
struct ContactSides;
struct Slip;

/// Moves the nodes of soft bodies inside the solver's sub-steps, and lets their contacts and anchors push both ways.
///
/// The rest of the world sees a pair with a soft body as one manifold, the summary. It sums up the pair's contacts for
/// the events, and is not solved itself.
class SoftSolver final : public SubStepper {
 public:
  /// The range of `mContacts` that belongs to one pair.
  struct ContactRun {
    std::size_t first = 0;
    std::size_t count = 0;
  };
  struct Found {
    ContactRun run;
    float separation = UNBOUNDED;
    std::optional<Manifold> summary;  // none if nothing is near that could push
  };

  struct SoftPair {
    ContactParameters parameters;
    Manifold summary;  // a solve leaves its result here
    ContactRun run;
  };

  SoftSolver(Motions& motions, const Islands& islands, const JointPlan& joints);
  SoftSolver(const SoftSolver&) = delete;
  SoftSolver& operator=(const SoftSolver&) = delete;
  ~SoftSolver() override;

  /// Forgets the contacts of the last step.
  void BeginStep();
  /// Replaces the narrowphase for a solid pair with a soft body. `anchors` are the anchors between the two bodies.
  Found FindContacts(const Body& a, const Body& b, std::span<const JointSettings::Anchor> anchors);
  /// Adds a pair whose contacts the next solve will handle.
  void AddPair(const ContactParameters& parameters, const Manifold& summary, const ContactRun& run) {
    mPairs.push_back({parameters, summary, run});
  }
  std::span<const SoftPair> GetPairs() const { return mPairs; }

  /// What one step carries over to the next.
  void Serialize(Archive& archive);

  // All soft bodies are in the same solve.
  void Prepare(float subStep) override;
  void Solve() override;
  void Finish() override;

 private:
  struct Member {
    Body* body;
    Slot slot;
    btVector3 firstSpin;
  };
  /// The anchors that one body holds a cloth by.
  struct AnchorSet {
    std::span<const JointSettings::Anchor> anchors;
    const Body* holder;
    const Body* cloth;
  };

  std::span<SoftContact> ContactsOf(const ContactRun& run);

  // find-contacts.cpp
  void AddContacts(const ContactSides& sides, bool ofA, std::uint32_t triangle, std::uint32_t otherPart);
  void DropFalseRescues(const ContactSides& sides, std::size_t first, float reach);
  bool Summarise(const ContactRun& run, const ContactSides& sides, Manifold& summary);

  // soft-solver.cpp
  ContactSides GetSides(const SoftPair& pair);
  void InheritSlips(const SoftPair& pair);
  void SolveAnchors(const AnchorSet& set);
  void SolveContacts(const SoftPair& pair);
  void Report(SoftPair& pair);

  // damping.cpp
  /// Damps one component of B's motion relative to A, at `rate` in 1/s. Returns the impulse, which is at most `most`.
  float Damp(const Body& a, const Body& b, const Joint::Levers& motion, float rate, float most = UNBOUNDED);
  void DampSpin(const Body& a, const Body& b, float rate, float most = UNBOUNDED);
  /// The body that takes the damping impulse when `other` hits `body` at `arm`, and the arm on that body.
  std::pair<const Body*, btVector3> FindBacking(const Body& body, const Vector3& arm, const Body& other) const;
  void DampContact(SoftPair& pair);
  void DampSway(const AnchorSet& set);

  Motions& mMotions;
  const Islands& mIslands;
  const JointPlan& mJoints;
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

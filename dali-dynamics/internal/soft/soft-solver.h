#pragma once

#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {

class SoftContact;
struct ContactSides;
struct Slip;

/// Moves the nodes of soft bodies inside the solver's sub-steps, and lets their contacts and anchors push both ways.
///
/// The rest of the world sees a pair with a soft body as one manifold, which sums up its contacts and is not solved.
class SoftSolver final : public SubStepper {
 public:
  /// The contacts of one pair, among those of the step.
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
  /// Takes the narrowphase's place, for a solid pair with a soft body. `anchors` are those between the two.
  Found FindContacts(const Body& a, const Body& b, std::span<const JointSettings::Anchor> anchors);
  /// Has the next solve push these apart.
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
  /// Slows one motion of B relative to A at that rate, with an impulse of no more than `most`, which it gives.
  float Damp(const Body& a, const Body& b, const Joint::Levers& motion, float rate, float most = UNBOUNDED);
  void DampSpin(const Body& a, const Body& b, float rate, float most = UNBOUNDED);
  /// The body and the arm through which one takes an impact from another, at that arm of its own.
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

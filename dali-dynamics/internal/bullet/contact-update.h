#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Takes one solid pair from the contacts that it had to those that it needs in this step. It changes nothing but
/// itself, so that each thread can use one.
class ContactUpdate {
 public:
  void Begin(const Pair& pair, const BodyStore& bodies, const ContactGraph& graph);

  /// Fills in `found` and `separation` by our algorithm. The caller may do that some other way.
  void Collide();

  /// Hands on what the old contacts had, and works out the rest. `tuned` is false where Bullet's solver takes them.
  void Finish(bool tuned);

  /// Notes in the pair what came of it, but for its contacts.
  void Apply(Pair& pair, std::uint32_t step) const;

  /// Whether the two touch, or are expected to in this step.
  bool WillTouch() const;

  /// Whether one has come to lie on the other without falling onto it.
  bool IsSetDown() const;

  float GetExpectedTravel() const { return mPathA.GetTravel() + mPathB.GetTravel(); }

  Manifolds found;
  float separation = UNBOUNDED;
  float penetration = 0;  // the part of its overlap that no motion caused
  ContactRefresh refresh;
  bool passing = false;
  bool deep = false;  // it needs a way out

 private:
  bool NeedsMidwayContacts() const;
  float FindPenetration() const;
  bool NeedsWayOut() const;
  void KeepSolidSide();
  void HandOn();
  float FindLeeway() const;

  const Pair* mPair = nullptr;
  const Body* mA = nullptr;
  const Body* mB = nullptr;
  ExpectedPath mPathA{};
  ExpectedPath mPathB{};
  Manifolds mOld;
  Manifold mScratch;
};

}  // namespace DaliDynamics::Internal

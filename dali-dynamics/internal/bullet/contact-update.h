#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Computes the contacts that one solid pair needs in this step, from the contacts that it had. It writes only to its
/// own members and to the pair given to Apply(), so each thread can use its own instance.
class ContactUpdate {
 public:
  void Begin(const Pair& pair, const BodyStore& bodies, const ContactGraph& graph);

  /// Fills in `found` and `separation` with our narrowphase. The caller may fill them in some other way instead.
  void Collide();

  /// Warm starts the new contacts from the old ones, and computes the remaining public members. `tuned` is false if
  /// Bullet's solver will solve the contacts.
  void Finish(bool tuned);

  /// Stores the results in the pair, except for the contacts themselves.
  void Apply(Pair& pair, std::uint32_t step) const;

  /// Whether the two bodies touch, or are expected to in this step.
  bool WillTouch() const;

  /// Whether one body has just been set down on the other: they begin to touch with almost no speed along the normal.
  bool IsSetDown() const;

  float GetExpectedTravel() const { return mPathA.GetTravel() + mPathB.GetTravel(); }

  Manifolds found;
  float separation = UNBOUNDED;
  float penetration = 0;  // the part of the overlap that motion did not cause
  ContactRefresh refresh;
  bool passing = false;
  bool deep = false;  // the pair needs AimOutOfDeepOverlaps()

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

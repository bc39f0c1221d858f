#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {

/// Keeps the loads of kinematic and driven bodies in their places, and moves the surfaces of belts.
class Grips final : public Surfaces {
 public:
  Grips(const BodyStore& bodies, PairStore& pairs) : mBodies(bodies), mPairs(pairs) {}

  /// Has the pairs of a body grip in this step.
  void Add(const Body& body);
  Slide GetSlide(PairIndex index, bool grips) const override;

  /// Adds to each what it slipped in the step that was just solved, and forgets them.
  void Update();

 private:
  void Update(PairIndex index);

  const BodyStore& mBodies;
  PairStore& mPairs;
  IndexSet<PairIndex> mGripping;
  std::vector<PairIndex> mUpdating;
};

}  // namespace DaliDynamics::Internal

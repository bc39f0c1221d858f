#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {

/// Sets the target speeds of friction. It keeps bodies from creeping on the kinematic or driven bodies that carry them
/// (see Grip), and moves the surfaces of conveyor belts.
class Grips final : public Surfaces {
 public:
  Grips(const BodyStore& bodies, PairStore& pairs) : mBodies(bodies), mPairs(pairs) {}

  /// Makes friction undo the remembered slip of a body's pairs in this step.
  void Add(const Body& body);
  Slide GetSlide(PairIndex index, bool grips) const override;

  /// Adds the slip of the step that was just solved to each pair from Add(), and empties that set.
  void Update();

 private:
  void Update(PairIndex index);

  const BodyStore& mBodies;
  PairStore& mPairs;
  IndexSet<PairIndex> mGripping;
  std::vector<PairIndex> mUpdating;
};

}  // namespace DaliDynamics::Internal

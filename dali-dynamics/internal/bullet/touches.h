#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

Touch DescribeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds);

inline float SumTickImpulses(std::span<const Manifold> manifolds) {
  float sum = 0;
  for (const Manifold& manifold : manifolds) {
    sum += manifold.tickImpulse;
  }
  return sum;
}

/// Where and how fast two bodies with those contacts are expected to meet in the current step.
PairReport ForeseeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds);

/// Decides whether a solid pair touches, from the results that the solver left in its contacts. The rule is the same
/// for every narrowphase and solver.
void JudgeTouch(PairIndex index, const BodyStore& bodies, PairStore& pairs, const Clock& clock);

}  // namespace DaliDynamics::Internal

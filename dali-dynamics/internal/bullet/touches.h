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

/// Where and how fast two bodies with those contacts are expected to meet in the step that has begun.
PairReport ForeseeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds);

/// Decides, from what a solve has left in its contacts, whether a solid pair touches. It is the same whoever found and
/// solved them.
void JudgeTouch(PairIndex index, const BodyStore& bodies, PairStore& pairs, const Clock& clock);

}  // namespace DaliDynamics::Internal

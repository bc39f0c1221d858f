#pragma once

#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/common/workers.h>

namespace DaliDynamics::Internal {

/// Where and how fast a pair with manifolds is expected to meet in the step that has begun.
PairReport ForeseeTouch(const Pair& pair, const Body& a, const Body& b);

/// Decides, from what a solve left in their manifolds, which solid pairs touch, and which bodies are held up. It is the
/// same whoever found and solved the contacts.
class TouchJudge {
 public:
  TouchJudge(BodyStore& bodies, PairCache& pairs, const Workers& workers)
      : mBodies(bodies), mPairs(pairs), mWorkers(workers) {}

  void Update(std::span<const PairIndex> solved);
  void ReleaseScratch() {
    Release(mChanged);
    mChanging = {};
  }

 private:
  BodyStore& mBodies;
  PairCache& mPairs;
  const Workers& mWorkers;
  std::vector<PairIndex> mChanged;
  Gatherer<std::vector<PairIndex>> mChanging;
};

}  // namespace DaliDynamics::Internal

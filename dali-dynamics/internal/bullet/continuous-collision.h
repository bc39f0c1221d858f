#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {

/// Speculative contacts are found along the path that a body is expected to take. This class handles the bodies that
/// took a different path: it sweeps each by conservative advancement, and stops it at its first obstacle.
class ContinuousCollision {
 public:
  ContinuousCollision(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, PairStore& pairs,
                      Broadphase& broadphase);

  /// May add pairs. `uncovered` lists the bodies whose contacts were not speculative, and which must be swept too.
  void Run(std::span<const BodyIndex> uncovered);
  void ReleaseScratch() { Release(mSwept); }

 private:
  /// The body that is being swept.
  struct SweptBody {
    const Body& body;
    const AwakeBody& awake;
    TakenPath path;
    bool far;  // the body went far from its expected path
  };

  bool MustSweep(const SweptBody& swept, const ContactEdge& edge) const;
  void StopAtFirstObstacle(const Body& body);
  float SweepParts(const SweptBody& swept, const Body& other, const Pair& pair, const btVector3& wayOfOther) const;
  float SweepCore(const SweptBody& swept, const Body& other, const btVector3& wayOfOther);
  void LiftOutOfFixedBodies(const Body& body);
  void Rewind(const Body& body, const btVector3& way);

  const Clock& mClock;
  BodyStore& mBodies;
  PairStore& mPairs;
  Broadphase& mBroadphase;
  Convex mCore;  // a ball that is swept in place of a spinning part
  std::vector<BodyIndex> mSwept;
};

}  // namespace DaliDynamics::Internal

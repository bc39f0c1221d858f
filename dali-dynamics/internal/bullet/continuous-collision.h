#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>

namespace DaliDynamics::Internal {

/// Contacts are found along the path that a body is expected to take. This sweeps the bodies that took another, by
/// conservative advancement, and stops each at its first obstacle.
class ContinuousCollision {
 public:
  ContinuousCollision(const WorldSettings& settings, BodyStore& bodies, PairCache& pairs, Broadphase& broadphase);

  /// It may add pairs, and notes those that are not solid in `findings`.
  void Run(Findings& findings, float step);
  void ReleaseScratch() { Release(mSwept); }

 private:
  void FindPairsOnPath(Body& body, float step);
  bool MustSweep(const Body& body, const Body& other, const Pair& pair) const;
  void StopAtFirstObstacle(Body& body);
  float SweepCore(const Body& body, const Body& other);
  void LiftOutOfFixedBodies(Body& body);
  void Rewind(Body& body, const btVector3& way);

  BodyStore& mBodies;
  PairCache& mPairs;
  Broadphase& mBroadphase;
  Convex mCore;  // a ball that stands for a spinning part
  std::vector<BodyIndex> mSwept;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// Gives the pairs of a body that lies deep in several convex parts one contact each, all along its shortest way out of
/// them together. The parts' own contacts would push it from one into the next.
/// It appends those that had no slack before to `penetrating`.
void AimOutOfDeepOverlaps(std::span<const PairIndex> deep, const BodyStore& bodies, PairStore& pairs,
                          const PairCache& cache, Broadphase& broadphase, std::vector<PairIndex>& penetrating);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// Handles bodies that lie deep in several convex parts, whose own contacts would only push the body from one part into
/// the next. It finds the body's shortest way out of all the parts together, and replaces the contacts of each pair
/// with one contact in that direction. Appends the pairs that had no slack before to `penetrating`.
void AimOutOfDeepOverlaps(std::span<const PairIndex> deep, const BodyStore& bodies, PairStore& pairs,
                          const PairCache& cache, Broadphase& broadphase, std::vector<PairIndex>& penetrating);

}  // namespace DaliDynamics::Internal

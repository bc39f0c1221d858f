#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// Gives the pairs of a body that lies deep in several convex parts one contact each, all along its shortest way out of
/// them together. The parts' own contacts would push it from one into the next.
void AimOutOfDeepOverlaps(std::span<const PairIndex> deep, BodyStore& bodies, PairCache& pairs, Broadphase& broadphase);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

struct Shove {
  BodyIndex body;
  float distance;
};

/// When a boundary's wall has jumped past some bodies, returns how far each must move along the wall's normal, in order
/// of body id. A body moves only until it is clear of the wall and of the bodies behind it, so a stack rises whole. If
/// the way ahead is blocked, the bodies in the row share the remaining overlap.
std::vector<Shove> FindShoves(const Body& boundary, const Convex& wall, const BodyStore& bodies, const PairCache& pairs,
                              Broadphase& broadphase);

}  // namespace DaliDynamics::Internal

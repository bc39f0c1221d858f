#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

struct Shove {
  BodyIndex body;
  float distance;
};

/// How far bodies must go along the normal of a boundary's wall that has jumped past them, by their ids. Each goes only
/// until it is clear of the wall and of those behind it, so a stack rises whole. Where the way ahead is blocked, the
/// bodies in the row share the overlap that is left.
std::vector<Shove> FindShoves(const Body& boundary, const Convex& wall, const BodyStore& bodies, const PairCache& pairs,
                              Broadphase& broadphase);

}  // namespace DaliDynamics::Internal

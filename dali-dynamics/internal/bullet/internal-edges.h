#pragma once

#include <dali-dynamics/internal/bullet/pair-cache.h>

// A body would catch on the edges between tiles and between triangles, which are inside the surface that they make.
namespace DaliDynamics::Internal {

/// Suppresses a body's contacts with fixed parts that lie wholly beneath a surface that it is already kept above.
void SuppressInternalEdges(BodyIndex body, const BodyStore& bodies, PairCache& pairs);
/// The same between two dynamic bodies of several parts.
void SuppressInternalEdges(Pair& pair, const BodyStore& bodies);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/pair-cache.h>

namespace DaliDynamics::Internal {

/// Where and how fast a pair with manifolds is expected to meet in the step that has begun.
PairReport ForeseeTouch(const Pair& pair, const Body& a, const Body& b);

/// Decides, from what a solve left in their manifolds, which of these solid pairs touch, and which bodies are held up.
/// It is the same whoever found and solved the contacts.
void UpdateTouches(std::span<const PairIndex> solved, BodyStore& bodies, PairCache& pairs);

}  // namespace DaliDynamics::Internal

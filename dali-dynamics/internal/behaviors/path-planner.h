#pragma once

#include <dali-dynamics/internal/bullet/queries.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// What lies in the way of a body that is steered for a tick.
struct Path {
  Vector3 motion;              // as near to the wish as fixed bodies allow
  float clearShare = 1;        // of that, up to the first dynamic body
  float lightest = UNBOUNDED;  // kg, of the dynamic bodies that it touches, will push or is jointed to
  int pushed = 0;              // how many dynamic bodies are in its way
  bool unhindered = true;      // nothing touches it, holds it or is in its way
};

/// Slides the wished motion along fixed bodies. A body that is never pressed into them neither sinks in nor sticks.
/// `hits` is scratch space.
Path PlanPath(WorldState& world, Body& body, const Vector3& wish, std::vector<ProbeHit>& hits);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// What lies in the way of a body that is steered for a tick.
struct Path {
  Vector3 motion;              // as near to the wish as fixed bodies allow
  float clearShare = 1;        // of that, up to the first dynamic body
  float lightest = UNBOUNDED;  // kg, of the dynamic bodies that it touches, will push or is jointed to
  float heaviest = 0;          // kg, of those that it will push, directly or through others
  int pushed = 0;              // how many dynamic bodies are in its way
  bool unhindered = true;      // nothing touches it, holds it or is in its way
};

/// Kept from tick to tick, so that planning allocates nothing.
struct PathScratch {
  std::vector<Restraint> restraints;
  std::vector<ProbeHit> hits;
  std::vector<BodyIndex> pushed;
};

/// Slides the wished motion along fixed bodies. A body that is never pressed into them neither sinks in nor sticks.

Path PlanPath(const Engine& engine, const Body& body, const Vector3& wish, PathScratch& scratch);

}  // namespace DaliDynamics::Internal

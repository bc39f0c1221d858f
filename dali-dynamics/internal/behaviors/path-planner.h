#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// What lies in the way of a body that is steered for a tick.
struct Path {
  Vector3 motion;              // as close to the wished motion as static and kinematic bodies allow
  float clearShare = 1;        // the fraction of `motion` before the first dynamic body is hit
  float lightest = UNBOUNDED;  // kg: the lightest dynamic body that the steered body touches, pushes or is jointed to
  float heaviest = 0;          // kg: the heaviest body that it will push, directly or through others
  int pushed = 0;              // how many dynamic bodies are in its way
  bool unhindered = true;      // the steered body has no contacts or joints, and nothing is in its way
};

/// Kept from tick to tick, so that planning allocates nothing.
struct PathScratch {
  std::vector<Restraint> restraints;
  std::vector<ProbeHit> hits;
  std::vector<BodyIndex> pushed;
};

/// Slides the wished motion along static and kinematic bodies. The steered body is then never pressed into them, so it
/// neither sinks in nor sticks.

Path PlanPath(const Engine& engine, const Body& body, const Vector3& wish, PathScratch& scratch);

}  // namespace DaliDynamics::Internal

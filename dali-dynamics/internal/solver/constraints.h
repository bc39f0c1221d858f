#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/joint.h>

// What a solve is given. Each names its two bodies by their places in the step's array of bodies.
namespace DaliDynamics::Internal {

/// How two bodies answer each other, and what that came to.
struct ContactResponse {
  float friction = 0;
  float elasticity = 0;
  float impulse = 0;      // kg·px/s; a solve adds to it
  float impactSpeed = 0;  // of the hardest hit; a solve raises it
};

/// One manifold. The solve leaves its forces and separations as they are at the end of the step.
struct Contact {
  Manifold* manifold;
  ContactResponse* response;
  std::uint32_t placeA;
  std::uint32_t placeB;
  bool touching = false;       // when the step began
  bool soft = false;           // it holds an island together, and is solved elsewhere
  bool inSmallIsland = false;  // where each body is seen, and extra care costs little
  std::uint32_t slotA = 0;     // in the solver's own arrays, which it fills in
  std::uint32_t slotB = 0;
};

/// One row of any btTypedConstraint, as its getInfo2() gives it.
struct ConstraintRow {
  btVector3 linearA;
  btVector3 angularA;
  btVector3 linearB;
  btVector3 angularB;
  float targetSpeed;
  float forceMixing;
  float damping;
  float lowestImpulse;  // over the step
  float highestImpulse;
  float impulse;  // the result
};

/// One of our joints, or else the rows of a program's constraint.
struct Constraint {
  std::uint32_t placeA;
  std::uint32_t placeB;
  Joint* joint;
  std::uint32_t number = 0;  // among those of the step
  std::span<ConstraintRow> rows{};
};

/// Bodies that are solved together, with all that acts between them.
struct SolverGroup {
  int subSteps = 0;
  bool hasSoftBodies = false;
  std::vector<std::uint32_t> places;  // of dynamic bodies
  std::vector<Contact> contacts;
  std::vector<Constraint> constraints;
};

}  // namespace DaliDynamics::Internal

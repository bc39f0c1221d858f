#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/joint.h>

// What a solve is given. Each names its two bodies by their places in the step's array of bodies.
namespace DaliDynamics::Internal {

/// How two bodies answer each other, and what that came to.
struct ContactResponse {
  float friction = 0;
  float elasticity = 0;
  float rolling = 0;      // px: the most torque against rolling, for a unit of normal force
  float impulse = 0;      // kg·px/s; a solve adds to it
  float impactSpeed = 0;  // of the hardest hit; a solve raises it
  bool gripped = false;   // it was being carried in the last solve
};

/// How far two surfaces that stick have slipped. A carrier changes its speed in jumps, once a tick, and each jump makes
/// its load slip a little, so friction takes that back.
struct Grip {
  Vector3 slip;  // of B on A
  float twist = 0;
  bool sliding = false;  // for real, so there is nothing to take back
};

/// One manifold. The solve leaves its forces and separations as they are at the end of the step.
struct Contact {
  /// With no points and no response, for a spare lane.
  explicit Contact(Manifold& none) : manifold(&none), response(nullptr), placeA(0), placeB(0) {}
  Contact(Manifold& points, ContactResponse& terms, std::uint32_t a, std::uint32_t b)
      : manifold(&points),
        response(&terms),
        placeA(a),
        placeB(b),
        friction(terms.friction),
        elasticity(terms.elasticity),
        resistsRolling(terms.rolling > 0),
        mostPoints(points.count) {}

  Manifold* manifold;
  ContactResponse* response;
  std::uint32_t placeA;
  std::uint32_t placeB;
  float friction = 0;  // its response's, unless settling has changed them
  float elasticity = 0;
  bool touching = false;  // when the step began
  bool soft = false;      // it holds an island together, and is solved elsewhere
  bool conveys = false;   // a surface velocity acts in it
  bool resistsRolling = false;
  bool inSmallIsland = false;   // where each body is seen, and extra care costs little
  std::uint8_t mostPoints = 0;  // that its manifold has, to spare a look at it
  std::uint8_t idlePoints = 0;  // a bit for each that is not solved
  std::uint32_t slotA = 0;      // in the solver's own arrays, which it fills in
  std::uint32_t slotB = 0;

  Grip* grip = nullptr;  // kept only in an island that is being carried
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

/// A character that stands on a dynamic body: a point mass that moves with it, as far as feet can grip.
struct Load {
  struct Outcome {
    Vector3 force;
    float speed;  // in a stock world: of the ground along `down`, when that step began
  };

  Vector3 arm;     // from the body's centre of mass, along the world's axes
  Vector3 down;    // the way of its gravity
  float pull = 0;  // px/s² along that
  float mass = 0;
  float grip = 1;                 // the most force across `down`, for a unit along it
  Vector3 skid{};                 // the part of the velocity of its ground that it could not follow
  Vector3 prop{};                 // the normal of what keeps it from going downhill, if anything does
  float propSpeed = 0;            // along that
  std::optional<Outcome> last{};  // of the last step, on the same body
};

struct PlacedLoad {
  std::uint32_t place;
  Load* load;
};

/// Bodies that are solved together, with all that acts between them.
struct SolverGroup {
  int subSteps = 0;
  bool hasSoftBodies = false;
  bool hasDrives = false;
  bool isCarried = false;             // an island of it is
  std::vector<std::uint32_t> places;  // of dynamic bodies
  std::vector<std::uint32_t> level;   // the places of those whose islands keep to a plane in a 3D world
  std::vector<Contact> contacts;
  std::vector<Constraint> constraints;
  std::vector<PlacedLoad> loads;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

/// A load is a character that stands on a dynamic body. The solver treats it as a point mass that moves with the body,
/// as far as the friction of its feet allows.
struct Load {
  struct Outcome {
    Vector3 force;
    float speed;  // in a stock world: of the ground along `down`, when that step began
  };

  Vector3 arm;     // from the body's centre of mass, along the world's axes
  Vector3 down;    // the direction of its gravity
  float pull = 0;  // px/s² of gravity along `down`
  float mass = 0;
  float grip = 1;                 // friction: the most force across `down`, per unit of force along it
  Vector3 skid{};                 // the part of the velocity of its ground that it could not follow
  Vector3 prop{};                 // the normal of an obstacle that keeps it from going downhill, if any
  float propSpeed = 0;            // the obstacle's speed along `prop`
  std::optional<Outcome> last{};  // of the last step, on the same body
};

struct PlacedLoad {
  Slot slot;
  Load* load;
};

}  // namespace DaliDynamics::Internal

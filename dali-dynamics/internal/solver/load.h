#pragma once

#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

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
  Slot slot;
  Load* load;
};

}  // namespace DaliDynamics::Internal

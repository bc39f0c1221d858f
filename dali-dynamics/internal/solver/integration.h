#pragma once

#include <dali-dynamics/internal/solver/body.h>

// How one body goes through a step, apart from what its constraints do to it.
namespace DaliDynamics::Internal {

/// How far a step takes a body.
struct Displacement {
  btVector3 moved;
  btVector3 turned;  // a rotation vector
};

/// Works out a dynamic body's acceleration, and how far any body is expected to go. Returns false if that is past
/// all bounds. `gravity` is in px/s², and `unit` the metres in a pixel.
bool Predict(Body& body, const btVector3& gravity, float unit, float step);

/// Takes a body that nothing constrains along its exact parabola, and gives it the velocities of the step's end.
inline Displacement Fly(Body& body, float step) {
  const btVector3 gain = body.acceleration * step;
  const btVector3 spinGain = body.torque.isZero() ? Zero() : body.GetInverseInertia() * body.torque * step;
  body.velocity += gain;
  body.spin += spinGain;
  return {(body.velocity - gain / 2) * step, (body.spin - spinGain / 2) * step};
}

/// Moves a dynamic body, whose velocities are those of the step's end. Returns false, and leaves it, if that would take
/// it past all bounds.
bool Advance(Body& body, const Displacement& displacement, float step);

/// The same for a body that is already there.
void FinishStep(Body& body, const Displacement& displacement, float step);

/// Counts a step toward its sleep, or starts the count afresh, once nothing more will move it in that step.
void JudgeStillness(Body& body, float step);

/// Whether it would end the step within all bounds.
bool StaysInBounds(const Body& body, const Displacement& displacement);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Solves the commonest joint, a free hinge in a planar world, in a tenth of the time of the general routine.
class PinSolver {
 public:
  explicit PinSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Begin(const Softness& softness, float subStep);
  /// Gives its number.
  std::uint32_t Add(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB);
  void WarmStart();
  void SolveBiased();
  /// Follows the bodies to where they are now, and takes back the speed that the bias added.
  void SolveRelaxed();
  void Finish(int subSteps);
  /// Adds the two rows of the pin with that number.
  void ListRows(std::uint32_t number, std::vector<ScalarRow>& rows) const;

 private:
  struct Pin {
    Joint* joint;
    std::uint32_t slotA;
    std::uint32_t slotB;
    Vector2 startArmA;
    Vector2 startArmB;
    Vector2 between;  // the centres of mass, at the start
    float fastestPull;
    Vector2 armA{};
    Vector2 armB{};
    Vector2 separation{};
    std::array<float, 3> mass{};  // xx, xy and yy
    Vector2 impulse{};
    Vector2 total{};
  };

  void Measure(Pin& pin) const;
  /// The impulse that would stop the two pivots, plus that much speed, from parting.
  Vector2 FindImpulse(const Pin& pin, const Vector2& bias) const;
  void Apply(const Pin& pin, const Vector2& impulse);

  SolverBodies& mBodies;
  Softness mSoftness{};
  float mSubStep = 0;
  std::vector<Pin> mPins;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/solver/contact-batch.h>
#include <dali-dynamics/internal/bullet/solver/solver-bodies.h>
#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {

/// A joint that is open by more than this, in px, is strained.
inline constexpr float STRAINED_SEPARATION = 8;

/// Solves the commonest joint, a free hinge in a planar world, in a tenth of the time of the general routine.
class PinSolver {
 public:
  explicit PinSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Begin(const Softness& softness, float subStep);
  void Add(Joint& joint);
  void WarmStart();
  void SolveBiased();
  /// Follows the bodies to where they are now, and takes back the speed that pushing added.
  void SolveRelaxed();
  void Finish(int subSteps);
  /// Adds the joint's two rows, if it is one of these.
  void ListRows(const Joint& joint, std::vector<ScalarRow>& rows) const;
  void ReleaseScratch() { Release(mPins); }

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

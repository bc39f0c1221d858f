#pragma once

#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Tension swings a link into line like a spring. Where that would ring faster than the sub-steps can follow, the link
/// gets a extraInertia: extra inertia against turning (Andrews and others, Geometric Stiffness for Real-time
/// Constrained Multibody Dynamics, 2017).
template <typename Space>
class ExtraInertia {
 public:
  explicit ExtraInertia(SpaceMotions<Space>& motions) : mMotions(motions) {}

  /// Notes the forces that the joints had in the last step.
  void Weigh(std::span<const PlannedJoint> joints);

  /// Fits a body's extraInertia to those, as its solve begins.
  void Refit(Slot slot, float subStep);

  /// A jerk can raise the tension within a step far past that. Between sub-steps this makes a extraInertia heavy enough
  /// for one joint, given the square of its impulse times its arm, and tells whether it had to.
  bool Steady(Slot slot, float squaredMoment, float subStep) {
    Link& link = mLinks[slot];
    const bool rings = squaredMoment > link.mostMoment * link.mostMoment;
    if (rings) {
      link.stiffness = 4 * std::sqrt(squaredMoment) / subStep;  // for two joints, and room to grow
      Fit(slot, mMotions[slot].extraInertia, subStep);
    }
    return rings;
  }

 private:
  /// What its joints do to a body's turning.
  struct Link {
    float stiffness = 0;           // kg·px²/s² for a radian
    float bracing = 0;             // kg·px²
    float mostMoment = UNBOUNDED;  // of one joint's impulse, that its extraInertia steadies
    float fitted = 0;              // the extraInertia that its acceleration allows for
  };

  /// Makes it at least that heavy.
  void Fit(Slot slot, float least, float subStep);

  SpaceMotions<Space>& mMotions;
  std::vector<Link> mLinks;  // by slot
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Tension pulls a link into line like a spring. Where that spring would oscillate faster than the sub-steps can
/// follow, the link gets extra rotational inertia (Andrews and others, Geometric Stiffness for Real-time Constrained
/// Multibody Dynamics, 2017).
template <typename Space>
class ExtraInertia {
 public:
  explicit ExtraInertia(SpaceMotions<Space>& motions) : mMotions(motions) {}

  /// Notes the forces that the joints had in the last step.
  void Weigh(std::span<const PlannedJoint> joints);

  /// Sets a body's extra inertia from the forces that Weigh() noted, as its solve begins.
  void Refit(Slot slot, float subStep);

  /// A jerk can raise the tension within a step far above the last step's. Between sub-steps, this raises the extra
  /// inertia to suit one joint, given the square of that joint's impulse times its arm. Returns whether it had to.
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
  /// How a body's joints affect its rotation.
  struct Link {
    float stiffness = 0;           // kg·px²/s² for a radian
    float bracing = 0;             // kg·px² of inertia that the pivots already add
    float mostMoment = UNBOUNDED;  // the largest impulse × arm of one joint at which the body is stable
    float fitted = 0;              // the extra inertia that its acceleration already allows for
  };

  /// Sets the body's extra inertia to what its joints need, but to no less than `least`.
  void Fit(Slot slot, float least, float subStep);

  SpaceMotions<Space>& mMotions;
  std::vector<Link> mLinks;  // by slot
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <dali-dynamics/internal/bullet/body.h>
#include <dali-dynamics/internal/common/joint-settings.h>

namespace DaliDynamics::Internal {

/// Bullet's six-axis constraint between two bodies. It measures the axes; the solver makes the rows, since Bullet's
/// have the wrong signs, capped springs, and no block solve.
class Joint : public btGeneric6DofSpring2Constraint {
 public:
  static constexpr std::size_t DISTANCE = JointSettings::DISTANCE;

  /// The axes at one moment. Positive values move B along, or turn it about, the direction.
  struct Reading {
    std::array<btVector3, JointSettings::AXIS_COUNT> directions;
    std::array<float, JointSettings::AXIS_COUNT> positions{};
    btVector3 pivotA;
    btVector3 pivotB;
  };
  /// The forces of the last step, which the next one starts from.
  struct AxisForces {
    float lower = 0;  // also of a lock
    float upper = 0;
    float spring = 0;
    float motor = 0;
  };

  /// `source` must outlive it.
  Joint(Body& first, Body& second, const JointSettings& source);

  Body& Other(const Body& body) const { return &body == &a ? b : a; }
  /// Takes on changed settings, and changed shapes of its bodies.
  void Refresh();
  Reading Read(const btTransform& poseA, const btTransform& poseB);
  Reading Read() { return Read(a.getWorldTransform(), b.getWorldTransform()); }
  /// How fast it closes a separation, in px/s. One that a teleport opened closes gently, so that nothing is flung.
  float GetFastestPull() const { return displaced ? 300 : 3000; }
  /// Whether it keeps its two pivots on one spot.
  bool HoldsPivots() const { return mHoldsPivots; }
  /// Whether it holds an angle that a load can bend.
  bool IsStiff() const { return mStiff; }
  /// How much its force resists a turn of one of its bodies, in kg·px²/s² for a radian.
  float GetTurningStiffness(const Body& body) const {
    return force.Length() * (&body == &a ? m_frameInA : m_frameInB).getOrigin().length();
  }
  /// Whether it only holds two points together in a plane.
  bool IsPin() const { return mPin; }
  bool HasRunningMotor() const;
  /// What its linear springs and motors gave in the last step, kg·px/s².
  float GetOwnForce() const;
  /// False for the axes that a planar world holds by itself.
  bool CanMoveAlong(std::size_t axis) const { return !mFlat || axis < 2 || axis > 4; }

  Body& a;
  Body& b;
  const JointSettings& settings;
  std::array<AxisForces, JointSettings::AXIS_COUNT> forces{};
  Vector2 pinForce;        // a pin's, in their place
  Vector3 force;           // on B, kg·px/s², the mean over the last step
  Vector3 torque;          // on B about its pivot
  bool displaced = false;  // it has been strained since it was made, or since a body of it was moved by hand
  bool strained = false;   // in the last step it was torn wide open
  ListSlot brokenSlot = NOT_LISTED;

 private:
  void ChooseRotationOrder();

  std::array<float, 3> mAngles{};  // followed past half a turn
  bool mHoldsPivots = false;
  bool mStiff = false;
  bool mPin = false;
  bool mFlat = false;  // only the angle about z can change
};

/// Whether a joint keeps the two from colliding.
inline bool AreJointedApart(const Body& a, const Body& b) {
  const Body& fewer = a.joints.size() < b.joints.size() ? a : b;
  const Body& other = &fewer == &a ? b : a;
  return std::any_of(fewer.joints.begin(), fewer.joints.end(),
                     [&](const Joint* joint) { return !joint->settings.collide && &joint->Other(fewer) == &other; });
}

}  // namespace DaliDynamics::Internal

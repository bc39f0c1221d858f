#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/joint-settings.h>
#include <dali-dynamics/internal/solver/body.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

/// The state of a joint with six degrees of freedom and a distance. It measures them; the solvers make the rows.
class Joint {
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
    float Total() const { return lower - upper + spring + motor; }

    float lower = 0;  // also of a lock
    float upper = 0;
    float spring = 0;
    float motor = 0;
    float relaxation = 0;  // the share of a lock or limit that came after the bodies had moved
  };
  /// In px, kg and s, or their angular kinds.
  struct AxisSpring {
    /// Per unit of speed, for a row that moves that mass.
    float GetDamping(float mass) const { return damping + 2 * dampingRatio * std::sqrt(stiffness * mass); }

    float stiffness = 0;  // 0 without a spring
    float damping = 0;
    float dampingRatio = 0;
    float rest = 0;
  };
  /// The levers through which an axis moves the two centres of mass.
  struct Levers {
    btVector3 linear;
    btVector3 aboutA;
    btVector3 aboutB;
  };

  /// Takes on changed settings, and changed shapes or poses of its bodies.
  void Refresh(const Body& a, const Body& b);
  Reading Read(const btTransform& poseA, const btTransform& poseB);
  Levers GetLevers(const Reading& reading, std::size_t axis, const btVector3& centreA, const btVector3& centreB) const;
  /// Whether an axis needs a row.
  bool ActsAlong(std::size_t axis) const {
    return (settings.axes[axis].IsActive() || IsTethered(axis)) && CanMoveAlong(axis);
  }
  /// False for the axes that a planar world holds by itself.
  bool CanMoveAlong(std::size_t axis) const { return !mFlat || axis < 2 || axis > 4; }
  /// `unit` is the metres in a pixel.
  AxisSpring GetSpring(std::size_t axis, float unit, float inverseMassA, float inverseMassB) const;
  /// The strongest force of an axis's motor; 0 without one.
  float GetMotorForce(std::size_t axis, float unit) const;
  /// A motor that has reached its limit stops, rather than fight it with all its force.
  float GetMotorSpeed(std::size_t axis, float position, float step) const;
  /// How fast it undoes an error along an axis.
  float GetFastestCorrection(std::size_t axis) const {
    return JointSettings::IsAngular(axis) ? FASTEST_JOINT_TURN : (displaced ? DEPENETRATION_SPEED : FASTEST_JOINT_PULL);
  }
  /// Whether it holds an angle that a load can bend.
  bool IsStiff() const { return mStiff; }
  /// Whether it only holds two points together in a plane.
  bool IsPin() const { return mPin; }
  /// Whether it holds its two pivots on one spot.
  bool HoldsPivots() const { return mHoldsPivots; }
  bool IsTorn() const { return opening > TORN_OPENING; }
  /// Whether a motor of it runs, and has not stalled.
  bool HasTurningMotor() const { return mMotorised && mStalledSeconds < TIME_TO_SLEEP; }
  /// Whether one also gets farther than it has been, which a weak one that only swings its load does not.
  bool HasGainingMotor() const { return mMotorised && mLaggingSeconds < TIME_TO_SLEEP; }
  /// Notes how far its motors have got in a step.
  void FollowMotors(const Body& a, const Body& b, float step);
  /// Whether it has a spring or a motor.
  bool HasActuators() const { return !mPassive; }
  bool HasMotor() const { return mMotorised; }
  /// In rad/s: how fast its pivots go round, or its tension would swing the ends of a rope to and fro.
  float GetPace(const Body& a, const Body& b) const;
  /// What its linear springs and motors gave in the last step, kg·px/s².
  float GetOwnForce() const;

  /// Lists its state, but not its settings.
  void Serialize(Archive& archive);

  // First, all that a step reads and writes of a pin.
  Vector3 force;     // on B, kg·px/s², the mean over the last step
  Vector2 pinForce;  // a pin's, in the place of `forces`
  Vector2 pinRelaxation;
  float opening = 0;       // px, after the last step
  bool displaced = false;  // it has been torn since it was made, or since a body of it was moved by hand
  bool stiffened = false;  // in the last step, as part of a heavy linkage

  Vector3 torque;      // on B about its pivot
  btTransform frameA;  // from A's centre of mass
  btTransform frameB;
  std::array<AxisForces, JointSettings::AXIS_COUNT> forces{};
  JointSettings settings;

 private:
  /// Of the three Euler angles.
  enum class RotationOrder : std::uint8_t { XYZ, YXZ, XZY };

  bool IsTethered(std::size_t axis) const;
  void ChooseRotationOrder();
  void ReadEulerAngles(const btMatrix3x3& basisA, const btMatrix3x3& basisB, Reading& reading) const;

  std::optional<std::array<float, 6>> mMotorMarks;  // where the axes were when one last moved
  std::array<float, 6> mMotorLags{};                // of the marks, behind the farthest that they have been
  float mStalledSeconds = 0;
  float mLaggingSeconds = 0;
  std::array<float, 3> mAngles{};  // followed past half a turn
  RotationOrder mOrder = RotationOrder::XYZ;
  bool mHoldsPivots = false;  // on one spot
  bool mStiff = false;
  bool mPin = false;
  bool mPassive = false;
  bool mMotorised = false;
  bool mPlanar = false;
  bool mFlat = false;  // only the angle about z can change
};

/// An impulse that acts where a sub-step began keeps the energy, as in RATTLE (Andersen, 1983), and one that acts where
/// it ends loses some, which a very fast turn needs. This is the share that acts at the start, for a turn by that
/// angle.
inline float GetLosslessShare(float angle) {
  return std::clamp((SLOWEST_DAMPED_TURN - angle) / (SLOWEST_DAMPED_TURN - FASTEST_LOSSLESS_TURN), 0.0F, 1.0F);
}

/// Drawing a torn joint together leaks into speed, which this keeps from building up.
void DampTornJoint(const Body& a, const Body& b, float step);

}  // namespace DaliDynamics::Internal

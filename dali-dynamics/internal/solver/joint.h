#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/joint-settings.h>
#include <dali-dynamics/internal/solver/body.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

/// The state of a joint with seven axes: six degrees of freedom and a distance. This class measures the axes, and the
/// solvers make the rows.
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
  /// The forces of the last step, for warm starting.
  struct AxisForces {
    float Total() const { return lower - upper + spring + motor; }

    float lower = 0;  // also of a lock
    float upper = 0;
    float spring = 0;
    float motor = 0;
    float relaxation = 0;  // the part of a lock's or limit's force that the relaxation pass added
  };
  /// In px, kg and s, or their angular equivalents.
  struct AxisSpring {
    /// The damping force per unit of speed, for a row with that effective mass.
    float GetDamping(float mass) const { return damping + 2 * dampingRatio * std::sqrt(stiffness * mass); }

    float stiffness = 0;  // 0 without a spring
    float damping = 0;
    float dampingRatio = 0;
    float rest = 0;
  };
  /// An axis's Jacobian: its linear direction, and its torque arms about the two centres of mass.
  struct Levers {
    btVector3 linear;
    btVector3 aboutA;
    btVector3 aboutB;
  };

  /// Call when the settings have changed, or the shapes or poses of the bodies.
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
  /// The top speed at which the joint corrects an error along an axis.
  float GetFastestCorrection(std::size_t axis) const {
    return JointSettings::IsAngular(axis) ? FASTEST_JOINT_TURN : (displaced ? DEPENETRATION_SPEED : FASTEST_JOINT_PULL);
  }
  /// Whether the joint locks all rotation, as a weld does, so that a load can bend it.
  bool IsWeld() const { return mWeld; }
  /// Whether it only holds two points together in a plane.
  bool IsPin() const { return mPin; }
  /// Whether it holds its two pivots on one spot.
  bool HoldsPivots() const { return mHoldsPivots; }
  bool IsTorn() const { return opening > TORN_OPENING; }
  /// Whether one of the joint's motors is running, and has not stalled.
  bool HasTurningMotor() const { return mMotorised && mStalledSeconds < TIME_TO_SLEEP; }
  /// Whether a motor is also getting farther than it has been before. A weak motor that only swings its load is not.
  bool HasGainingMotor() const { return mMotorised && mLaggingSeconds < TIME_TO_SLEEP; }
  /// Notes how far its motors have got in a step.
  void FollowMotors(const Body& a, const Body& b, float step);
  /// Whether it has a spring or a motor.
  bool HasActuators() const { return !mPassive; }
  bool HasMotor() const { return mMotorised; }
  /// In rad/s: how fast its pivots go round, or its tension would swing the ends of a rope to and fro.
  float GetPace(const Body& a, const Body& b) const;
  /// The force of the joint's linear springs and motors in the last step, in kg·px/s².
  float GetOwnForce() const;

  /// Lists its state, but not its settings.
  void Serialize(Archive& archive);

  // The fields that a step uses for a pin come first, so that they lie together in memory.
  Vector3 force;     // on B, kg·px/s², the mean over the last step
  Vector2 pinForce;  // a pin's, in the place of `forces`
  Vector2 pinRelaxation;
  float opening = 0;       // px of position error, after the last step
  bool displaced = false;  // torn ever since it was made, or since user code placed one of its bodies
  bool stiffened = false;  // in the last step, as part of a heavy linkage

  Vector3 torque;      // on B about its pivot
  btTransform frameA;  // from A's centre of mass
  btTransform frameB;
  std::array<AxisForces, JointSettings::AXIS_COUNT> forces{};
  JointSettings settings;

 private:
  /// The order of the three Euler angles.
  enum class RotationOrder : std::uint8_t { XYZ, YXZ, XZY };

  bool IsTethered(std::size_t axis) const;
  void ChooseRotationOrder();
  void ReadEulerAngles(const btMatrix3x3& basisA, const btMatrix3x3& basisB, Reading& reading) const;

  std::optional<std::array<float, 6>> mMotorMarks;  // where the axes were when one last moved
  std::array<float, 6> mMotorLags{};                // how far each mark is behind the farthest that it has been
  float mStalledSeconds = 0;
  float mLaggingSeconds = 0;
  std::array<float, 3> mAngles{};  // unwrapped, so they may exceed ±π
  RotationOrder mOrder = RotationOrder::XYZ;
  bool mHoldsPivots = false;  // on one spot
  bool mWeld = false;
  bool mPin = false;
  bool mPassive = false;
  bool mMotorised = false;
  bool mPlanar = false;
  bool mFlat = false;  // only the angle about z can change
};

/// An impulse that acts at the pose where a sub-step began conserves energy, as in RATTLE (Andersen, 1983). One that
/// acts at the final pose loses some, which keeps a very fast rotation stable. This returns the "lossless" share, which
/// acts at the start, for a rotation by `angle` in the sub-step.
inline float GetLosslessShare(float angle) {
  return std::clamp((SLOWEST_DAMPED_TURN - angle) / (SLOWEST_DAMPED_TURN - FASTEST_LOSSLESS_TURN), 0.0F, 1.0F);
}

/// Pulling a torn joint together leaves its bodies with some speed. This damps that speed, so that it cannot build up.
void DampTornJoint(const Body& a, const Body& b, float step);

}  // namespace DaliDynamics::Internal

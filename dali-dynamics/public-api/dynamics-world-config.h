#pragma once

#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/vector3.h>

namespace DaliDynamics {

/// Describes a world. It is copied by Stage::InitializeDynamics().
class DALI_DYNAMICS_API DynamicsWorldConfig : public BaseHandle {
 public:
  /// The kinds of world.
  enum WorldType {
    RIGID,  ///< rigid bodies only
    SOFT    ///< soft bodies too
  };

  /// Whose algorithms find and solve the contacts in Bullet's world.
  enum Tuning {
    TUNED,  ///< ours are plugged in, and every guarantee holds
    STOCK   ///< Bullet's own, with btSequentialImpulseConstraintSolver; it has no soft bodies
  };

  /// With every default.
  static DynamicsWorldConfig New();
  /// For an interface: planar, with a settle time of 3 s and a gravity tolerance of 0.2 m/s².
  static DynamicsWorldConfig NewInterface();
  /// For DALi's pointer spelling.
  const DynamicsWorldConfig* operator->() const { return this; }

  /// Default: RIGID.
  void SetType(WorldType type) const;
  /// See SetType().
  WorldType GetType() const;
  /// Default: TUNED.
  void SetTuning(Tuning tuning) const;
  /// See SetTuning().
  Tuning GetTuning() const;
  /// The world's first gravity, in m/s². Default: (0, 10, 0).
  void SetGravity(const Vector3& gravity) const;
  /// See SetGravity().
  Vector3 GetGravity() const;
  /// The metres in one pixel, which relate gravity and forces to the stage. Default: 0.01.
  void SetUnit(float metresPerUnit) const;
  /// See SetUnit().
  float GetUnit() const;
  /// Ticks in a second. Raise it to answer input faster on a fast display. Default: 60.
  void SetTickRate(float hertz) const;
  /// See SetTickRate().
  float GetTickRate() const;
  /// Simulation steps in each tick. Each costs as much as a tick. Default: 1.
  void SetSimulationSubSteps(int subSteps) const;
  /// See SetSimulationSubSteps().
  int GetSimulationSubSteps() const;
  /// In a planar world bodies move in XY and turn about z only, and depth is ignored. Default: false.
  void SetPlanar(bool planar) const;
  /// See SetPlanar().
  bool IsPlanar() const;
  /// Whether bodies may fall asleep. Default: true.
  void SetSleepEnabled(bool enabled) const;
  /// See SetSleepEnabled().
  bool GetSleepEnabled() const;
  /// What has been left alone for this long is slowed smoothly until it rests. 0 is never. Default: 0.
  void SetSettleTime(float seconds) const;
  /// See SetSettleTime().
  float GetSettleTime() const;
  /// Sleepers ignore gravity that stays within this many m/s² of what they fell asleep under. Default: 0.
  void SetGravityTolerance(float tolerance) const;
  /// See SetGravityTolerance().
  float GetGravityTolerance() const;
  /// Whether the solver uses AVX2 where the processor has it. The results have the same bits either way. Default: true.
  void SetWideVectorsEnabled(bool enabled) const;
  /// See SetWideVectorsEnabled().
  bool GetWideVectorsEnabled() const;
  /// The most threads that a tick may use, the caller's included; 0 means one for each core. Any count gives the same
  /// bits, and your code is called only on the caller's thread. A library built without oneTBB uses one. Default: 1.
  void SetThreadCount(int count) const;
  /// See SetThreadCount().
  int GetThreadCount() const;
};

}  // namespace DaliDynamics

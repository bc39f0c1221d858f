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

  /// Which collision algorithms and solver run in Bullet's world.
  enum Tuning {
    TUNED,  ///< this library's, for which all of the documented guarantees hold
    STOCK   ///< Bullet's own, to compare with or to plug in your own solver; no soft bodies
  };

  /// With every default.
  static DynamicsWorldConfig New();
  /// The defaults for a user interface, which should come to rest: planar, with a settle time of 3 s and a gravity
  /// tolerance of 0.2 m/s².
  static DynamicsWorldConfig NewInterface();
  /// For DALi's pointer spelling.
  const DynamicsWorldConfig* operator->() const { return this; }
  /// Makes it empty.
  DynamicsWorldConfig& operator=(std::nullptr_t /*null*/) { return *this = DynamicsWorldConfig(); }

  /// Default: RIGID.
  void SetType(WorldType type) const;
  /// See SetType().
  WorldType GetType() const;
  /// Default: TUNED.
  void SetTuning(Tuning tuning) const;
  /// See SetTuning().
  Tuning GetTuning() const;
  /// The initial gravity, in m/s² in simulation space, where y points down. Default: (0, 10, 0).
  void SetGravity(const Vector3& gravity) const;
  /// See SetGravity().
  Vector3 GetGravity() const;
  /// Metres per px. It converts gravity, forces and densities; lengths and velocities are always in px. Default: 0.01,
  /// so the default gravity is 1,000 px/s².
  void SetUnit(float metresPerUnit) const;
  /// See SetUnit().
  float GetUnit() const;
  /// Ticks, or fixed time steps, per second. Raise it to answer input sooner on a fast display. Default: 60.
  void SetTickRate(float hertz) const;
  /// See SetTickRate().
  float GetTickRate() const;
  /// Divides each tick into steps, for stiffer piles and chains. Each is a full step with collision detection, and
  /// costs as much as an undivided tick. Default: 1.
  void SetSimulationSubSteps(int subSteps) const;
  /// See SetSimulationSubSteps().
  int GetSimulationSubSteps() const;
  /// Makes the world 2D: bodies move in XY and rotate about z only, and depth is ignored. Default: false.
  void SetPlanar(bool planar) const;
  /// See SetPlanar().
  bool IsPlanar() const;
  /// Whether bodies may fall asleep. Default: true.
  void SetSleepEnabled(bool enabled) const;
  /// See SetSleepEnabled().
  bool GetSleepEnabled() const;
  /// Bodies that nothing has disturbed for this long are slowed smoothly to rest, so that the stage goes idle even if
  /// they would roll or swing for ever. 0 turns this off. Default: 0.
  void SetSettleTime(float seconds) const;
  /// See SetSettleTime().
  float GetSettleTime() const;
  /// How much gravity must change to wake a body, in m/s², counted from when it fell asleep. Set it above the noise of
  /// an accelerometer that feeds DynamicsWorld::SetGravity(). Default: 0.
  void SetGravityTolerance(float tolerance) const;
  /// See SetGravityTolerance().
  float GetGravityTolerance() const;
  /// Whether the solver uses AVX2 where the processor has it. Results are bit-identical either way. Default: true.
  void SetWideVectorsEnabled(bool enabled) const;
  /// See SetWideVectorsEnabled().
  bool GetWideVectorsEnabled() const;
  /// The most threads that a tick may use, the caller's included; 0 means one for each core. Results are bit-identical
  /// for any count, and your code is called only on the caller's thread. A build without oneTBB uses one. Default: 1.
  void SetThreadCount(int count) const;
  /// See SetThreadCount().
  int GetThreadCount() const;
};

}  // namespace DaliDynamics

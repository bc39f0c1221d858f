#pragma once

#include <dali-dynamics/internal/common/collision-filter.h>
#include <dali-dynamics/internal/common/slim.h>
#include <dali-dynamics/internal/common/tuning.h>
#include <dali-dynamics/public-api/dynamics-world-config.h>

#include <optional>

namespace DaliDynamics::Internal {

/// How a body behaves, apart from its shape.
struct BodySettings {
  bool operator==(const BodySettings&) const = default;

  CollisionFilter filter;
  std::uint32_t sensorMask = 0;
  float mass = 1;
  float elasticity = 0.85F;
  float friction = 0.5F;
  float linearDamping = 0;
  float angularDamping = 0;
  float rollingResistance = 0;
  float gravityScale = 1;
  float linearSleepVelocity = 1;
  std::optional<float> angularSleepVelocity;
  Vector3 oneWay;
  Vector3 surfaceVelocity;
  Vector3 constantForce;  // N
  bool sensor = false;
  bool kinematic = false;
  bool guided = false;  // GoHome() is moving the body, which makes a dynamic body kinematic meanwhile
  bool rotationLocked = false;
  bool sleepEnabled = true;
  bool modifiesContacts = false;
};

struct SoftSettings {
  float stiffness = 1;
  float anchorHardness = 0.7F;
  float volumeConservation = 0;
  float shapeConservation = 0;
  bool conservesVolume = false;
  bool conservesShape = false;
};

struct WorldSettings {
  /// A tuned world plugs this library's narrowphase and solver into Bullet. A stock world runs Bullet's own.
  bool IsTuned() const { return IS_SLIM || tuning == DynamicsWorldConfig::TUNED; }

  /// The duration of one Bullet step, in seconds.
  float GetStep() const { return static_cast<float>(1.0 / tickRate) / static_cast<float>(subSteps); }

  /// The acceleration, in px/s², up to which a pull may be mere noise. It is 0 unless the world has a gravity tolerance
  /// and its gravity is within that tolerance of zero.
  float GetFaintestPull() const {
    if (gravityTolerance == 0 || gravity.Length() > gravityTolerance) {
      return 0;
    }
    return gravity == Vector3::ZERO ? FAINTEST_PULL : gravityTolerance / unit;
  }

  DynamicsWorldConfig::WorldType type = DynamicsWorldConfig::RIGID;
  DynamicsWorldConfig::Tuning tuning = DynamicsWorldConfig::TUNED;
  Vector3 gravity{0, 10, 0};   // m/s²
  float unit = 0.01F;          // metres in a pixel
  float gravityTolerance = 0;  // m/s²
  float settleTime = 0;        // s; 0 is never
  float tickRate = 60;
  int subSteps = 1;
  int threads = 1;  // 0 is one for each core
  bool planar = false;
  bool sleepEnabled = true;
  bool wideVectors = true;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/quaternion.h>
#include <dali-dynamics/public-api/spring.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace DaliDynamics::Internal {

/// What a joint does. Lengths are in px, and forces as the user gave them, in N and N·m.
struct JointSettings {
  /// After three linear and three angular axes comes the distance between the pivots, for ropes and springs.
  static constexpr std::size_t DISTANCE = 6;
  static constexpr std::size_t AXIS_COUNT = 7;

  static bool IsAngular(std::size_t axis) { return axis >= 3 && axis < DISTANCE; }

  struct Axis {
    bool operator==(const Axis&) const = default;
    bool IsFree() const { return lower > upper; }
    bool IsLocked() const { return lower == upper; }
    bool IsActive() const { return !IsFree() || spring || motor; }
    void Free() {
      lower = 1;
      upper = -1;
    }

    float lower = 0;
    float upper = 0;
    float stiffness = 0;
    float damping = 0.5F;
    float centre = 0.5F;
    float motorVelocity = 0;
    float motorForce = Limits::FORCE;
    bool spring = false;
    bool motor = false;
  };
  struct Frame {
    bool operator==(const Frame&) const = default;
    Vector3 pivot;  // in the actor's own space
    Quaternion orientation;
  };

  /// Pins a vertex of B, a soft body, to A.
  struct Anchor {
    bool operator==(const Anchor&) const = default;
    std::uint32_t vertex;
    bool collides;
    std::optional<Vector3> point;  // in A's own space; set once both bodies are in the same world
  };

  JointSettings() { axes[DISTANCE].Free(); }
  bool operator==(const JointSettings&) const = default;

  std::array<Axis, AXIS_COUNT> axes;
  Frame frameA;
  Frame frameB;
  std::optional<Spring> tether;  // a spring that pulls the pivots to `length` apart
  std::vector<Anchor> anchors;
  float length = 0;
  float breakingForce = Limits::FORCE;
  bool collide = false;
  bool suspension = false;  // the tether acts only along linear x, and its constants are per kg of A
};

}  // namespace DaliDynamics::Internal

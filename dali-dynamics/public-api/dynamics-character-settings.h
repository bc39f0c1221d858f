#pragma once

#include <dali-dynamics/public-api/collision-groups.h>
#include <dali-dynamics/public-api/dynamics-shape.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>

namespace DaliDynamics {

/// The settings that a DynamicsCharacterConfig gives to a new character, and that a DynamicsCharacter lets you change
/// at any time.
class DALI_DYNAMICS_API DynamicsCharacterSettings : public BaseHandle {
 public:
  /// The shape, without the actor's scale. A fitted shape has the actor's current size, or 1 px on a config.
  DynamicsShape GetShape() const;
  /// Its up direction, in simulation space. For a top-down game in a planar world use (0, 0, 1), which makes every
  /// surface a wall. Default: (0, -1, 0).
  void SetUp(const Vector3& up) const;
  /// With length 1.
  Vector3 GetUp() const;
  /// The steepest ground that it stands on and walks up, from 0° to 90°. Default: 50°.
  void SetMaxSlope(Degree slope) const;
  /// See SetMaxSlope().
  Degree GetMaxSlope() const;
  /// The highest step that it walks up, in px; 0 turns stair walking off. Default: a quarter of its height.
  void SetStepHeight(float height) const;
  /// Empty until set.
  std::optional<float> GetStepHeight() const;
  /// How far it snaps down to stay on the ground, on stairs and slopes, in px; 0 turns that off. Default: 0.3 of its
  /// height.
  void SetStickDistance(float distance) const;
  /// Empty until set.
  std::optional<float> GetStickDistance() const;

  /// Its mass in kg, which sets the weight that it puts on a dynamic body that it stands on. Default: 70.
  void SetMass(float mass) const;
  /// See SetMass().
  float GetMass() const;
  /// The most force with which it pushes dynamic bodies, in N. Default: 100.
  void SetStrength(float strength) const;
  /// See SetStrength().
  float GetStrength() const;
  /// Multiplies the world's gravity, for its weight and while the stage drives it. Default: 1.
  void SetGravityScale(float scale) const;
  /// See SetGravityScale().
  float GetGravityScale() const;
  /// How long after walking off the ground it can still jump, in s. Default: 0.1.
  void SetCoyoteTime(float seconds) const;
  /// See SetCoyoteTime().
  float GetCoyoteTime() const;
  /// How long a Jump() in the air is remembered, to be made on landing, in s. Default: 0.1.
  void SetJumpBufferTime(float seconds) const;
  /// See SetJumpBufferTime().
  float GetJumpBufferTime() const;
  /// How slowly the sideways part of a KnockBack() fades, in s: a knock-back of v px/s carries the character v times
  /// this many px. Default: 0.2.
  void SetKnockBackTime(float seconds) const;
  /// See SetKnockBackTime().
  float GetKnockBackTime() const;

  /// The groups it belongs to, as for a body. Default: 1.
  void SetCollisionGroup(std::uint32_t bits) const;
  /// The same, for DALi's 16-bit groups. The value is not sign-extended.
  template <std::same_as<short> Short>
  void SetCollisionGroup(Short bits) const {
    SetCollisionGroup(Detail::Widen(bits));
  }
  /// See SetCollisionGroup().
  std::uint32_t GetCollisionGroup() const;
  /// The groups that it collides with, as for a body. Default: all 32.
  void SetCollisionMask(std::uint32_t bits) const;
  /// See SetCollisionMask().
  std::uint32_t GetCollisionMask() const;
  /// Sets the mask to these groups.
  void SetCollidesWith(std::initializer_list<std::uint32_t> groups) const { SetCollisionMask(Detail::Unite(groups)); }
  /// Sets the mask to this group.
  void SetCollidesWith(std::uint32_t group) const { SetCollisionMask(group); }
  /// The same, for one of DALi's 16-bit groups.
  template <std::same_as<short> Short>
  void SetCollidesWith(Short group) const {
    SetCollisionMask(Detail::Widen(group));
  }
  /// Sets the mask to the groups in any range.
  template <std::ranges::input_range Range>
  void SetCollidesWith(Range&& groups) const {
    SetCollisionMask(Detail::Unite(groups));
  }
  /// Overrides groups and masks, as for a body: the same positive index always collides, and the same negative index
  /// never does. Default: 0.
  void SetCollisionGroupIndex(std::int32_t index) const;
  /// See SetCollisionGroupIndex().
  std::int32_t GetCollisionGroupIndex() const;

  /// Yours to use. Other characters' contacts carry it. Default: 0.
  void SetUserData(std::uint64_t data) const;
  /// See SetUserData().
  std::uint64_t GetUserData() const;
};

}  // namespace DaliDynamics

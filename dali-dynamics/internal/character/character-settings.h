#pragma once

#include <dali-dynamics/internal/dynamics/settings-state.h>

namespace DaliDynamics::Internal {

/// How a character behaves, apart from what it shares with a body: its shape, filter and user data.
struct CharacterSettings {
  bool operator==(const CharacterSettings&) const = default;

  Vector3 up{0, -1, 0};
  float maxSlopeDegrees = 50;
  std::optional<float> stepHeight;
  std::optional<float> stickDistance;
  float mass = 70;
  float strength = 100;
  float gravityScale = 1;
  float coyoteTime = 0.1F;
  float jumpBufferTime = 0.1F;
  float knockBackTime = 0.2F;
};

/// The base that a config and a character share. Both also derive from SettingsState.
class CharacterSettingsOwner {
 public:
  virtual ~CharacterSettingsOwner() = default;
  virtual void SetFilter(const CollisionFilter& filter) = 0;
  virtual void OnTraitsChanged() {}

  CharacterSettings traits;
};

class CharacterConfigState final : public SettingsState, public CharacterSettingsOwner {
 public:
  CharacterConfigState();

  const BodySettings& GetSettings() const override { return mSettings; }
  void SetSettings(const Call& /*call*/, const BodySettings& changed) override { mSettings = changed; }
  void SetFilter(const CollisionFilter& filter) override { mSettings.filter = filter; }

 private:
  BodySettings mSettings;
};

/// Refuses a shape that is not convex.
ShapeChoice ChooseConvexShape(const Call& call, const DynamicsShape& shape);

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/internal/geometry/shape-data.h>
#include <dali-dynamics/internal/scene/node.h>
#include <dali-dynamics/public-api/dynamics-body-config.h>

namespace DaliDynamics::Internal {

/// A body's shape, as the user gave it.
struct ShapeChoice {
  bool operator==(const ShapeChoice&) const = default;

  /// Resolves the choice for a body of `actor`: a MESH without a shape takes the actor's mesh, or is refused if the
  /// actor has none.
  ShapeChoice ResolveFor(const Call& call, const Node* actor) const;

  /// Refuses a Bullet shape that only static and kinematic bodies may have, if the settings are those of a dynamic
  /// body.
  void RequireFitFor(const Call& call, const BodySettings& settings) const;

  DynamicsShape shape;  // if empty, a shape of `type` is fitted to the actor's size
  DynamicsShape::ShapeType type = DynamicsShape::CUBE;
  float cornerRadius = 8;
  bool byType = true;
};

/// The object behind DynamicsBodySettings: a config or a body.
class SettingsState : public Object {
 public:
  virtual const BodySettings& GetSettings() const = 0;
  virtual void SetSettings(const Call& call, const BodySettings& changed) = 0;
  virtual void SetShapeChoice(const Call& /*call*/, const ShapeChoice& choice) { mShapeChoice = choice; }
  const ShapeChoice& GetShapeChoice() const { return mShapeChoice; }
  /// The size to which a shape is fitted when only its type is given.
  virtual Vector3 GetFitSize() const { return Vector3::ZERO; }

  virtual void SetDensity(const Call& /*call*/, float changed) { density = changed; }
  /// Brings the mass up to date, if it is computed from a density.
  virtual void Weigh() {}

  std::uint64_t userData = 0;
  float density = 0;  // 0 if the mass is fixed

 private:
  ShapeChoice mShapeChoice;
};

class BodyConfigState final : public SettingsState {
 public:
  const BodySettings& GetSettings() const override { return mSettings; }
  void SetSettings(const Call& /*call*/, const BodySettings& changed) override { mSettings = changed; }

  DynamicsBodyConfig::BodyType type = DynamicsBodyConfig::RIGID;
  SoftSettings soft;

 private:
  BodySettings mSettings;
};

struct WorldConfigState final : Object {
  WorldSettings settings;
};

}  // namespace DaliDynamics::Internal

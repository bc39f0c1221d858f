#pragma once

#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/dynamics-field.h>
#include <dali-dynamics/public-api/dynamics-world.h>

#include <optional>
#include <utility>

#include "refusal.h"

namespace DaliDynamics::Adaptor {

// The underlying type is int, so that it can hold any number that QML passes in.
enum class FieldType : int { RADIAL, LINEAR, SPRING, DRAG, MANY_BODY, NOISE, TURBULENCE };

/// The settings that are fixed when a DynamicsField is created.
struct FieldRecipe {
  bool operator==(const FieldRecipe&) const = default;

  FieldType type;
  float acceleration;
  Vector3 direction;
  float rate;  // of drag in 1/s, or of turbulence in degrees a second
  float seconds;
  float bounce;
  float size;
  float changeRate;
};

struct FieldSettings {
  FieldRecipe recipe;
  Vector3 position;
  Region region;
  std::optional<float> falloff;  // by default, the type's own
  float strength;
  float coreRadius;
  std::uint32_t mask;
  bool enabled;
};

/// A field whose settings can all change. It recreates its DynamicsField when the core has no setter for a change.
class HostedField {
 public:
  HostedField() = default;
  HostedField(const HostedField&) = delete;
  HostedField& operator=(const HostedField&) = delete;
  ~HostedField() { Remove(); }

  void Apply(const DynamicsWorld& world, const FieldSettings& settings) {
    if (mField && settings.recipe == mRecipe && (settings.falloff || !mHasFalloff)) {
      Configure(mField, settings);
    } else {
      const DynamicsField field = Make(world, settings.recipe);
      try {
        Configure(field, settings);
      } catch (const DaliException&) {
        field.Remove();
        throw;
      }
      Remove();
      mField = field;
      mRecipe = settings.recipe;
    }
    mHasFalloff = settings.falloff.has_value();
  }

  void Remove() {
    if (const DynamicsField old = std::exchange(mField, {})) {
      old.Remove();
    }
  }

 private:
  static DynamicsField Make(const DynamicsWorld& world, const FieldRecipe& recipe) {
    switch (recipe.type) {
      case FieldType::RADIAL:
        return DynamicsField::NewRadial(world, {}, recipe.acceleration);
      case FieldType::LINEAR:
        return DynamicsField::NewLinear(world, recipe.direction.Normalized() * recipe.acceleration);
      case FieldType::SPRING:
        return DynamicsField::NewSpring(world, {}, Spring::FromDuration(recipe.seconds, recipe.bounce));
      case FieldType::DRAG:
        return DynamicsField::NewDrag(world, recipe.rate);
      case FieldType::MANY_BODY:
        return DynamicsField::NewManyBody(world, recipe.acceleration);
      case FieldType::NOISE:
        return DynamicsField::NewNoise(world, recipe.acceleration, recipe.size, recipe.changeRate);
      case FieldType::TURBULENCE:
        return DynamicsField::NewTurbulence(world, Radian(Degree(recipe.rate)).radian, recipe.size, recipe.changeRate);
    }
    Refuse("Field", "it must be one of Field's types, such as Field.Radial");
  }

  static void Configure(const DynamicsField& field, const FieldSettings& settings) {
    field.SetPosition(settings.position);
    field.SetRegion(settings.region);
    if (settings.falloff) {
      field.SetFalloff(*settings.falloff);
    }
    field.SetStrength(settings.strength);
    field.SetCoreRadius(settings.coreRadius);
    field.SetGroupMask(settings.mask);
    field.SetEnabled(settings.enabled);
  }

  DynamicsField mField;
  FieldRecipe mRecipe{};
  bool mHasFalloff = false;
};

}  // namespace DaliDynamics::Adaptor

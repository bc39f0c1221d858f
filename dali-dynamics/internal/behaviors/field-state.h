#pragma once

#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/behaviors/swarm.h>
#include <dali-dynamics/public-api/dynamics-field.h>

#include <variant>

namespace DaliDynamics::Internal {

/// What the fields do to one body in a tick.
struct FieldEffect {
  Vector3 acceleration;
  Spring response;  // how fast that falls with position and with speed
  bool restless = false;
  bool mutual = false;
};

/// The object behind a DynamicsField.
class FieldState final : public RegionalBehavior {
 public:
  struct Pattern {
    float size;
    float changeRate;
  };
  struct Drag {
    float rate;
  };
  struct Radial {
    float acceleration;
  };
  struct ManyBody {
    float acceleration;
    Swarm swarm;
  };
  struct Linear {
    Vector3 acceleration;
  };
  struct Noise {
    float acceleration;
    Pattern pattern;
  };
  struct Turbulence {
    float turnRate;
    Pattern pattern;
  };
  using Custom = std::function<Vector3(const FieldSample&)>;
  using Law = std::variant<Drag, Spring, Radial, ManyBody, Linear, Noise, Turbulence, Custom>;

  explicit FieldState(Law law) : mLaw(std::move(law)) {}

  /// Wakes what a change concerns, and offers itself for this tick.
  void Drive(float seconds) override;
  void Remove() override;
  void Serialize(StageArchive& archive) override;
  bool IsCustom() const { return std::holds_alternative<Custom>(mLaw); }
  /// Does the work that a tick's effects share.
  void PrepareForces(Engine& engine, float seconds);
  /// Adds to the effects on the awake bodies that it reaches, which are by slot.
  void AddEffects(const Engine& engine, float seconds, std::vector<BodyIndex>& scratch,
                  std::span<FieldEffect> effects) const;

  Vector3 position;
  float strength = 1;
  float falloff = 0;
  float coreRadius = 20;
  bool enabled = true;
  bool steady = true;

 private:
  /// The bodies that it acts on.
  struct Reach {
    bool Includes(const Body& body) const;

    Area area;
    std::uint32_t groups;
  };

  void WakeReached() const;
  void AddEffect(const Body& body, float seconds, FieldEffect& effect) const;
  float GetPattern(const Pattern& pattern, const Vector3& offset, std::uint32_t which) const;

  Law mLaw;
  std::optional<Reach> mReach;
  double mSeconds = 0;
};

/// Sums the fields' effects on each awake body.
class FieldSet {
 public:
  void Offer(FieldState& field) { mOffered.push_back(&field); }
  /// Takes up the tick's offers.
  void Apply(Scene& scene, float seconds);
  void Serialize(Archive& archive) { archive.Flag("fieldsInUse", mInUse); }

  std::vector<BodyIndex> scratch;  // for it, its fields and the monitors

 private:
  std::vector<FieldState*> mOffered;

  std::vector<FieldEffect> mEffects;  // by slot
  bool mInUse = false;                // bodies may still carry what an earlier tick gave them
};

}  // namespace DaliDynamics::Internal

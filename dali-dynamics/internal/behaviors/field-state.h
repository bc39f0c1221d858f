#pragma once

#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/behaviors/swarm.h>
#include <dali-dynamics/public-api/dynamics-field.h>

#include <variant>

namespace DaliDynamics::Internal {

/// What the fields do to one body in a tick.
struct FieldEffect {
  Vector3 acceleration;
  Spring response;  // how fast the acceleration falls with displacement (stiffness) and with velocity (damping)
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

  /// If the field has changed, wakes the bodies in its old and new reach. Then offers it to the FieldSet for this tick.
  void Drive(float seconds) override;
  void Remove() override;
  void Serialize(StageArchive& archive) override;
  bool IsCustom() const { return std::holds_alternative<Custom>(mLaw); }
  /// Does the once-per-tick work that AddEffects() relies on, which is summing the pulls of a many-body field.
  void PrepareForces(Engine& engine, float seconds);
  /// Adds this field's effect on each awake body that it reaches to `effects`, which is indexed by the body's slot.
  void AddEffects(const Engine& engine, float seconds, std::vector<BodyIndex>& scratch,
                  std::span<FieldEffect> effects) const;

  Vector3 position;
  float strength = 1;
  float falloff = 0;
  float coreRadius = 20;
  bool enabled = true;
  bool steady = true;

 private:
  /// Which bodies the field acts on.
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
  /// Applies the fields that were offered in this tick.
  void Apply(Scene& scene, float seconds);
  void Serialize(Archive& archive) { archive.Flag("fieldsInUse", mInUse); }

  std::vector<BodyIndex> scratch;  // shared by this class, the fields and the region monitors

 private:
  std::vector<FieldState*> mOffered;

  std::vector<FieldEffect> mEffects;  // indexed by the body's slot
  bool mInUse = false;  // a field has been applied, so bodies may still carry its acceleration from an earlier tick
};

}  // namespace DaliDynamics::Internal

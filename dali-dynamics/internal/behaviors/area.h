#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/public-api/region.h>

namespace DaliDynamics::Internal {

/// Where a Region is at one moment: a rectangle of any size, grown by a margin.
struct Area {
  /// None while its actor is not on that stage, or has no extent, like a minimised window.
  static std::optional<Area> Locate(const Region& region, const Scene& scene);
  bool operator==(const Area&) const = default;

  /// How far outside a point is; negative inside.
  float GetDistance(const Vector3& point) const;
  /// Appends the bodies of those groups that may reach it, in no order. Gives false, and stops, once it has looked at
  /// that many boxes.
  bool FindBodies(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found,
                  std::size_t most = std::numeric_limits<std::size_t>::max()) const;
  /// Lists the awake bodies that may reach it, in the engine's order. That costs no more than a look at each awake
  /// body, and no more than the bodies in it.
  void ListAwakeBodies(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found) const;
  void Serialize(Archive& archive);

  Pose pose{};
  Vector2 half{};
  float margin = 0;
  bool inverted = false;
};

/// A behaviour that a world owns, for the bodies of some groups in a region.
class RegionalBehavior : public Behavior {
 public:
  StageContext* GetContext() override { return GetListingScene(); }
  void Join(const Call& call, const DynamicsWorld& world);
  /// Null once it was removed, or its world was terminated.
  WorldState* GetWorld() const;
  void SetRegion(const Call& call, const Region& region);
  const Region& GetRegion() const { return mRegion; }
  /// Its settings have changed, which the next tick will take in.
  void NoteChange();
  virtual void Remove();

  /// Once its region's actor has died, the world lets go of it until it is given another region.
  void Observe(float seconds) override;
  bool NeedsFrames() const override;
  void OnWorldRetired() override;
  void OnShutdown() override { Remove(); }
  void OnLastStageDying(const Scene& /*scene*/) override { Remove(); }
  void Serialize(StageArchive& archive) override;

  std::uint32_t groups = DynamicsBodyConfig::COLLISION_FILTER_ALL;

 protected:
  /// Locates the region again. Returns whether it or the settings have changed since the last call.
  bool TakeChange();
  const std::optional<Area>& GetArea() const { return mArea; }

 private:
  std::weak_ptr<WorldState> mWorld;
  Region mRegion;
  std::optional<Area> mArea;
  bool mChanged = false;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/public-api/region.h>

namespace DaliDynamics::Internal {

/// Where a Region is at one moment: a rectangle grown by a margin. A circle is a rectangle of zero size with a margin.
struct Area {
  /// Returns nothing if the region follows an actor that is not on that stage, or whose width or height is zero, like a
  /// minimised window.
  static std::optional<Area> Locate(const Region& region, const Scene& scene);
  bool operator==(const Area&) const = default;

  /// The signed distance from the area's boundary to the point, which is negative inside.
  float GetDistance(const Vector3& point) const;
  /// Appends the bodies of those collision groups that may overlap the area, in no particular order. Gives up and
  /// returns false if the search would test more than `most` bounding boxes.
  bool FindBodies(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found,
                  std::size_t most = std::numeric_limits<std::size_t>::max()) const;
  /// Fills `found` with the awake bodies that may overlap the area, in slot order. If searching the broadphase would
  /// cost more than listing every awake body, it lists them all, so the caller must still test each body and its group.
  void ListAwakeCandidates(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found) const;
  void Serialize(Archive& archive);

  Pose pose{};
  Vector2 half{};
  float margin = 0;
  bool inverted = false;
};

/// The base of fields and region monitors: a behaviour that belongs to a world, and applies to the bodies of some
/// collision groups within a region.
class RegionalBehavior : public Behavior {
 public:
  StageContext* GetContext() override { return GetEnlistedScene(); }
  void Join(const Call& call, const DynamicsWorld& world);
  /// Null once the behaviour has been removed, or its world has been terminated.
  WorldState* GetWorld() const;
  void SetRegion(const Call& call, const Region& region);
  const Region& GetRegion() const { return mRegion; }
  /// Records that a setting has changed, and requests a frame so that the next tick applies the change.
  void NoteChange();
  virtual void Remove();

  /// Delists the behaviour once its region's actor has died. SetRegion() enlists it again.
  void Observe(float seconds) override;
  bool NeedsFrames() const override;
  void OnWorldRetired() override;
  void OnShutdown() override { Remove(); }
  void OnLastStageDying(const Scene& /*scene*/) override { Remove(); }
  void Serialize(StageArchive& archive) override;

  std::uint32_t groups = DynamicsBodyConfig::COLLISION_FILTER_ALL;

 protected:
  /// Locates the region again. Returns whether the area or the settings have changed since the last call.
  bool TakeChange();
  const std::optional<Area>& GetArea() const { return mArea; }

 private:
  std::weak_ptr<WorldState> mWorld;
  Region mRegion;
  std::optional<Area> mArea;
  bool mChanged = false;
};

}  // namespace DaliDynamics::Internal

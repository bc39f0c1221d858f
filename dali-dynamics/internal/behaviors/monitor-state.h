#pragma once

#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/common/slot-owner.h>
#include <dali-dynamics/public-api/region-monitor.h>
#include <boost/container/flat_set.hpp>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// The object behind a RegionMonitor.
class MonitorState final : public RegionalBehavior, public SlotOwner {
 public:
  void Drive(float seconds) override;
  void Observe(float seconds) override;
  void Remove() override {
    RegionalBehavior::Remove();
    removing = false;
    RetireSlots();
  }
  void Serialize(StageArchive& archive) override;
  void DisconnectSlots() override { signalLeft.DisconnectAll(); }

  bool removing = false;
  Signal<void(RegionMonitor, Actor)> signalLeft;

 private:
  enum class Whereabouts : std::uint8_t { ARRIVING, INSIDE, GONE };

  static void EmitLeft(const Message& message);
  /// Whether bodies with those whereabouts lie in the region's shape. An inverted region is everything outside its
  /// shape.
  bool IsInShape(Whereabouts whereabouts) const { return (whereabouts == Whereabouts::INSIDE) != GetRegion().inverted; }
  Area GetShape() const;
  void ListInShape();
  void Check(const Body& body, float seconds);
  /// Checks the bodies in mInShape, and then `others`.
  void CheckNear(const WorldState& world, std::span<const BodyIndex> others, float seconds);

  std::unordered_map<BodyId, Whereabouts> mKnown;
  boost::container::flat_set<BodyId> mInShape;  // the bodies of mKnown for which IsInShape() is true
  /// A body that is not in mKnown counts as ARRIVING. But if the region is inverted, such a body counts as INSIDE if
  /// its id is at most this, which means that it existed at the last Observe().
  BodyId mNewestObservedBody = BodyId::NONE;
  std::uint32_t mNumber = 0;  // this monitor's index among those driven in this tick
  std::vector<BodyId> mLeavers;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/region.h>

namespace DaliDynamics {

/// Tells of the bodies that leave a region, and can remove them, so that nothing falls for ever off the screen. The
/// world keeps it alive. It keeps nothing awake.
class DALI_DYNAMICS_API RegionMonitor : public BaseHandle {
 public:
  /// Starts to watch the world's dynamic and kinematic bodies.
  static RegionMonitor New(DynamicsWorld world, const Region& region);
  /// For DALi's pointer spelling.
  const RegionMonitor* operator->() const { return this; }
  /// Ends it for good, and drops its slots.
  void Remove() const;

  /// Bodies that the new one leaves out count as having left.
  void SetRegion(const Region& region) const;
  /// See SetRegion().
  Region GetRegion() const;
  /// The collision groups that it watches. Default: all.
  void SetGroupMask(std::uint32_t groups) const;
  /// See SetGroupMask().
  std::uint32_t GetGroupMask() const;
  /// Whether an actor is unparented after its SignalLeft(). Default: false.
  void SetRemoving(bool removing) const;
  /// See SetRemoving().
  bool IsRemoving() const;

  /// Once each time that a body gets wholly outside, by body id. One that starts outside is spared until it moves away.
  Signal<void(RegionMonitor, Actor)>& SignalLeft() const;
};

}  // namespace DaliDynamics

#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/region.h>

namespace DaliDynamics {

/// Reports the bodies that leave a region, and can remove them, so that nothing falls off the screen for ever. The
/// world keeps it alive until Remove(). It keeps nothing awake.
class DALI_DYNAMICS_API RegionMonitor : public BaseHandle {
 public:
  /// Starts to watch the world's dynamic and kinematic bodies.
  static RegionMonitor New(DynamicsWorld world, const Region& region);
  /// For DALi's pointer spelling.
  const RegionMonitor* operator->() const { return this; }
  /// Makes it empty.
  RegionMonitor& operator=(std::nullptr_t /*null*/) { return *this = RegionMonitor(); }
  /// Removes it from the world for good, and disconnects its slots.
  void Remove() const;

  /// Changes the region. Bodies that were inside the old one and are outside the new one count as having left.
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

  /// Each time that a body's bounding circle gets wholly outside the region, in the order of body ids. A body that
  /// starts outside is reported only once it moves away from the region.
  Signal<void(RegionMonitor, Actor)>& SignalLeft() const;
};

}  // namespace DaliDynamics

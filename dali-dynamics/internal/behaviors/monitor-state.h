#pragma once

#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/common/slot-owner.h>
#include <dali-dynamics/public-api/region-monitor.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// The object behind a RegionMonitor.
class MonitorState final : public RegionalBehavior, public SlotOwner {
 public:
  void Drive(float seconds) override;
  void Observe(float seconds) override;
  void Remove() override {
    Delist();
    removing = false;
    RetireSlots();
  }
  void Silence() override { signalLeft.DisconnectAll(); }

  bool removing = false;
  Signal<void(RegionMonitor, Actor)> signalLeft;

 private:
  friend struct Keeper;

  enum class Whereabouts : std::uint8_t { ARRIVING, INSIDE, GONE };

  static void EmitLeft(const Message& message);
  void Check(const Body& body, float seconds);

  std::unordered_map<BodyId, Whereabouts> mKnown;
  std::vector<BodyId> mLeavers;
};

}  // namespace DaliDynamics::Internal

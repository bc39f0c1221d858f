#pragma once

#include <dali-dynamics/internal/scene/property-group.h>

#include <vector>

namespace DaliDynamics::Internal {

/// A stage's frame and tick counters. A beat is the interval over which a property's velocity is measured: a tick for a
/// change that is made during a tick, and otherwise a frame.
struct StageBeat {
  /// The tick number during a tick, and otherwise the frame number.
  std::uint32_t GetNumber() const { return inTick ? tick : frame; }

  std::uint32_t frame = 0;
  std::uint32_t tick = 0;
  float seconds = 0;  // the length of the current tick, or else of the last frame
  bool inTick = false;
};

/// The velocities of an actor's properties that no spring or body can supply. A measured velocity comes from a property
/// being set in beat after beat, by user code or by a gesture. A stated velocity comes from
/// Actor::SetPropertyVelocity().
class PropertyRates {
 public:
  /// Records a change of the group. Returns whether the group is moving steadily, and so has a measured velocity.
  bool NoteChange(PropertyGroup group, const PropertyValue& before, const PropertyValue& after, const StageBeat& now);
  /// Returns zero unless the group changed in the latest beat, and by a similar amount in the beat before. So a single
  /// jump has no velocity.
  Vector3 GetMeasured(PropertyGroup group, const StageBeat& now) const;

  /// Sets a stated velocity, which lasts until the next frame or tick.
  void State(const PropertyPart& part, const Vector3& velocity, const StageBeat& now);
  /// Returns `velocity`, with each component replaced by its stated velocity if it has one.
  Vector3 ApplyStated(PropertyGroup group, const Vector3& velocity, const StageBeat& now) const;

  /// Call when the actor joins or leaves a stage. Drops the measured velocities, and carries the stated velocities over
  /// from the old stage's beat (`before`) to the new stage's (`now`).
  void Restart(const StageBeat& before, const StageBeat& now);
  void Serialize(Archive& archive);

 private:
  struct Entry {
    bool IsSteady() const;
    bool IsStated(const StageBeat& now) const { return statedInFrame == now.frame && statedInTick == now.tick; }

    PropertyGroup group;
    PropertyValue before{};  // the value at the start of the beat in which the group last changed
    Vector3 rate{};
    Vector3 earlierRate{};
    std::uint32_t beat = 0;
    bool inTick = false;
    Axes statedAxes = 0;
    Vector3 stated{};
    std::uint32_t statedInFrame = 0;
    std::uint32_t statedInTick = 0;
  };

  const Entry* Find(PropertyGroup group) const;
  Entry& Use(PropertyGroup group);

  std::vector<Entry> mEntries;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/scene/property-group.h>

#include <vector>

namespace DaliDynamics::Internal {

/// Where a stage is in its frames and ticks, for what is set once in each.
struct StageBeat {
  /// Counts the ticks within one, and otherwise the frames.
  std::uint32_t GetNumber() const { return inTick ? tick : frame; }

  std::uint32_t frame = 0;
  std::uint32_t tick = 0;
  float seconds = 0;  // of that tick, or of the last frame
  bool inTick = false;
};

/// The velocities of an actor's numbers that no spring or body knows: those that are set again and again, by the
/// program or for a finger, and those that the program has stated.
class PropertyRates {
 public:
  /// Gives whether the group is now moving steadily.
  bool NoteChange(PropertyGroup group, const PropertyValue& before, const PropertyValue& after, const StageBeat& now);
  /// Zero unless it was changed in the last beat, and by a like amount in the one before. So a jump has no velocity.
  Vector3 GetMeasured(PropertyGroup group, const StageBeat& now) const;

  /// It holds until the next frame or tick.
  void State(const PropertyPart& part, const Vector3& velocity, const StageBeat& now);
  /// That velocity, but for the numbers that have a stated one.
  Vector3 ApplyStated(PropertyGroup group, const Vector3& velocity, const StageBeat& now) const;

  /// Its actor has come onto another stage, or left one.
  void Restart(const StageBeat& before, const StageBeat& now);
  void Serialize(Archive& archive);

 private:
  struct Entry {
    bool IsSteady() const;
    bool IsStated(const StageBeat& now) const { return statedInFrame == now.frame && statedInTick == now.tick; }

    PropertyGroup group;
    PropertyValue before{};  // the beat in which it was last changed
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

#pragma once

#include <dali-dynamics/internal/common/stage-context.h>
#include <dali-dynamics/internal/scene/node.h>
#include <dali-dynamics/public-api/easing.h>

#include <vector>

namespace DaliDynamics::Internal {

/// One call of MoveTo(), RotateBy() or the like, or one key frame.
struct Track {
  void Serialize(StageArchive& archive);

  std::weak_ptr<Node> node;
  PropertyPart part;
  std::optional<PropertyValue> target;  // without a target, the value changes by `way`
  Vector3 way;
  Easing easing;
  TimePeriod period;
  /// For a key frame, `skipped` and `spared` are the fractions of the period before and after the key frame's part.
  float skipped = 0;
  float spared = 0;
};

/// The smallest change to a property of this group that can be seen.
float GetLeastChange(PropertyGroup group);

/// What one run of an animation does to some axes of one property of one actor, as a function of time. Each of the
/// channel's tracks becomes a span of that time.
class Channel {
 public:
  /// How Evaluate() treats the spans.
  enum class Mode : std::uint8_t {
    FIRST_LOOP,  // only in the first loop do springs start with the velocity that the property had
    LATER_LOOP,
    CUT,  // for reduced motion: each span is complete as soon as it begins
  };

  void Add(const Track& track, float animationSeconds);
  /// Moves all the spans of `other` into this channel. `other` animates other axes of the same property group.
  void Merge(Channel& other);
  /// Sets the starting value and velocity, and works out how long each spring takes from there. `now` must be no later
  /// than GetStart().
  void Plan(const PropertyValue& start, const Vector3& velocity, double now);

  /// Whether the channel changes a colour or an opacity. Such fades still play under reduced motion.
  bool IsFade() const { return part.group >= PropertyGroup::COLOR && part.group <= PropertyGroup::OPACITY; }
  double GetStart() const;
  double GetLength(bool cut = false) const;
  /// The axes along which the channel actually changes the value.
  Axes GetMovingAxes() const;
  /// Whether any span overlaps the interval between the two times, which may come in either order.
  bool IsActiveBetween(double from, double to) const;
  /// The time from `now` until a span is active, when playing forward or backward. With `cut`, spans have no length.
  double GetQuietSeconds(double now, bool backward, bool cut) const;
  /// Returns the value at that time. If `velocity` is not null, it receives the value's rate of change.
  PropertyValue Evaluate(double seconds, Mode mode, StageContext& stage, Vector3* velocity = nullptr) const;

  void Serialize(StageArchive& archive);
  /// Makes the channel and its tracks animate a different property group.
  void SetPropertyGroup(PropertyGroup group);

  std::weak_ptr<Node> node;  // reset when the channel's claim on the actor is dropped
  PropertyPart part;
  bool begun = false;  // until the channel begins, the property is left to its previous driver
  Vector3 startVelocity{};

 private:
  struct Span {
    Track track;  // for a key frame, the delay includes the skipped part of the period
    double length;
    Vector3 velocity;
  };

  Vector3 KeepSigns(const Vector3& scale) const;

  PropertyValue mStart;
  std::vector<Span> mSpans;
};

}  // namespace DaliDynamics::Internal

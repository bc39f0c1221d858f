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
  std::optional<PropertyValue> target;  // without one it goes by `way`
  Vector3 way;
  Easing easing;
  TimePeriod period;
  float skipped = 0;  // the shares of the period that lie before and after a key frame's part of it
  float spared = 0;
};

/// The least change that can be seen.
float GetLeastChange(PropertyGroup group);

/// What one run of an animation does to some numbers of one actor, as a function of time.
class Channel {
 public:
  /// How it is evaluated.
  enum class Mode : std::uint8_t {
    FIRST_LOOP,  // which alone begins with the velocity that the numbers had
    LATER_LOOP,
    CUT,  // each change is complete as soon as it begins
  };

  void Add(const Track& track, float animationSeconds);
  /// Takes all the changes of one for other axes of the same group.
  void Merge(Channel& other);
  /// Works out how long its springs take from that value and velocity. `now` is at most its start.
  void Plan(const PropertyValue& start, const Vector3& velocity, double now);

  /// Colours and opacities go on under reduced motion.
  bool IsFade() const { return part.group >= PropertyGroup::COLOR && part.group <= PropertyGroup::OPACITY; }
  double GetStart() const;
  double GetLength(bool cut = false) const;
  /// Those along which it changes anything.
  Axes GetMovingAxes() const;
  /// Whether any of its changes has begun by then, and had not ended before.
  bool IsActiveBetween(double from, double to) const;
  /// How long it is from then until one is active, going on or going back.
  double GetQuietSeconds(double now, bool backward, bool cut) const;
  /// With `velocity`, it also gives how fast that value changes.
  PropertyValue Evaluate(double seconds, Mode mode, StageContext& stage, Vector3* velocity = nullptr) const;

  void Serialize(StageArchive& archive);
  /// Makes it, and its tracks, change another group.
  void Regroup(PropertyGroup group);

  std::weak_ptr<Node> node;  // reset once others have taken all its numbers over
  PropertyPart part;
  bool begun = false;  // until then its numbers are left to whatever moves them
  Vector3 startVelocity{};

 private:
  struct Span {
    Track track;  // with the delay of its own part
    double length;
    Vector3 velocity;
  };

  Vector3 KeepSigns(const Vector3& scale) const;

  PropertyValue mStart;
  std::vector<Span> mSpans;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/behaviors/animated-property.h>
#include <dali-dynamics/internal/common/stage-context.h>
#include <dali-dynamics/public-api/easing.h>

#include <vector>

namespace DaliDynamics::Internal {

/// One call of MoveTo(), RotateBy() or the like.
struct Track {
  std::weak_ptr<Node> node;
  Property property;
  std::optional<PropertyValue> target;  // without one it goes by `way`
  Vector3 way;
  Easing easing;
  TimePeriod period;
};

/// What one run of an animation does to one property of one actor, as a function of time.
class Channel {
 public:
  /// Starts from the property's present value, at that velocity.
  Channel(Node& actor, Property animated, const Vector3& velocity);

  void Add(const Track& track, float animationSeconds);
  double GetLength() const { return mLength; }
  /// Whether any of its tracks has begun by then, and had not ended before.
  bool IsActiveBetween(double from, double to) const;
  /// Only a first loop begins with the velocity that the property had.
  PropertyValue Evaluate(double seconds, bool firstLoop, StageContext& stage) const;

  std::weak_ptr<Node> node;  // reset once another animation has taken the property over
  Property property;

 private:
  friend struct Keeper;

  struct Span {
    Track track;
    double length;
    Vector3 velocity;
  };

  PropertyValue mStart;
  PropertyValue mEnd;
  Vector3 mUnusedVelocity;
  std::vector<Span> mSpans;
  double mLength = 0;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/bullet/body.h>
#include <dali-dynamics/internal/collision/manifold.h>

namespace DaliDynamics::Internal {

/// Less than this, in px, is not worth easing out.
inline constexpr float SLIGHTEST_OVERLAP = 0.02F;

/// Where two bodies met, as their events tell it.
struct Touch {
  Vector3 point;
  Vector3 normal;  // from A to B
  Vector3 onA;     // from the shape's origin, along the body's axes
  Vector3 onB;
};

/// A pair's manifolds. Nearly every pair has one at most, which needs no allocation.
class ManifoldList {
 public:
  std::span<Manifold> All() { return mMany ? std::span<Manifold>(*mMany) : std::span(&mOne, mOne.count > 0 ? 1 : 0); }
  std::span<const Manifold> All() const {
    return mMany ? std::span<const Manifold>(*mMany) : std::span(&mOne, mOne.count > 0 ? 1 : 0);
  }
  void Assign(std::span<const Manifold> manifolds) {
    if (!mMany && manifolds.size() > 1) {
      mMany = std::make_unique<std::vector<Manifold>>();
    }
    if (mMany) {
      mMany->assign(manifolds.begin(), manifolds.end());
    } else if (manifolds.empty()) {
      mOne.count = 0;
    } else {
      mOne = manifolds[0];
    }
  }

 private:
  std::unique_ptr<std::vector<Manifold>> mMany;
  Manifold mOne;
};

/// Two bodies that the filter allows and whose boxes overlap. A has the lower id.
struct Pair {
  Body& Other(const Body& body) const { return &body == a ? *b : *a; }
  void Invalidate() { validUntil = -UNBOUNDED; }
  /// Whether the two have moved so little that what was last found still holds.
  bool IsCurrent() const { return a->travel + a->reach + b->travel + b->reach < validUntil; }
  /// From its manifolds, if it has any; otherwise as it was last seen.
  Touch GetTouch() const { return manifolds.All().empty() ? lastTouch : DescribeTouch(manifolds.All()); }
  Touch DescribeTouch(std::span<const Manifold> found) const;

  Body* a = nullptr;
  Body* b = nullptr;
  double validUntil = -UNBOUNDED;  // a sum of the bodies' travel
  ListSlot liveSlot = NOT_LISTED;
  float separation = UNBOUNDED;  // when the step began
  float givenOverlap = 0;        // the part of its overlap that no motion caused, and that is being eased out
  float friction = 0;
  float elasticity = 0;
  float impulse = 0;  // kg·px/s, over the last tick in which it was solved
  float speed = 0;    // of that tick's hardest hit
  std::uint32_t solvedTick = 0;
  bool fresh = true;          // to be tested once even if both bodies rest
  bool solid = false;         // one of them is pushed by the other
  bool soft : 1 = false;      // solid, and left to the soft solver
  bool sensor : 1 = false;    // one is a sensor to the other
  bool affirmed : 1 = false;  // a character says that they touch
  bool touching = false;      // in the last step
  bool touched = false;       // in any step of this tick that changed `touching`
  bool reported = false;      // its start was told, and its end was not
  bool passing = false;       // through a one-way body
  bool displaced = false;     // a body was moved or resized since its separation was found
  ManifoldList manifolds;
  ListSlot changeSlot = NOT_LISTED;
  std::uint32_t linkInA = 0;
  std::uint32_t linkInB = 0;
  Touch lastTouch;
};

/// Whether one is a sensor to the other.
inline bool IsSensorPair(const BodySettings& a, const BodySettings& b) {
  return a.sensor || b.sensor || (a.sensorMask & b.filter.group) != 0 || (b.sensorMask & a.filter.group) != 0;
}

/// Whether a body is solid to something that lies in that direction from its surface.
inline bool IsSolidToward(const Body& body, const Vector3& outward) {
  return body.settings.oneWay == Vector3::ZERO || body.settings.oneWay.Dot(outward) > 0.5F;
}

/// Whether each is solid to the other, where they meet along a normal from A to B.
inline bool AreSolidAlong(const Body& a, const Body& b, const Vector3& normal) {
  return IsSolidToward(a, normal) && IsSolidToward(b, -normal);
}

}  // namespace DaliDynamics::Internal

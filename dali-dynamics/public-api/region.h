#pragma once

#include <dali-dynamics/public-api/actor.h>

namespace DaliDynamics {

/// An area in the XY plane of simulation space, for fields and region monitors. It ignores z, and is a plain value.
struct Region {
  /// Its outline.
  enum Shape {
    EVERYWHERE,  ///< it has none
    CIRCLE,      ///< about `center`, with `margin` as its radius
    RECTANGLE,   ///< axis-aligned about `center`, of that `size`
    ACTOR        ///< follows the rectangle of `actor`; while that is off the stage, the field or monitor does nothing
  };

  /// All of space.
  static Region Everywhere() { return {}; }
  /// A disc.
  static Region Circle(const Vector2& middle, float radius) { return {CIRCLE, middle, {}, radius}; }
  /// Between two opposite corners.
  static Region Rectangle(const Vector2& corner, const Vector2& opposite) {
    const Vector2 span = opposite - corner;
    return {RECTANGLE, corner + span / 2, {std::abs(span.x), std::abs(span.y)}};
  }
  /// An actor's rectangle, and all that is within `reach` px of it.
  static Region Of(const Actor& area, float reach = 0) { return {ACTOR, {}, {}, reach, WeakHandle(area)}; }
  /// All that is not in this one.
  Region Inverted() const { return {shape, center, size, margin, actor, !inverted}; }

  Shape shape = EVERYWHERE;   ///< decides which of the other members are used
  Vector2 center{};           ///< px
  Vector2 size{};             ///< px
  float margin = 0;           ///< px by which it reaches beyond its outline
  WeakHandle<Actor> actor{};  ///< not kept alive
  bool inverted = false;      ///< whether it is all that lies outside
};

}  // namespace DaliDynamics

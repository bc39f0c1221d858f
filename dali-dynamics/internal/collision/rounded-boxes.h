#pragma once

#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/wide.h>

namespace DaliDynamics::Internal {

// A disc, a capsule, a box and a card (a rounded rectangle) are all a box with a corner radius. These routines collide
// up to eight such pairs at once, without a branch, and find what Collide() finds for one pair. `W` is a SIMD float,
// and each of its lanes holds one pair.

/// An orientation in a plane, for each lane.
template <typename W>
struct WideRotation2 {
  using Linear = Vec<W, 2>;

  /// From the z and w components of a quaternion that rotates about z.
  static WideRotation2 From(const W& z, const W& w) { return {1 - 2 * z * z, 2 * z * w}; }

  Linear Apply(const Linear& v) const { return {{cosine * v[0] - sine * v[1], sine * v[0] + cosine * v[1]}}; }
  Linear Undo(const Linear& v) const { return {{cosine * v[0] + sine * v[1], cosine * v[1] - sine * v[0]}}; }

  /// Rotated further by `angle`, which must be less than half a radian.
  WideRotation2 Turned(const Vec<W, 1>& angle) const {
    const W squared = angle[0] * angle[0];
    const Linear turned = Apply({{1 - squared * (0.5F - squared * (1.0F / 24)),
                                  angle[0] * (1 - squared * (1.0F / 6 - squared * (1.0F / 120)))}});
    return {turned[0], turned[1]};
  }

  WideRotation2 Or(const typename W::Mask& mask, const WideRotation2& other) const {
    return {Select(mask, other.cosine, cosine), Select(mask, other.sine, sine)};
  }

  W cosine = 1;
  W sine = 0;
};

/// A quaternion for each lane.
template <typename W>
struct WideRotation3 {
  using Linear = Vec<W, 3>;

  Linear Apply(const Linear& v) const { return v + Cross(axis, Cross(axis, v) + v * real) * W(2); }
  Linear Undo(const Linear& v) const { return v + Cross(axis, Cross(axis, v) - v * real) * W(2); }

  WideRotation3 Turned(const Linear& angle) const {
    const W squared = Dot(angle, angle);
    const Linear byAxis = angle * (0.5F - squared * (1.0F / 48));
    const W byReal = 1 - squared * (0.125F - squared * (1.0F / 384));
    return {axis * byReal + byAxis * real + Cross(byAxis, axis), byReal * real - Dot(byAxis, axis)};
  }

  WideRotation3 Or(const typename W::Mask& mask, const WideRotation3& other) const {
    return {Select(mask, other.axis, axis), Select(mask, other.real, real)};
  }

  Linear axis{{0, 0, 0}};
  W real = 1;
};

template <typename W, std::size_t SIZE>
struct WideRoundedBox {
  std::conditional_t<SIZE == 2, WideRotation2<W>, WideRotation3<W>> rotation;
  Vec<W, SIZE> half;
  W radius;
};

/// The manifold of one pair in each lane.
template <typename W, std::size_t SIZE, std::size_t POINTS>
struct WideManifold {
  struct Point {
    Vec<W, SIZE> onA;  // from A's centre
    W separation;
  };

  Vec<W, SIZE> normal;  // from A to B
  W separation;
  Point points[POINTS];
  typename W::Mask hasSecond;
};

/// For pairs of which at least one is a ball, in a plane or in space. `between` leads from A's centre to B's.
template <typename W, std::size_t SIZE>
WideManifold<W, SIZE, 1> CollideWithBalls(const WideRoundedBox<W, SIZE>& a, const WideRoundedBox<W, SIZE>& b,
                                          const Vec<W, SIZE>& between) {
  using Linear = Vec<W, SIZE>;
  const auto ballIsA = Dot(b.half, b.half) > 0;
  const Linear half = Select(ballIsA, b.half, a.half);
  const W way = Select(ballIsA, W(-1), W(1));

  // A ball's rotation is ignored, because it would only add rounding error.
  const auto rotation = decltype(a.rotation)().Or(Dot(a.half, a.half) > 0, a.rotation).Or(ballIsA, b.rotation);
  const Linear centre = rotation.Undo(between * way);
  const Linear beyond = Linear::From([&](std::size_t axis) { return Abs(centre[axis]) - half[axis]; });
  const Linear outside = Linear::From([&](std::size_t axis) { return Max(beyond[axis], 0); });
  const W distance = Length(outside);

  // A centre that lies inside the box leaves by the nearest face. In a tie, the top face wins.
  W depth = beyond[1];
  Linear face = Linear::From([](std::size_t axis) { return W(axis == 1 ? 1 : 0); });
  for (std::size_t axis = 0; axis < SIZE; axis += 2) {
    const auto nearer = beyond[axis] > depth;
    depth = Max(beyond[axis], depth);
    face = Select(nearer, Linear::From([axis](std::size_t each) { return W(each == axis ? 1 : 0); }), face);
  }
  const auto apart = distance > 1e-6F;
  const Linear folded = Select(apart, Linear::From([&](std::size_t axis) { return outside[axis] / distance; }), face);
  const Linear outward =
      Linear::From([&](std::size_t axis) { return Select(centre[axis] > 0, folded[axis], -folded[axis]); });

  WideManifold<W, SIZE, 1> manifold;
  manifold.normal = rotation.Apply(outward) * way;
  const W cores = Select(apart, distance, depth);
  manifold.separation = cores - a.radius - b.radius;
  const auto fromA = ballIsA | (Dot(a.half, a.half) <= 0);
  manifold.points[0] = {Select(fromA, manifold.normal * a.radius, between + manifold.normal * (a.radius - cores)),
                        manifold.separation};
  return manifold;
}

/// How far two rectangles lie apart along the x and y of each.
template <typename W>
struct FaceSeparations {
  FaceSeparations(const WideRoundedBox<W, 2>& a, const WideRoundedBox<W, 2>& b, const Vec<W, 2>& between) {
    const Vec<W, 2> turn = a.rotation.Undo({{b.rotation.cosine, b.rotation.sine}});
    const W cosine = Abs(turn[0]);
    const W sine = Abs(turn[1]);
    const auto along = [&](const WideRoundedBox<W, 2>& own, const WideRoundedBox<W, 2>& other) -> Vec<W, 2> {
      const Vec<W, 2> offset = own.rotation.Undo(between);
      return {{Abs(offset[0]) - own.half[0] - (cosine * other.half[0] + sine * other.half[1]),
               Abs(offset[1]) - own.half[1] - (sine * other.half[0] + cosine * other.half[1])}};
    };
    ofA = along(a, b);
    ofB = along(b, a);
  }

  Vec<W, 2> ofA;
  Vec<W, 2> ofB;
};

/// A lower bound on the distance between two rounded boxes in a plane. It is exact if either is a disc.
template <typename W>
W FindGaps(const WideRoundedBox<W, 2>& a, const WideRoundedBox<W, 2>& b, const Vec<W, 2>& between) {
  const auto squared = [](const Vec<W, 2>& separations) {
    const Vec<W, 2> outside{{Max(separations[0], 0), Max(separations[1], 0)}};
    return Dot(outside, outside);
  };
  const FaceSeparations<W> faces(a, b, between);
  return Sqrt(Max(squared(faces.ofA), squared(faces.ofB))) - a.radius - b.radius;
}

/// The distance in 3D, where one of each pair must be a ball.
template <typename W>
W FindGaps(const WideRoundedBox<W, 3>& a, const WideRoundedBox<W, 3>& b, const Vec<W, 3>& between) {
  return CollideWithBalls(a, b, between).separation;
}

/// Collides any two rounded boxes in a plane. The face with the greatest separation is the reference face, and the
/// incident edge of the other box is clipped to its length.
template <typename W>
WideManifold<W, 2, 2> CollideRectangles(const WideRoundedBox<W, 2>& a, const WideRoundedBox<W, 2>& b,
                                        const Vec<W, 2>& between) {
  using Linear = Vec<W, 2>;
  const FaceSeparations<W> faces(a, b, between);
  const W widestOfA = Max(faces.ofA[0], faces.ofA[1]);
  const W widestOfB = Max(faces.ofB[0], faces.ofB[1]);
  const auto flipped = widestOfB > widestOfA + ROUNDING_DISTANCE;  // so that the choice does not flicker
  const auto alongY = Select(flipped, faces.ofB[1] >= faces.ofB[0], faces.ofA[1] >= faces.ofA[0]);
  const W widest = Select(flipped, widestOfB, widestOfA);
  const W way = Select(flipped, W(-1), W(1));
  const WideRotation2<W> reference = a.rotation.Or(flipped, b.rotation);
  const WideRotation2<W> incident = b.rotation.Or(flipped, a.rotation);
  const Linear ownHalf = Select(flipped, b.half, a.half);
  const Linear otherHalf = Select(flipped, a.half, b.half);
  const Linear toOther = between * way;

  // From here on x leads out of the reference face, and y along it.
  const Linear axis{
      {Select(alongY, -reference.sine, reference.cosine), Select(alongY, reference.cosine, reference.sine)}};
  const W side = Select(Dot(axis, toOther) > 0, W(1), W(-1));
  const WideRotation2<W> frame{axis[0] * side, axis[1] * side};
  const W depth = Select(alongY, ownHalf[1], ownHalf[0]);
  const W reach = Select(alongY, ownHalf[0], ownHalf[1]);

  // The incident edge runs from the deepest corner, along the side that lies flatter.
  const Linear ofX = frame.Undo({{incident.cosine, incident.sine}});
  const Linear first = ofX * (Sign(ofX[0]) * otherHalf[0]);
  const Linear second = Linear{{-ofX[1], ofX[0]}} * (Sign(-ofX[1]) * otherHalf[1]);
  const Linear deepest = frame.Undo(toOther) - Linear{{depth, 0}} - first - second;
  const auto takesFirst = ((Abs(ofX[0]) < Abs(ofX[1])) & (otherHalf[0] > 0)) | (otherHalf[1] <= 0);
  const Linear edge = Select(takesFirst, first, second) * W(2);
  const Linear end = deepest + edge;

  // Beyond the end of the reference face, the closest features may be two corners.
  const auto beside = (Max(deepest[1], end[1]) < -reach) | (Min(deepest[1], end[1]) > reach);
  const Linear corner{{0, Sign(deepest[1]) * reach}};
  const auto endIsTip = beside & (Dot(end - corner, end - corner) < Dot(deepest - corner, deepest - corner));
  const Linear tip = Select(endIsTip, end, deepest);
  const Linear offset = tip - corner;
  const W distance = Length(offset);
  // Edges that lie flat on each other need both points, however their corners meet.
  const auto leansAway = (edge[0] >= FLAT_SLOPE * Abs(edge[1])) & (Dot(offset, edge) > 0);
  const auto apart = (widest > 0) | (beside & (widest > -TOUCH_SEPARATION));
  const auto corners = apart & (Abs(tip[1]) > reach) & (beside | leansAway);
  const auto turned = corners & (distance > 1e-6F);
  const Linear normal = frame.Apply(Select(turned, offset * (1 / distance), Linear{{1, 0}}));

  const W run = Select(Abs(edge[1]) > 1e-6F, edge[1], W(1e-6F));
  const auto clipped = [&](const Linear& point, const W& direction) {
    const W excess = Clamp(point[1], -reach, reach) - point[1];
    return point + edge * (Clamp(excess / run * direction, 0, 1) * direction);
  };
  const Linear points[] = {Select(corners, tip, clipped(deepest, 1)), clipped(end, -1)};
  const W cores[] = {Select(corners, distance, points[0][0]), points[1][0]};

  WideManifold<W, 2, 2> manifold;
  manifold.normal = normal * way;
  manifold.separation = Select(corners, distance, widest) - a.radius - b.radius;
  manifold.hasSecond = ~corners & (Abs(points[1][1] - points[0][1]) > TOUCH_SEPARATION);
  for (std::size_t at = 0; at < 2; ++at) {
    const Linear onIncident = Where(flipped, between) + frame.Apply(points[at] + Linear{{depth, 0}});
    manifold.points[at] = {onIncident + manifold.normal * (a.radius - Where(~flipped, cores[at])),
                           cores[at] - a.radius - b.radius};
  }
  return manifold;
}

}  // namespace DaliDynamics::Internal

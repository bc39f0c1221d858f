#include "quality.h"

#include <limits>
#include <numeric>

namespace Benchmarks {
namespace {

constexpr float FAR = std::numeric_limits<float>::max();

/// A shape without its radius: a box, or the point at a ball's centre. In a planar world it has no depth.
struct Core {
  Core(const BodySpec& body, const Pose& pose, bool planar)
      : centre(pose.position),
        axes{pose.orientation.Rotate({1, 0, 0}), pose.orientation.Rotate({0, 1, 0}),
             pose.orientation.Rotate({0, 0, 1})},
        half{body.CoreHalfSize().x, body.CoreHalfSize().y, planar ? 0 : body.CoreHalfSize().z},
        dimensions(planar ? 2 : 3) {}

  float Reach(const Vector3& direction) const {
    float reach = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
      reach += half[axis] * std::abs(axes[axis].Dot(direction));
    }
    return reach;
  }

  /// Negative inside.
  float DistanceTo(const Vector3& point) const {
    float outsideSquared = 0;
    float nearestFace = -FAR;
    for (int axis = 0; axis < dimensions; ++axis) {
      const float beyond = std::abs(axes[axis].Dot(point - centre)) - half[axis];
      outsideSquared += beyond > 0 ? beyond * beyond : 0;
      nearestFace = std::max(nearestFace, beyond);
    }
    return nearestFace > 0 ? std::sqrt(outsideSquared) : nearestFace;
  }

  float DistanceToCornersOf(const Core& rectangle) const {
    float distance = FAR;
    for (const float x : {-rectangle.half[0], rectangle.half[0]}) {
      for (const float y : {-rectangle.half[1], rectangle.half[1]}) {
        distance = std::min(distance, DistanceTo(rectangle.centre + rectangle.axes[0] * x + rectangle.axes[1] * y));
      }
    }
    return distance;
  }

  Vector3 centre;
  std::array<Vector3, 3> axes;
  std::array<float, 3> half;
  int dimensions;
};

/// By separating axes. Exact where the boxes overlap, and then negative.
float Separation(const Core& first, const Core& second) {
  float separation = -FAR;
  const auto tryAxis = [&](const Vector3& axis) {
    if (const float length = axis.Length(); length > 1e-3F) {
      const float gap = std::abs(axis.Dot(second.centre - first.centre)) - first.Reach(axis) - second.Reach(axis);
      separation = std::max(separation, gap / length);
    }
  };
  for (int axis = 0; axis < first.dimensions; ++axis) {
    tryAxis(first.axes[axis]);
    tryAxis(second.axes[axis]);
    if (first.dimensions == 3) {
      for (const Vector3& edge : second.axes) {
        tryAxis(first.axes[axis].Cross(edge));
      }
    }
  }
  return separation;
}

}  // namespace

float Overlap(const BodySpec& first, const Pose& firstPose, const BodySpec& second, const Pose& secondPose,
              bool planar) {
  const Core firstCore(first, firstPose, planar);
  const Core secondCore(second, secondPose, planar);
  const float radii = first.Radius() + second.Radius();
  if (first.shape == BodySpec::BALL) {
    return radii - secondCore.DistanceTo(firstCore.centre);
  }
  if (second.shape == BodySpec::BALL) {
    return radii - firstCore.DistanceTo(secondCore.centre);
  }
  const float separation = Separation(firstCore, secondCore);
  if (separation <= 0 || !planar) {
    return radii - separation;
  }
  return radii - std::min(firstCore.DistanceToCornersOf(secondCore), secondCore.DistanceToCornersOf(firstCore));
}

double MeanOverlap(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses, bool planar) {
  const auto reach = [&](BodyIndex body) { return bodies[body].size.Length() / 2; };
  const auto left = [&](BodyIndex body) { return poses[body].position.x - reach(body); };
  std::vector<BodyIndex> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](BodyIndex first, BodyIndex second) { return left(first) < left(second); });

  double sum = 0;
  int pairs = 0;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const float right = left(*first) + 2 * reach(*first);
    for (auto second = first + 1; second != order.end() && left(*second) <= right; ++second) {
      const bool near = (poses[*first].position - poses[*second].position).Length() <= reach(*first) + reach(*second);
      if (!near || bodies[*first].mass + bodies[*second].mass == 0) {
        continue;
      }
      if (const float depth = Overlap(bodies[*first], poses[*first], bodies[*second], poses[*second], planar);
          depth > 0) {
        sum += depth;
        ++pairs;
      }
    }
  }
  return pairs == 0 ? 0 : sum / pairs;
}

double CountEscapes(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses, const Vector3& low,
                    const Vector3& high) {
  int escapes = 0;
  for (BodyIndex body = 0; body < bodies.size(); ++body) {
    const Vector3 above = poses[body].position - low;
    const Vector3 below = high - poses[body].position;
    if (bodies[body].mass > 0 && std::min({above.x, above.y, above.z, below.x, below.y, below.z}) < 0) {
      ++escapes;
    }
  }
  return escapes;
}

}  // namespace Benchmarks

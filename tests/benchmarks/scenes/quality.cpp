#include "quality.h"

#include <limits>
#include <numeric>
#include <set>

#include "planar-overlap.h"

namespace Benchmarks {
namespace {

constexpr float FAR = std::numeric_limits<float>::max();

/// A shape in space without its radius: a box, or the point at a ball's centre.
struct Core {
  Core(const BodySpec& body, const Pose& pose)
      : centre(pose.position),
        axes{pose.orientation.Rotate({1, 0, 0}), pose.orientation.Rotate({0, 1, 0}),
             pose.orientation.Rotate({0, 0, 1})},
        half{body.CoreHalfSize().x, body.CoreHalfSize().y, body.CoreHalfSize().z} {}

  float Reach(const Vector3& direction) const {
    float reach = 0;
    for (int axis = 0; axis < 3; ++axis) {
      reach += half[axis] * std::abs(axes[axis].Dot(direction));
    }
    return reach;
  }

  /// Negative inside.
  float DistanceTo(const Vector3& point) const {
    float outsideSquared = 0;
    float nearestFace = -FAR;
    for (int axis = 0; axis < 3; ++axis) {
      const float beyond = std::abs(axes[axis].Dot(point - centre)) - half[axis];
      outsideSquared += beyond > 0 ? beyond * beyond : 0;
      nearestFace = std::max(nearestFace, beyond);
    }
    return nearestFace > 0 ? std::sqrt(outsideSquared) : nearestFace;
  }

  Vector3 centre;
  std::array<Vector3, 3> axes;
  std::array<float, 3> half;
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
  for (int axis = 0; axis < 3; ++axis) {
    tryAxis(first.axes[axis]);
    tryAxis(second.axes[axis]);
    for (const Vector3& edge : second.axes) {
      tryAxis(first.axes[axis].Cross(edge));
    }
  }
  return separation;
}

}  // namespace

float Overlap(const BodySpec& first, const Pose& firstPose, const BodySpec& second, const Pose& secondPose,
              bool planar) {
  if (planar) {
    return PlanarOverlap(first, firstPose, second, secondPose);
  }
  const Core firstCore(first, firstPose);
  const Core secondCore(second, secondPose);
  const float radii = first.Radius() + second.Radius();
  if (first.shape == BodySpec::BALL) {
    return radii - secondCore.DistanceTo(firstCore.centre);
  }
  if (second.shape == BodySpec::BALL) {
    return radii - firstCore.DistanceTo(secondCore.centre);
  }
  return radii - Separation(firstCore, secondCore);
}

double MeanOverlap(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses, bool planar,
                   const std::vector<HingeSpec>& hinges) {
  std::set<std::pair<BodyIndex, BodyIndex>> hinged;
  for (const HingeSpec& hinge : hinges) {
    hinged.insert(std::minmax(hinge.first, hinge.second));
  }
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
      if (!near || bodies[*first].mass + bodies[*second].mass == 0 || hinged.contains(std::minmax(*first, *second))) {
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

double MeanHingeGap(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses,
                    const std::vector<HingeSpec>& hinges) {
  double sum = 0;
  for (const HingeSpec& hinge : hinges) {
    const auto pivotOn = [&](BodyIndex body) {
      const Pose start{bodies[body].position, bodies[body].orientation};
      return poses[body].position + poses[body].orientation.Rotate(start.ToLocal(hinge.pivot));
    };
    sum += (pivotOn(hinge.first) - pivotOn(hinge.second)).Length();
  }
  return sum / static_cast<double>(hinges.size());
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

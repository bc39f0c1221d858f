#pragma once

#include <dali-dynamics/cairo/look.h>
#include <dali-dynamics/public-api/transform.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "cut-polygon.h"

namespace DaliDynamics::Cairo {

/// An affine map. Unlike a Transform, it can hold the shear that results from a rotation combined with a non-uniform
/// scale.
struct Space {
  static Space Of(const Transform& transform) {
    const auto axis = [&](const Vector3& unit) { return transform.orientation.Rotate(unit * transform.scale); };
    return {transform.position, axis(Vector3::XAXIS), axis(Vector3::YAXIS), axis(Vector3::ZAXIS)};
  }
  Vector3 Turn(const Vector3& vector) const { return x * vector.x + y * vector.y + z * vector.z; }
  Vector3 Apply(const Vector3& point) const { return origin + Turn(point); }
  Space operator*(const Space& inner) const {
    return {Apply(inner.origin), Turn(inner.x), Turn(inner.y), Turn(inner.z)};
  }
  /// The 2D map of its XY plane, as seen along z.
  cairo_matrix_t GetMatrix() const { return {x.x, x.y, y.x, y.y, origin.x, origin.y}; }

  Vector3 origin;
  Vector3 x = Vector3::XAXIS;
  Vector3 y = Vector3::YAXIS;
  Vector3 z = Vector3::ZAXIS;
};

/// Projects points as a Camera sees them. View space is stage space, rotated about its centre so that the eye lies
/// along +z.
class Projection {
 public:
  Projection(const Camera& camera, const Vector2& stageSize) : mCenter(stageSize / 2), mDistance(camera.distance) {
    const Quaternion turn = Quaternion(-camera.pitch, Vector3::XAXIS) * Quaternion(-camera.yaw, Vector3::YAXIS);
    mView = Space::Of({mCenter - turn.Rotate(mCenter), turn});
  }

  /// From stage coordinates to view space.
  const Space& GetView() const { return mView; }
  /// Whether a point is behind the eye, or so close before it that it is not shown.
  bool IsTooNear(const Vector3& point) const { return mDistance > 0 && point.z > GetNearPlane(); }
  /// The part of a polygon, or of a line between two points, that is not too near.
  std::vector<Vector3> CutAtNearPlane(const std::vector<Vector3>& polygon) const {
    const auto depthOf = [&](const Vector3& point) { return mDistance > 0 ? double{GetNearPlane()} - point.z : 0; };
    const auto between = [&](const Vector3& from, const Vector3& to, double share) {
      const auto mix = [share](double start, double end) { return static_cast<float>(std::lerp(start, end, share)); };
      return Vector3(mix(from.x, to.x), mix(from.y, to.y), GetNearPlane());
    };
    return CutPolygon(polygon, depthOf, between);
  }
  Vector3 TowardEye(const Vector3& point) const {
    return mDistance > 0 ? (GetEye() - point).Normalized() : Vector3::ZAXIS;
  }
  /// From -1 to 1, how squarely the eye sees the plane through a point. A far corner of a wide floor is seen edge on,
  /// so no point counts as farther than the stage's centre.
  float Facing(const Vector3& point, const Vector3& normal) const {
    const Vector3 way = GetEye() - point;
    return mDistance > 0 ? std::clamp(normal.Dot(way) / std::min(way.Length(), mDistance), -1.0F, 1.0F) : normal.z;
  }
  float MagnificationAt(const Vector3& point) const {
    return mDistance > 0 ? 1 / std::max(1 - point.z / mDistance, NEAREST) : 1;
  }
  Vector2 Project(const Vector3& point) const {
    return (point + (point - mCenter) * (MagnificationAt(point) - 1)).GetVectorXY();
  }
  /// The projection of a short displacement from a point.
  Vector2 ProjectStep(const Vector3& point, const Vector3& step) const {
    const float magnification = MagnificationAt(point);
    const float growth = mDistance > 0 ? magnification * step.z / mDistance : 0;
    return ((step + (point - mCenter) * growth) * magnification).GetVectorXY();
  }

 private:
  static constexpr float NEAREST = 0.02F;  // the near plane's distance from the eye, as a share of mDistance

  Vector3 GetEye() const { return mCenter + Vector3::ZAXIS * mDistance; }
  float GetNearPlane() const { return mDistance * (1 - NEAREST); }

  Vector3 mCenter;
  float mDistance;
  Space mView;
};

}  // namespace DaliDynamics::Cairo

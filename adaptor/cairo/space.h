#pragma once

#include <dali-dynamics/cairo/look.h>
#include <dali-dynamics/public-api/transform.h>

#include <algorithm>

namespace DaliDynamics::Cairo {

/// An affine map. Unlike a Transform, it can be followed by any turn.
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

  Vector3 origin;
  Vector3 x = Vector3::XAXIS;
  Vector3 y = Vector3::YAXIS;
  Vector3 z = Vector3::ZAXIS;
};

/// A camera at work. View space is the stage, turned about its centre so that the eye lies along +z.
class Projection {
 public:
  Projection(const Camera& camera, const Vector2& stageSize) : mCenter(stageSize / 2), mDistance(camera.distance) {
    const Quaternion turn = Quaternion(-camera.pitch, Vector3::XAXIS) * Quaternion(-camera.yaw, Vector3::YAXIS);
    mView = Space::Of({mCenter - turn.Rotate(mCenter), turn});
  }

  /// From stage coordinates to view space.
  const Space& GetView() const { return mView; }
  bool IsBehindEye(const Vector3& point) const { return mDistance > 0 && point.z >= mDistance; }
  Vector3 TowardEye(const Vector3& point) const {
    return mDistance > 0 ? (mCenter + Vector3::ZAXIS * mDistance - point).Normalized() : Vector3::ZAXIS;
  }
  float MagnificationAt(const Vector3& point) const {
    constexpr float NEAREST = 0.02F;  // as a share of the distance
    return mDistance > 0 ? 1 / std::max(1 - point.z / mDistance, NEAREST) : 1;
  }
  Vector2 Project(const Vector3& point) const {
    return (point + (point - mCenter) * (MagnificationAt(point) - 1)).GetVectorXY();
  }

 private:
  Vector3 mCenter;
  float mDistance;
  Space mView;
};

}  // namespace DaliDynamics::Cairo

#pragma once

#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/geometry/box-tree.h>
#include <dali-dynamics/public-api/debug-line.h>
#include <dali-dynamics/public-api/transform.h>

#include <vector>

namespace DaliDynamics::Internal {

/// Collects lines, taking them from a local frame through simulation space to the stage.
class Sketch {
 public:
  /// The length of normals and axes, in px.
  static constexpr float MARK = 12;
  /// Half the size of crosses and of the ends of ranges.
  static constexpr float NOTCH = 3;

  /// Part of a circle. Angles run from `first` toward `second`, which are unit vectors at right angles.
  struct Arc {
    btVector3 At(float angle) const {
      return centre + (first * Elementary::Cos(angle) + second * Elementary::Sin(angle)) * radius;
    }

    btVector3 centre;
    btVector3 first;
    btVector3 second;
    float radius = 0;
    float from = 0;
    float to = SIMD_2_PI;
  };

  Sketch(const Transform& toStage, bool isCoarse) : coarse(isCoarse), mToStage(toStage) {}

  /// Sets the colour and the frame of what follows.
  void Use(const Vector4& color, const btTransform& frame = btTransform::getIdentity());
  /// A line of no length is left out.
  void AddLine(const btVector3& from, const btVector3& to);
  /// Draws a normal MARK px long, however the frame is stretched.
  void AddNormal(const btVector3& point, const btVector3& normal);
  void AddCross(const btVector3& point);
  void AddArc(const Arc& arc);
  void AddBox(const Box& box);

  const bool coarse;
  std::vector<DebugLine> lines;

 private:
  void AddPlacedLine(const btVector3& from, const btVector3& to);

  Transform mToStage;
  btTransform mFrame = btTransform::getIdentity();
  Vector4 mColor;
};

}  // namespace DaliDynamics::Internal

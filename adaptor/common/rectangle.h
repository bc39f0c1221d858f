#pragma once

#include <dali-dynamics/public-api/dynamics-body.h>

#include <algorithm>

namespace DaliDynamics::Adaptor {

/// Gives a body the simplest shape that matches its actor's rectangle, with corners of that radius.
inline void FitRectangle(const DynamicsBody& body, float radius) {
  const Vector3 size = body.GetActor().GetCurrentSize();
  const float round = std::min(size.x, size.y) / 2;
  const float corner = radius > 0 ? std::min(radius, round) : 0;
  body.SetCornerRadius(corner);
  if (corner == 0) {
    body.SetShape(DynamicsShape::CUBE);
  } else {
    body.SetShape(corner == round && size.x == size.y ? DynamicsShape::SPHERE : DynamicsShape::ROUNDED_RECTANGLE);
  }
}

}  // namespace DaliDynamics::Adaptor

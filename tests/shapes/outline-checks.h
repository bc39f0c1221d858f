#pragma once

#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

using Ring = std::vector<Vector2>;

inline Ring Square(float half) { return {{-half, -half}, {half, -half}, {half, half}, {-half, half}}; }

inline double GetRingArea(const DynamicsShape& shape) {
  double twice = 0;
  for (const Ring& ring : shape.GetRings()) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Vector2& next = ring[(at + 1) % ring.size()];
      twice += double{ring[at].x} * next.y - double{ring[at].y} * next.x;
    }
  }
  return twice / 2;
}

/// That of its convex parts, by their mass at 1 kg for each px².
inline float GetSolidArea(const DynamicsShape& shape) {
  const TestScene scene(true);
  const DynamicsBody body = Body(AddShape(scene, shape, {}));
  body.SetDensity(PX_PER_METRE * PX_PER_METRE);
  return body.GetMass();
}

inline void ExpectArea(const DynamicsShape& shape, float area, float tolerance = 0.05F) {
  EXPECT_NEAR(GetRingArea(shape), area, tolerance);
  EXPECT_NEAR(GetSolidArea(shape), area, tolerance);
}

}  // namespace DaliDynamics::Testing

#pragma once

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

/// A small static body to hang things from, which collides with nothing.
inline Actor AddPeg(const TestScene& scene, const Vector3& position = {}) {
  Actor peg = scene.Box("peg", position, {4, 4, 4}, 0);
  Body(peg).SetCollisionMask(0);
  return peg;
}

inline float Distance(const Actor& first, const Actor& second) {
  return (PositionOf(first) - PositionOf(second)).Length();
}

}  // namespace DaliDynamics::Testing

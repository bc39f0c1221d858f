#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>

namespace DaliDynamics::Internal {

/// The actor's drag, or else its scroller, if that is enabled.
Gesture* FindGesture(const Node& node);

/// The frontmost visible actor under a point of the stage, of those that take pointer input.
Node* HitTest(const Scene& scene, const Vector2& point);

}  // namespace DaliDynamics::Internal

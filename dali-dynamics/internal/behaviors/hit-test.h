#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>

namespace DaliDynamics::Internal {

class ScrollerState;

/// The actor's scroller, if that is enabled and takes a press that comes up through that child, or through none.
ScrollerState* FindScroller(const Node& node, const Node* child);
/// The actor's drag if that is enabled, or else such a scroller.
Gesture* FindGesture(const Node& node, const Node* child);

/// The frontmost visible actor under a point of the stage, of those that take pointer input.
Node* HitTest(const Scene& scene, const Vector2& point);

}  // namespace DaliDynamics::Internal

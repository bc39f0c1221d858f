#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// The actor's enabled gestures that take a press which comes up through that child, or through none.
boost::container::static_vector<Gesture*, 4> ListGestures(const Node& node, const Node* child);

/// The frontmost visible actor under a point of the stage, of those that take pointer input.
Node* HitTest(const Scene& scene, const Vector2& point);

}  // namespace DaliDynamics::Internal

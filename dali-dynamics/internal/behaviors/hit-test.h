#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// The actor's enabled gestures that accept a press which bubbles up from `child`. `child` is null if the press hit the
/// actor itself.
boost::container::static_vector<Gesture*, 4> ListGestures(const Node& node, const Node* child);

/// The frontmost visible actor that takes pointer input and lies under the point, which is in stage coordinates.
Node* HitTest(const Scene& scene, const Vector2& point);

}  // namespace DaliDynamics::Internal

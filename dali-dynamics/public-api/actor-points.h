#pragma once

#include <dali-dynamics/public-api/vector3.h>

namespace DaliDynamics {

/// Values for Actor::SetParentOrigin(): points of the parent's box, as fractions of its size.
namespace ParentOrigin {
inline constexpr Vector3 TOP_LEFT{0, 0, 0.5F};          ///< a corner
inline constexpr Vector3 TOP_CENTER{0.5F, 0, 0.5F};     ///< the middle of an edge
inline constexpr Vector3 TOP_RIGHT{1, 0, 0.5F};         ///< a corner
inline constexpr Vector3 CENTER_LEFT{0, 0.5F, 0.5F};    ///< the middle of an edge
inline constexpr Vector3 CENTER{0.5F, 0.5F, 0.5F};      ///< the middle
inline constexpr Vector3 CENTER_RIGHT{1, 0.5F, 0.5F};   ///< the middle of an edge
inline constexpr Vector3 BOTTOM_LEFT{0, 1, 0.5F};       ///< a corner
inline constexpr Vector3 BOTTOM_CENTER{0.5F, 1, 0.5F};  ///< the middle of an edge
inline constexpr Vector3 BOTTOM_RIGHT{1, 1, 0.5F};      ///< a corner
}  // namespace ParentOrigin

/// Values for Actor::SetAnchorPoint(): the same nine points, of the actor's own box.
namespace AnchorPoint {
using ParentOrigin::BOTTOM_CENTER, ParentOrigin::BOTTOM_LEFT, ParentOrigin::BOTTOM_RIGHT;
using ParentOrigin::CENTER, ParentOrigin::CENTER_LEFT, ParentOrigin::CENTER_RIGHT;
using ParentOrigin::TOP_CENTER, ParentOrigin::TOP_LEFT, ParentOrigin::TOP_RIGHT;
}  // namespace AnchorPoint

}  // namespace DaliDynamics

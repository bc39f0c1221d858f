#pragma once

#include <dali-dynamics/public-api/vector3.h>
#include <dali-dynamics/public-api/vector4.h>

namespace DaliDynamics {

/// One line of the debug drawing.
struct DebugLine {
  Vector3 from;   ///< in stage space
  Vector3 to;     ///< in stage space
  Vector4 color;  ///< one of DebugColor, which says what it shows
};

/// The colours of the debug drawing. They can be seen on light and dark backgrounds.
namespace DebugColor {
inline constexpr Vector4 AWAKE{1, 0.55F, 0, 1};          ///< a dynamic body that is awake
inline constexpr Vector4 ASLEEP{0.2F, 0.7F, 0.35F, 1};   ///< a dynamic body that sleeps
inline constexpr Vector4 STATIC{0.55F, 0.55F, 0.6F, 1};  ///< a static body, or the boundary
inline constexpr Vector4 KINEMATIC{0.25F, 0.55F, 1, 1};  ///< a kinematic body, or a character
inline constexpr Vector4 SENSOR{0, 0.75F, 0.75F, 1};     ///< a sensor
inline constexpr Vector4 BOUNDS{0.9F, 0.45F, 0.65F, 1};  ///< a bounding box
inline constexpr Vector4 CONTACT{1, 0.1F, 0.35F, 1};     ///< a contact point and its normal
inline constexpr Vector4 NORMAL{0.75F, 0.7F, 0, 1};      ///< a face's normal
inline constexpr Vector4 JOINT{0.65F, 0.4F, 1, 1};       ///< what a joint or an anchor ties together
inline constexpr Vector4 LIMIT{0.9F, 0.2F, 0.9F, 1};     ///< how far a joint lets its bodies go
inline constexpr Vector4 X_AXIS{0.95F, 0.2F, 0.15F, 1};  ///< of a joint's frame
inline constexpr Vector4 Y_AXIS{0.2F, 0.8F, 0.1F, 1};    ///< of a joint's frame
inline constexpr Vector4 Z_AXIS{0.25F, 0.35F, 1, 1};     ///< of a joint's frame
}  // namespace DebugColor

}  // namespace DaliDynamics

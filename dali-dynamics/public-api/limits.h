#pragma once

#include <cstddef>

/// The largest values that calls accept, and some of the smallest. Anything past one is refused with a DaliException.
namespace DaliDynamics::Limits {

inline constexpr float COORDINATE = 1e7F;     ///< px, positive or negative; also sizes
inline constexpr float SPEED = 1e7F;          ///< px/s
inline constexpr float ANGULAR_SPEED = 1e5F;  ///< rad/s
inline constexpr float SCALE = 1e6F;          ///< positive or negative; also gravity scales
inline constexpr float SCALED = 1e30F;        ///< Nested scales, and lengths under them, stop growing here; not refused
inline constexpr float GRAVITY = 1e6F;        ///< m/s²
inline constexpr float MIN_MASS = 1e-6F;      ///< kg; 0 is allowed too
inline constexpr float MASS = 1e9F;           ///< kg
inline constexpr float DENSITY = 1e15F;       ///< kg/m² or kg/m³
inline constexpr float CONTACT_FACTOR = 1e3F;     ///< The friction and elasticity that a contact modifier may give
inline constexpr float FORCE = 1e15F;             ///< N; also impulses, torques and stiffnesses
inline constexpr float ACCELERATION = 1e9F;       ///< px/s², of a field
inline constexpr float FALLOFF = 16;              ///< The exponent of a field
inline constexpr float MIN_SPRING = 1e-6F;        ///< The stiffness of a Spring
inline constexpr float SPRING = 1e12F;            ///< The stiffness and the damping of a Spring
inline constexpr float ANIMATION = 1e9F;          ///< s, of a duration or a delay
inline constexpr float HOLD_DELAY = 3600;         ///< s, before a drag
inline constexpr float GRACE_TIME = 1000;         ///< s, of a character's coyote, jump buffer and knock-back times
inline constexpr float MIN_DECELERATION = 0.01F;  ///< 1/s
inline constexpr float DECELERATION = 1e4F;       ///< 1/s
inline constexpr float MIN_UNIT = 1e-6F;          ///< metres in a pixel
inline constexpr float UNIT = 1e3F;               ///< metres in a pixel
inline constexpr float MIN_TICK_RATE = 1;         ///< Hz
inline constexpr float TICK_RATE = 10000;         ///< Hz
inline constexpr int PICTURE_SIDE = 16384;        ///< pixels, of a picture that is traced
inline constexpr int PICTURE_CORNERS = 1000000;   ///< of its pixels' outline, before that is smoothed
inline constexpr float ZOOM = 1e4F;               ///< of a PanZoom; the least is its inverse
inline constexpr int PROPERTIES = 1024;           ///< that are registered on one actor
inline constexpr int SUB_STEPS = 1000;            ///< in a tick
inline constexpr int THREADS = 1024;              ///< that a tick may use
inline constexpr int TREE_DEPTH = 10000;          ///< levels below the root layer
inline constexpr int COMPOUND_DEPTH = 32;         ///< compounds within compounds
inline constexpr std::size_t BODIES = 1000000;    ///< on a stage
inline constexpr std::size_t SHAPE_ELEMENTS = 4000000;   ///< vertices of a mesh, or parts of a compound
inline constexpr std::size_t SOFT_VERTICES = 262144;     ///< of a soft body, which takes 3 KB for each
inline constexpr std::size_t POLYGON_POINTS = 10000;     ///< in an outline or a hull
inline constexpr std::size_t OUTLINE_CROSSINGS = 20000;  ///< pairs of an outline's edges that cross or touch
inline constexpr std::size_t SVG_PATH_BYTES = 1000000;   ///< of path data

}  // namespace DaliDynamics::Limits

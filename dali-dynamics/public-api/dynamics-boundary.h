#pragma once

#include <dali-dynamics/public-api/dynamics-body-config.h>

namespace DaliDynamics {

/// The settings of the walls of DynamicsWorld::SetBoundary(). The walls are infinite along z.
struct BoundarySettings {
  bool left = true;       ///< false leaves that side open
  bool right = true;      ///< false leaves that side open
  bool top = true;        ///< false leaves that side open
  bool bottom = true;     ///< false leaves that side open
  float elasticity = 1;   ///< the restitution; with 1, the body's own decides; clamped to 0..1
  float friction = 0.5F;  ///< clamped to 0..1
  std::uint32_t collisionGroup = DynamicsBodyConfig::COLLISION_FILTER_DEFAULT;  ///< as for a body
  std::uint32_t collisionMask = DynamicsBodyConfig::COLLISION_FILTER_ALL;       ///< as for a body
  std::int32_t collisionGroupIndex = 0;                                         ///< as for a body
};

}  // namespace DaliDynamics

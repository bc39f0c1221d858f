#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/ids.h>

#include <cstdint>
#include <functional>

namespace DaliDynamics {

/// Chooses the bodies that a query or a character considers.
struct QueryFilter {
  std::uint32_t mask = 0xFFFFFFFF;       ///< the collision groups to consider
  std::function<bool(BodyId)> accept{};  ///< if set, false skips that body; it may read but not change the stage
  bool sensors = true;                   ///< whether to consider bodies with SetSensor(true)
};

/// Where a ray or a shape cast first hits a body, in simulation space.
struct RayHit {
  Actor actor;         ///< the body's actor
  Vector3 point;       ///< on the body
  Vector3 normal;      ///< out of the body, of length 1
  float fraction = 0;  ///< from 0 at the start to 1 at the end
};

}  // namespace DaliDynamics

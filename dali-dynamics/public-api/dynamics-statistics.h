#pragma once

#include <cstddef>

namespace DaliDynamics {

/// What a world holds, and what its last tick did.
struct DynamicsStatistics {
  std::size_t bodies = 0;            ///< in the world
  std::size_t awakeBodies = 0;       ///< dynamic and awake, or kinematic and moving
  std::size_t pairs = 0;             ///< near each other and allowed by the filter
  std::size_t contacts = 0;          ///< pairs that touch, asleep or not
  std::size_t joints = 0;            ///< active
  std::size_t filterTests = 0;       ///< calls of the broadphase filter callback in the last tick
  std::size_t narrowphaseTests = 0;  ///< pairs that reached the narrowphase in the last tick
  double broadphaseSeconds = 0;      ///< finding pairs
  double narrowphaseSeconds = 0;     ///< finding contacts
  double solverSeconds = 0;          ///< solving and moving
  double sceneSeconds = 0;           ///< writing poses into actors and gathering events
  double signalSeconds = 0;          ///< emitting signals, the slots' own time included
};

}  // namespace DaliDynamics

#pragma once

namespace DaliDynamics {

/// How one pair will meet, until it parts. It starts with the values that the two bodies give.
struct ContactSettings {
  bool solid;        ///< false lets them pass; the pair is then reported as a sensor's is
  float friction;    ///< from 0 to Limits::CONTACT_FACTOR
  float elasticity;  ///< likewise; above 1 makes a bumper
};

}  // namespace DaliDynamics

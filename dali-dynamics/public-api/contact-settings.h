#pragma once

namespace DaliDynamics {

/// What a contact modifier may change about a pair of bodies. The changes last until the bodies separate. See
/// DynamicsBody::SetContactModifier().
struct ContactSettings {
  bool solid;        ///< starts true; false lets them pass through each other, and reports a sensor contact
  float friction;    ///< starts as the product of the two bodies' values; from 0 to Limits::CONTACT_FACTOR
  float elasticity;  ///< the restitution, likewise; above 1 adds energy, as a pinball bumper does
};

}  // namespace DaliDynamics

#include <dali-dynamics/internal/solver/energy-balance.h>

namespace DaliDynamics::Internal {

void EnergyBalance::Enforce(std::span<Body> awake, const Islands& islands,
                            std::span<const Displacement> displacements) {
  mAccounts.assign(islands.passiveLinkages.empty() ? 0 : awake.size(), {});
  for (const std::uint32_t place : islands.passiveLinkages) {
    const Body& body = awake[place];
    const auto& [moved, turned] = displacements[place];
    Account& account = mAccounts[islands.GetIsland(place)];
    account.kinetic += body.GetKineticEnergy(body.velocity, body.spin);
    account.allowed +=
        body.GetKineticEnergy(ToBullet(body.startVelocity), ToBullet(body.startSpin)) * (1 + MOST_STEP_GAIN) +
        body.settings.mass * (body.acceleration.dot(moved) + body.acceleration.length() * MOST_STEP_LIFT) +
        body.torque.dot(turned);
  }
  for (const std::uint32_t place : islands.passiveLinkages) {
    if (const auto [allowed, kinetic] = mAccounts[islands.GetIsland(place)]; kinetic > std::max(allowed, 0.0F)) {
      const float share = std::sqrt(std::max(allowed, 0.0F) / kinetic);
      awake[place].velocity *= share;
      awake[place].spin *= share;
    }
  }
}

}  // namespace DaliDynamics::Internal

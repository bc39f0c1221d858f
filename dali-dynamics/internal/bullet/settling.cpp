#include <dali-dynamics/internal/bullet/settling.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {

namespace {

float GetPatience(float seconds) { return SETTLING_PATIENCE * seconds * seconds * seconds; }

float GetDampedShare(float seconds, float most, float step) {
  return 1 / (1 + std::min(SETTLING_DAMPING * seconds * seconds, most) * step);
}

// It keeps the speed that its pull can have given it in `patience` s, and loses all other motion.
void SlowInFlight(Body& body, float patience, float seconds, float step) {
  const btVector3 way = UnitOr(body.acceleration, Zero());
  const float fastest = body.acceleration.length() * patience;
  const btVector3 earned = way * std::clamp(body.velocity.dot(way), 0.0F, fastest);
  const float kept = GetDampedShare(seconds, MOST_FLYING_DAMPING, step);
  body.velocity = earned.lerp(body.velocity, kept);
  body.spin *= kept;
}

}  // namespace

void Settling::FindDisturbances(std::span<const Body> bodies, const ContactGraph& graph, const Islands& islands,
                                std::uint32_t tick) {
  const auto visit = [&](const auto& link, bool driven) {
    const Body& other = bodies[bodies[link.placeA].IsDynamic() ? link.placeB : link.placeA];
    Island& island = GetIsland(link, bodies, islands);
    // A character that is only being carried brings nothing new.
    if (other.role == Role::CHARACTER) {
      island.disturbedAt = std::max(island.disturbedAt, other.disturbedAt);
    } else if (driven || (!other.IsDynamic() && other.IsAwake())) {
      island.disturbedAt = tick;
    }
  };
  for (std::size_t at = 0; at < graph.contacts.size(); ++at) {
    if (const Contact& contact = graph.contacts[at]; at >= graph.firstFixed || contact.conveys) {
      visit(contact, contact.conveys && contact.touching);
    }
  }
  for (const Constraint& constraint : graph.constraints) {
    visit(constraint, constraint.joint != nullptr && constraint.joint->HasTurningMotor());
  }
}

float Settling::FindKeptShare(const Island& island, float seconds, float step) {
  const float patience = GetPatience(seconds);
  // An orbit gains speed as it sinks, but hardly accelerates the way that it is going.
  const float cosine = std::min(1.0F, island.gain / (2 * std::sqrt(island.energy) * std::sqrt(island.change)));
  const float earned =
      island.gain > 0 ? std::min(island.gain / (2 * island.energy) * cosine * patience / step, 1.0F) : 0;
  const float kept = earned + (1 - earned) * GetDampedShare(seconds, MOST_SETTLING_DAMPING, step);
  const DryFriction& dry = island.touches || island.strongestPull == 0 ? DRY_FRICTION : HANGING_FRICTION;
  const float ramp = std::clamp((seconds - dry.start) / (dry.end - dry.start), 0.0F, 1.0F);
  const float share = dry.share * ramp * ramp;
  const float friction = share * (island.strongestPull > 0 ? island.strongestPull : island.strongestSpring);
  return std::max(0.0F, kept - friction * step / island.fastest);
}

void Settling::Slow(BodyStore& bodies, const ContactGraph& graph, const Islands& islands, std::uint32_t tick,
                    float step) {
  const std::span<Body> awake = bodies.Awake();
  const auto forEachBody = [&](const auto& visit) {
    for (std::size_t place = 0; place < awake.size(); ++place) {
      if (awake[place].IsDynamic()) {
        visit(awake[place], mIslands[islands.GetIsland(place)]);
      }
    }
  };
  const auto getSeconds = [&](const Island& island) {
    return static_cast<float>(tick - island.disturbedAt) / mSettings.tickRate - mSettings.settleTime;
  };
  mIslands.assign(awake.size(), {});
  FindDisturbances(bodies.All(), graph, islands, tick);
  forEachBody(
      [](const Body& body, Island& island) { island.disturbedAt = std::max(island.disturbedAt, body.disturbedAt); });
  for (const std::uint32_t place : islands.unconstrained) {
    mIslands[place].flying = true;
  }
  for (const Contact& contact : graph.contacts) {
    GetIsland(contact, bodies.All(), islands).touches |= contact.touching;
  }
  for (const Constraint& constraint : graph.constraints) {
    Island& island = GetIsland(constraint, bodies.All(), islands);
    if (const Joint* joint = constraint.joint) {
      const float inverseMass =
          bodies.All()[constraint.placeA].inverseMass + bodies.All()[constraint.placeB].inverseMass;
      const float stretched = joint->GetStiffness(mSettings.unit, inverseMass) * inverseMass * TYPICAL_STRETCH;
      island.strongestSpring = std::max(
          {island.strongestSpring, joint->GetOwnForce() * inverseMass, std::min(stretched, MOST_TYPICAL_PULL)});
    }
  }
  forEachBody([&](Body& body, Island& island) {
    body.disturbedAt = island.disturbedAt;
    if (const float seconds = getSeconds(island); seconds > 0 && island.flying) {
      const bool falls = body.acceleration.length() > mSettings.GetFaintestPull();
      SlowInFlight(body, falls ? 2 * (mSettings.settleTime + seconds) : 0, seconds, step);
    } else if (seconds > 0) {
      const float energy = body.GetKineticEnergy(body.velocity, body.spin);
      island.energy += energy;
      island.gain += energy - body.GetKineticEnergy(ToBullet(body.startVelocity), ToBullet(body.startSpin));
      island.change +=
          body.GetKineticEnergy(body.velocity - ToBullet(body.startVelocity), body.spin - ToBullet(body.startSpin));
      island.fastest =
          std::max({island.fastest, body.velocity.length(), body.spin.length() * body.geometry->outerRadius / 2});
      island.strongestPull = std::max(island.strongestPull, body.acceleration.length());
    }
  });
  forEachBody([&](Body& body, const Island& island) {
    const bool moves = island.energy > 0 && island.energy < UNBOUNDED && island.fastest > 0;
    const float kept = moves ? FindKeptShare(island, getSeconds(island), step) : 1;
    body.stillness.heldSteps = kept == 0 && body.settings.sleepEnabled ? body.stillness.heldSteps + 1 : 0;
    if (kept < 1) {
      body.velocity *= kept;
      body.spin *= kept;
      if (SoftBody* soft = body.FindSoft()) {
        soft->Slow(kept);
      }
    }
  });
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/settling.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {
namespace {

float GetShare(const Ramp& growth, float seconds) {
  const float ramp = std::clamp((seconds - growth.start) / (growth.end - growth.start), 0.0F, 1.0F);
  return growth.share * ramp * ramp;
}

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

bool IsWeightless(const Body& body) {
  return body.acceleration == ToBullet(body.fieldAcceleration) * body.GetLinearFactor();
}

void Roughen(Contact& contact, const Body& a, const Body& b, float seconds) {
  const float roughness = GetShare(CONTACT_FRICTION, seconds);
  contact.friction = std::max(contact.friction, roughness);
  contact.elasticity *= 1 - GetShare(ELASTICITY_LOSS, seconds);
  // Any shape but a ball might be held up on its edge.
  const auto isFirm = [](const Body& body) {
    return !body.IsDynamic() || body.geometry->spinRadius == 0 || body.geometry->rollingRadius == 0;
  };
  contact.response->rolling = FindRollingLever(a, b, isFirm(a) && isFirm(b) ? roughness : 0);
  contact.resistsRolling = contact.response->rolling > 0;
}

}  // namespace

void Settling::FindDisturbances(std::span<const Body> bodies, const ContactGraph& graph, const Islands& islands) {
  const auto visit = [&](const auto& link, bool driven) {
    const Body& other = bodies[bodies[link.placeA].IsDynamic() ? link.placeB : link.placeA];
    Island& island = GetIsland(link, bodies, islands);
    // A character that is only being carried brings nothing new.
    if (other.role == Role::CHARACTER) {
      island.disturbedAt = std::max(island.disturbedAt, other.disturbedAt);
    } else if (driven || (!other.IsDynamic() && other.IsAwake())) {
      island.disturbedAt = mTick;
    }
  };
  for (std::size_t at = 0; at < graph.contacts.size(); ++at) {
    if (const Contact& contact = graph.contacts[at]; at >= graph.firstFixed || contact.conveys) {
      visit(contact, contact.conveys && contact.touching);
    }
  }
  for (const Constraint& constraint : graph.constraints) {
    visit(constraint, constraint.joint != nullptr && constraint.joint->HasGainingMotor());
  }
}

float Settling::FindKeptShare(const Island& island, float seconds, float step) {
  // An orbit gains speed as it sinks, but hardly accelerates the way that it is going.
  const float cosine = std::min(1.0F, island.gain / (2 * std::sqrt(island.energy) * std::sqrt(island.change)));
  // What hangs is spared less, since it would only swing past its rest.
  const float patience = island.swarms ? 0
                                       : std::max(SETTLING_PATIENCE * seconds * seconds * seconds,
                                                  island.anchored || island.bubbles || island.strongestPull == 0
                                                      ? 0
                                                      : LOOSE_PATIENCE * cosine * cosine);
  const float earned =
      island.gain > 0 ? std::min(island.gain / (2 * island.energy) * cosine * patience / step, 1.0F) : 0;
  const float kept = earned + (1 - earned) * GetDampedShare(seconds, MOST_SETTLING_DAMPING, step);
  // Joints have no contact to roughen. Anything else that is loose must be left to find its own rest.
  const bool gathered = island.bubbles || (island.weightless && island.strongestSpring > 0 && !island.anchored);
  const float friction =
      std::max({island.strongestPull == 0 ? island.strongestSpring * GetShare(SPRING_FRICTION, seconds) : 0,
                island.anchored ? island.strongestPull * GetShare(HANGING_FRICTION, seconds) : 0,
                gathered ? island.strongestPull * GetShare(BUBBLE_FRICTION, seconds) : 0,
                island.swarms ? island.strongestPull * GetShare(SWARM_FRICTION, seconds) : 0});
  return std::max(0.0F, kept - friction * step / island.fastest);
}

void Settling::Prepare(BodyStore& bodies, const ContactGraph& graph, Islands& islands, std::uint32_t tick) {
  mTick = tick;
  mIslands.assign(bodies.Awake().size(), {});
  mSwarm = {.swarms = true};
  ForEachBody(bodies, islands, [](const Body& body, Island& island) {
    island.swarms = island.swarms || (body.swarms && IsWeightless(body));
  });
  FindDisturbances(bodies.All(), graph, islands);
  ForEachBody(bodies, islands, [](const Body& body, Island& island) {
    island.disturbedAt = std::max(island.disturbedAt, body.disturbedAt);
  });
  ForEachBody(bodies, islands, [](Body& body, const Island& island) { body.disturbedAt = island.disturbedAt; });
  for (SolverGroup& group : islands.groups) {
    for (Contact& contact : group.contacts) {
      Roughen(contact, bodies.All()[contact.placeA], bodies.All()[contact.placeB],
              GetSeconds(GetIsland(contact, bodies.All(), islands)));
    }
  }
}

void Settling::Slow(BodyStore& bodies, const ContactGraph& graph, const Islands& islands, float step) {
  for (const std::uint32_t place : islands.unconstrained) {
    mIslands[place].flying = true;
  }
  for (const Constraint& constraint : graph.constraints) {
    Island& island = GetIsland(constraint, bodies.All(), islands);
    island.anchored =
        island.anchored || !bodies.All()[constraint.placeA].IsDynamic() || !bodies.All()[constraint.placeB].IsDynamic();
    if (const Joint* joint = constraint.joint) {
      const float inverseMass =
          bodies.All()[constraint.placeA].inverseMass + bodies.All()[constraint.placeB].inverseMass;
      const float stretched = joint->GetStiffness(mSettings.unit, inverseMass) * inverseMass * TYPICAL_STRETCH;
      island.strongestSpring = std::max(
          {island.strongestSpring, joint->GetOwnForce() * inverseMass, std::min(stretched, MOST_TYPICAL_PULL)});
    }
  }
  ForEachBody(bodies, islands, [&](Body& body, Island& island) {
    if (const float seconds = GetSeconds(island); seconds > 0 && island.flying) {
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
      island.weightless = island.weightless && IsWeightless(body);
      island.bubbles = island.bubbles && island.weightless && body.geometry->spinRadius == 0 && body.jointCount == 0;
      island.strongestPull = std::max(island.strongestPull, body.acceleration.length());
    }
  });
  ForEachBody(bodies, islands, [&](Body& body, const Island& island) {
    const bool moves = island.energy > 0 && island.energy < UNBOUNDED && island.fastest > 0;
    const float kept = moves ? FindKeptShare(island, GetSeconds(island), step) : 1;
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

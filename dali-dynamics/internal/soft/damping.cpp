#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/soft/soft-solver.h>
#include <dali-dynamics/internal/soft/tuning.h>

// Bullet's links lose almost no energy. Without this damping, a jelly would rock and a banner swing for minutes, and
// keep the stage awake.
namespace DaliDynamics::Internal {
namespace {

float RadiusOf(const Body& body) { return body.IsDynamic() ? body.geometry->outerRadius : UNBOUNDED; }

}  // namespace

float SoftSolver::Damp(const Body& a, const Body& b, const Joint::Levers& motion, float rate, float most) {
  const Velocity ofA = a.GetVelocity();
  const Velocity ofB = b.GetVelocity();
  const btVector3 turnA = a.GetInverseInertia() * motion.aboutA;
  const btVector3 turnB = b.GetInverseInertia() * motion.aboutB;
  const float give =
      motion.linear.length2() * (a.inverseMass + b.inverseMass) + motion.aboutA.dot(turnA) + motion.aboutB.dot(turnB);
  const float speed =
      motion.linear.dot(ofB.linear - ofA.linear) + motion.aboutB.dot(ofB.angular) - motion.aboutA.dot(ofA.angular);
  const float impulse = give > 1e-30F ? std::clamp(speed / give * Elementary::Expm1(-rate * mElapsed), -most, most) : 0;
  const auto push = [&](const Body& body, const Velocity& velocity, const btVector3& turn, float by) {
    if (body.IsDynamic() && body.IsAwake()) {
      mMotions.SetVelocity(mMotions.SlotOf(body.index),
                           {velocity.linear + motion.linear * (by * body.inverseMass), velocity.angular + turn * by});
    }
  };
  push(a, ofA, turnA, -impulse);
  push(b, ofB, turnB, impulse);
  return impulse;
}

void SoftSolver::DampSpin(const Body& a, const Body& b, float rate, float most) {
  const btVector3 axis = UnitOr(b.GetVelocity().angular - a.GetVelocity().angular, Zero());
  Damp(a, b, {Zero(), axis, axis}, rate, most);
}

// A light cloth has too little mass to slow a heavy body. If the cloth is anchored to a static or kinematic body, that
// body takes the damping impulse instead.
std::pair<const Body*, btVector3> SoftSolver::FindBacking(const Body& body, const Vector3& arm,
                                                          const Body& other) const {
  if (body.FindSoft() != nullptr && other.IsDynamic() && other.settings.mass > body.settings.mass) {
    for (const AnchorSet& set : mAnchorSets) {
      if (set.cloth == &body && !set.holder->IsDynamic()) {
        return {set.holder, body.GetCentre() - set.holder->GetCentre() + ToBullet(arm)};
      }
    }
  }
  return {&body, ToBullet(arm)};
}

// Each damping impulse is limited to a share of the contact's impulse, so that a light touch on one corner does not
// drag a whole cloth.
void SoftSolver::DampContact(SoftPair& pair) {
  Manifold& summary = pair.summary;
  const Body& a = pair.parameters.a;
  const Body& b = pair.parameters.b;
  const ContactPoint& point = summary.points[0];
  const float impulse = point.force * mElapsed;
  // Raising the push by the share `loss` during compression, and lowering it by that share during the rebound, gives
  // the pair's restitution.
  const float squared = pair.parameters.elasticity * pair.parameters.elasticity;
  const float loss = std::max(LEAST_BOUNCE_LOSS, (1 - squared) / (1 + squared));
  const btVector3 normal = ToBullet(summary.normal);
  const auto [backA, armA] = FindBacking(a, point.onA, b);
  const auto [backB, armB] = FindBacking(b, point.onB, a);
  summary.impulse +=
      Damp(*backA, *backB, {normal, armA.cross(normal), armB.cross(normal)}, BOUNCE_DAMPING, loss * impulse);

  // Without tangential damping, a body that friction holds in a pocket of cloth would circle in it for ever.
  if (a.IsDynamic() && b.IsDynamic()) {
    for (const Vector3& tangent : GetTangents(summary.normal, a.planar)) {
      const btVector3 way = ToBullet(tangent);
      Damp(*backA, *backB, {way, armA.cross(way), armB.cross(way)}, ROLL_DAMPING,
           SOFT_ROLLING_RESISTANCE * pair.parameters.friction * impulse);
    }
  }

  DampSpin(*backA, *backB, ROLL_DAMPING, SOFT_ROLLING_RESISTANCE * impulse * std::min(RadiusOf(a), RadiusOf(b)));
}

void SoftSolver::DampSway(const AnchorSet& set) {
  const float rate = SWAY_DAMPING / static_cast<float>(set.cloth->GetJoints().size());
  const btVector3 arm = set.cloth->GetCentre() - set.holder->GetCentre();
  for (int axis = 0; axis < (set.cloth->planar ? 2 : 3); ++axis) {
    const btVector3 way = btMatrix3x3::getIdentity()[axis];
    Damp(*set.holder, *set.cloth, {way, arm.cross(way), Zero()}, rate);
  }
  DampSpin(*set.holder, *set.cloth, rate);
}

}  // namespace DaliDynamics::Internal

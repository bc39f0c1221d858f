#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/soft/soft-solver.h>
#include <dali-dynamics/internal/soft/tuning.h>

#include <array>
#include <span>

// Bullet's links lose next to no energy, so a jelly would rock and a banner swing for minutes, and keep the stage
// awake.
namespace DaliDynamics::Internal {
namespace {

float RadiusOf(const Body& body) { return body.IsDynamic() ? body.geometry->outerRadius : UNBOUNDED; }

}  // namespace

float SoftSolver::Damp(std::uint32_t slotA, std::uint32_t slotB, const ScalarRow::Vector& motion, float rate,
                       float most) {
  const ScalarRow row = mBodies->MakeRow(slotA, slotB, motion);
  const float impulse =
      std::clamp(row.mass * mBodies->SpeedAlong(row) * Elementary::Expm1(-rate * mElapsed), -most, most);
  mBodies->Apply(row, impulse);
  return impulse;
}

void SoftSolver::DampSpin(std::uint32_t slotA, std::uint32_t slotB, float rate, float most) {
  const btVector3 spin = mBodies->Angular(mBodies->velocity[slotB] - mBodies->velocity[slotA],
                                          mBodies->spin[slotB] - mBodies->spin[slotA]);
  const btVector3 axis = UnitOr(spin, Zero());
  Damp(slotA, slotB, mBodies->MakeJacobian(Zero(), axis, axis), rate, most);
}

// A light cloth has too little mass to slow a heavy load. If it is anchored, its holder does.
std::pair<std::uint32_t, btVector3> SoftSolver::FindBacking(const Body& body, std::uint32_t slot, const Vector3& arm,
                                                            const Body& other) const {
  if (body.FindSoft() != nullptr && other.IsDynamic() && other.settings.mass > body.settings.mass) {
    for (const AnchorSet& set : mAnchorSets) {
      if (const Body& holder = *set.holder; set.clothSlot == slot && !holder.IsDynamic()) {
        return {set.holderSlot, ToBullet(body.GetCentreOfMass() - holder.GetCentreOfMass() + arm)};
      }
    }
  }
  return {slot, ToBullet(arm)};
}

// The losses are held to a share of the impulse, so that a light touch on one corner does not drag a whole cloth.
void SoftSolver::DampContact(const SoftPair& pair) {
  const Manifold& summary = *pair.manifold;
  ContactResponse& response = *pair.response;
  const Body& a = BodyA(pair);
  const Body& b = BodyB(pair);
  if (!summary.pushed) {
    return;
  }
  const ContactPoint& point = summary.points[0];
  const float impulse = point.force * mElapsed;
  // A push that is this much greater on the way in, and smaller on the way out, leaves that elasticity.
  const float squared = response.elasticity * response.elasticity;
  const float loss = std::max(LEAST_BOUNCE_LOSS, (1 - squared) / (1 + squared));
  const btVector3 normal = ToBullet(summary.normal);
  const auto [slotA, armA] = FindBacking(a, pair.slotA, point.onA, b);
  const auto [slotB, armB] = FindBacking(b, pair.slotB, point.onB, a);
  response.impulse += Damp(slotA, slotB, mBodies->MakeJacobian(normal, armA.cross(normal), armB.cross(normal)),
                           BOUNCE_DAMPING, loss * impulse);

  // A load that friction holds in a pocket of cloth would circle in it for ever.
  if (a.IsDynamic() && b.IsDynamic()) {
    std::array<btVector3, 2> tangents;
    btPlaneSpace1(normal, tangents[0], tangents[1]);
    for (const btVector3& way : mBodies->planar ? std::span(tangents).first(1) : std::span<btVector3>(tangents)) {
      Damp(slotA, slotB, mBodies->MakeJacobian(way, armA.cross(way), armB.cross(way)), ROLL_DAMPING,
           SOFT_ROLLING_RESISTANCE * response.friction * impulse);
    }
  }

  DampSpin(slotA, slotB, ROLL_DAMPING, SOFT_ROLLING_RESISTANCE * impulse * std::min(RadiusOf(a), RadiusOf(b)));
}

void SoftSolver::DampSway(const AnchorSet& set) {
  const float rate = SWAY_DAMPING / static_cast<float>(set.cloth->jointCount);
  const btVector3 arm = set.cloth->transform.getOrigin() - set.holder->transform.getOrigin();
  for (int axis = 0; axis < (mBodies->planar ? 2 : 3); ++axis) {
    const btVector3 way = btMatrix3x3::getIdentity()[axis];
    Damp(set.holderSlot, set.clothSlot, mBodies->MakeJacobian(way, arm.cross(way), Zero()), rate);
  }
  DampSpin(set.holderSlot, set.clothSlot, rate);
}

}  // namespace DaliDynamics::Internal

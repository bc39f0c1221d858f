#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>

#include <array>
#include <span>

// Bullet's links lose next to no energy, so a jelly would rock and a banner swing for minutes, and keep the stage
// awake.
namespace DaliDynamics::Internal {
namespace {

// Rates, 1/s.
constexpr float BOUNCE_DAMPING = 24;
constexpr float ROLL_DAMPING = 12;
constexpr float SWAY_DAMPING = 2;

constexpr float LEAST_BOUNCE_LOSS = 0.1F;    // share of the contact's impulse
constexpr float ROLLING_RESISTANCE = 0.05F;  // likewise, at the smaller body's radius

float RadiusOf(const Body& body) { return body.IsDynamic() ? body.geometry->outerRadius : UNBOUNDED; }

}  // namespace

float SoftSolver::Damp(std::uint32_t slotA, std::uint32_t slotB, const ScalarRow::Vector& motion, float rate,
                       float most) {
  const ScalarRow row = mBodies.MakeRow(slotA, slotB, motion);
  const float impulse = std::clamp(row.mass * mBodies.SpeedAlong(row) * std::expm1(-rate * mElapsed), -most, most);
  mBodies.Apply(row, impulse);
  return impulse;
}

void SoftSolver::DampSpin(std::uint32_t slotA, std::uint32_t slotB, float rate, float most) {
  const btVector3 spin =
      mBodies.Angular(mBodies.velocity[slotB] - mBodies.velocity[slotA], mBodies.spin[slotB] - mBodies.spin[slotA]);
  const btVector3 axis = UnitOr(spin, Zero());
  Damp(slotA, slotB, mBodies.MakeJacobian(Zero(), axis, axis), rate, most);
}

// A light cloth has too little mass to slow a heavy load. If it is anchored, its holder does.
std::pair<std::uint32_t, btVector3> SoftSolver::FindBacking(const Body& body, std::uint32_t slot, const Vector3& arm,
                                                            const Body& other) const {
  if (body.FindSoft() != nullptr && other.IsDynamic() && other.settings.mass > body.settings.mass) {
    for (const AnchorSet& anchorSet : mAnchorSets) {
      if (const Body& holder = anchorSet.joint->a; anchorSet.slotB == slot && !holder.IsDynamic()) {
        return {anchorSet.slotA, ToBullet(body.GetCentreOfMass() - holder.GetCentreOfMass() + arm)};
      }
    }
  }
  return {slot, ToBullet(arm)};
}

// The losses are held to a share of the impulse, so that a light touch on one corner does not drag a whole cloth.
void SoftSolver::DampContact(const SoftPair& softPair) {
  Pair& pair = *softPair.pair;
  const Manifold& summary = pair.manifolds.All()[0];
  if (!summary.pushed) {
    return;
  }
  const ContactPoint& point = summary.points[0];
  const float impulse = point.force * mElapsed;
  // A push that is this much greater on the way in, and smaller on the way out, leaves that elasticity.
  const float squared = pair.elasticity * pair.elasticity;
  const float loss = std::max(LEAST_BOUNCE_LOSS, (1 - squared) / (1 + squared));
  const btVector3 normal = ToBullet(summary.normal);
  const auto [slotA, armA] = FindBacking(*pair.a, softPair.slotA, point.onA, *pair.b);
  const auto [slotB, armB] = FindBacking(*pair.b, softPair.slotB, point.onB, *pair.a);
  pair.impulse += Damp(slotA, slotB, mBodies.MakeJacobian(normal, armA.cross(normal), armB.cross(normal)),
                       BOUNCE_DAMPING, loss * impulse);

  // A load that friction holds in a pocket of cloth would circle in it for ever.
  if (pair.a->IsDynamic() && pair.b->IsDynamic()) {
    std::array<btVector3, 2> tangents;
    btPlaneSpace1(normal, tangents[0], tangents[1]);
    for (const btVector3& way : mBodies.planar ? std::span(tangents).first(1) : std::span<btVector3>(tangents)) {
      Damp(slotA, slotB, mBodies.MakeJacobian(way, armA.cross(way), armB.cross(way)), ROLL_DAMPING,
           ROLLING_RESISTANCE * pair.friction * impulse);
    }
  }

  DampSpin(slotA, slotB, ROLL_DAMPING, ROLLING_RESISTANCE * impulse * std::min(RadiusOf(*pair.a), RadiusOf(*pair.b)));
}

void SoftSolver::DampSway(const AnchorSet& anchorSet) {
  const Joint& joint = *anchorSet.joint;
  const float rate = SWAY_DAMPING / static_cast<float>(joint.b.joints.size());
  const btVector3 arm = joint.b.getWorldTransform().getOrigin() - joint.a.getWorldTransform().getOrigin();
  for (int axis = 0; axis < (mBodies.planar ? 2 : 3); ++axis) {
    const btVector3 way = btMatrix3x3::getIdentity()[axis];
    Damp(anchorSet.slotA, anchorSet.slotB, mBodies.MakeJacobian(way, arm.cross(way), Zero()), rate);
  }
  DampSpin(anchorSet.slotA, anchorSet.slotB, rate);
}

}  // namespace DaliDynamics::Internal

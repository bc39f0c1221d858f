#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>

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

// Both losses are held to a share of the impulse, so that a light touch on one corner does not drag a whole cloth.
void SoftSolver::DampContact(const Meeting& meeting) {
  Pair& pair = *meeting.pair;
  const Manifold& summary = pair.manifolds.All()[0];
  if (!summary.pushed) {
    return;
  }
  const auto damp = [&](const ScalarRow::Vector& jacobian, float rate, float most) {
    const ScalarRow row = mBodies.MakeRow(meeting.slotA, meeting.slotB, jacobian);
    const float impulse = std::clamp(row.mass * mBodies.SpeedAlong(row) * std::expm1(-rate * mElapsed), -most, most);
    mBodies.Apply(row, impulse);
    return impulse;
  };
  const ContactPoint& point = summary.points[0];
  const float impulse = point.force * mElapsed;
  // A push that is this much greater on the way in, and smaller on the way out, leaves that elasticity.
  const float squared = pair.elasticity * pair.elasticity;
  const float loss = std::max(LEAST_BOUNCE_LOSS, (1 - squared) / (1 + squared));
  const btVector3 normal = ToBullet(summary.normal);
  pair.impulse +=
      damp(mBodies.MakeJacobian(normal, ToBullet(point.onA).cross(normal), ToBullet(point.onB).cross(normal)),
           BOUNCE_DAMPING, loss * impulse);

  const auto spinOf = [this](std::uint32_t slot) {
    return mBodies.Angular(mBodies.velocity[slot], mBodies.spin[slot]);
  };
  const btVector3 axis = UnitOr(spinOf(meeting.slotB) - spinOf(meeting.slotA), Zero());
  damp(mBodies.MakeJacobian(Zero(), axis, axis), ROLL_DAMPING,
       ROLLING_RESISTANCE * impulse * std::min(RadiusOf(*pair.a), RadiusOf(*pair.b)));
}

// It stands in for the air, which moves with the holder.
void SoftSolver::DampSway(const Mooring& mooring) {
  const Joint& joint = *mooring.joint;
  if (!joint.a.IsDynamic()) {
    const float lost = -std::expm1(-SWAY_DAMPING * mElapsed / static_cast<float>(joint.b.joints.size()));
    const Float4 carried =
        mBodies.PackLinear(ToBullet(joint.a.GetVelocityAt(joint.b.GetCentreOfMass())), joint.a.getAngularVelocity());
    mBodies.velocity[mooring.slotB] += (carried - mBodies.velocity[mooring.slotB]) * lost;
    mBodies.spin[mooring.slotB] += (mBodies.spin[mooring.slotA] - mBodies.spin[mooring.slotB]) * lost;
  }
}

}  // namespace DaliDynamics::Internal

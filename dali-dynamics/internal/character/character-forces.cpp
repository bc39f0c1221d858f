#include <dali-dynamics/internal/character/character-forces.h>
#include <dali-dynamics/internal/character/deflection.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float SLOWEST_PUSH = 0.1F;  // px/s

// Takes an impulse at a point of a body to the velocity that the point gains.
btMatrix3x3 FindGive(const Body& body, const Vector3& arm) {
  const btMatrix3x3 lever(0, -arm.z, arm.y, arm.z, 0, -arm.x, -arm.y, arm.x, 0);
  return btMatrix3x3::getIdentity() * body.getInvMass() - lever * body.GetInverseInertia() * lever;
}

Vector3 FindArm(const Surroundings& surroundings, const ContactPlane& touch) {
  return touch.point - FromBullet(surroundings.GetNeighbour(touch).pose.getOrigin());
}

// Feet cannot pull, and grip with no more than they press.
Vector3 WithinGrip(const Vector3& force, const Vector3& down) {
  const float pressing = std::max(force.Dot(down), 0.0F);
  const Vector3 gripping = Sideways(force, down);
  return down * pressing + gripping.Normalized() * std::min(gripping.Length(), pressing);
}

}  // namespace

void PushBodies(WorldState& world, Surroundings& surroundings, const Walker& walker, const Vector3& velocity,
                float strength) {
  const auto isPushed = [&](const ContactPlane& touch) {
    const BodyState& body = *surroundings.GetNeighbour(touch).body;
    return body.IsDynamic() && !touch.footing && touch.separation <= GRAZE &&
           velocity.Dot(touch.normal) < -SLOWEST_PUSH && surroundings.Report(touch).canReceiveImpulses;
  };
  const auto count = static_cast<float>(std::ranges::count_if(walker.GetTouches(), isPushed));
  const float tickRate = world.config.tickRate;
  const float strongest = strength / world.config.unit * surroundings.GetOutlook().seconds;
  for (const ContactPlane& touch : walker.GetTouches()) {
    if (!isPushed(touch)) {
      continue;
    }
    Body& body = *surroundings.GetNeighbour(touch).body;
    const Vector3 direction = -touch.normal;
    const Vector3 arm = FindArm(surroundings, touch);
    const float coming = FromBullet(body.getTotalForce()).Dot(direction) * body.getInvMass() / tickRate;
    const float lacking = (velocity - body.GetPointVelocity(arm)).Dot(direction) - std::max(coming, 0.0F);
    const float give = FromBullet(FindGive(body, arm) * ToBullet(direction)).Dot(direction);
    const float impulse = std::min(lacking / give, strongest) / count;
    if (impulse <= 0) {
      continue;
    }
    world.engine.Wake(body);
    world.RequestFrame();
    const Vector3 push = direction * impulse;
    // Friction can hold against a force, while a train of impulses would make even a heavy body creep.
    body.AddForce(push * tickRate, arm.Cross(push) * tickRate);
  }
}

void GroundLoad::Apply(WorldState& world, Surroundings& surroundings, const Walker& walker,
                       const CharacterSettings& traits, bool shifted) {
  const Ground& ground = walker.GetGround();
  const auto touch = std::ranges::find_if(walker.GetTouches(), [&](const ContactPlane& each) {
    const BodyState& body = *surroundings.GetNeighbour(each).body;
    return body.IsDynamic() && ground.Holds() && body.id == ground.body && each.part == ground.part;
  });
  Vector3 gravity = world.engine.GetSettings().gravity * (traits.gravityScale / world.config.unit);
  gravity.z = world.config.planar ? 0 : gravity.z;
  const float weight = traits.mass * gravity.Length();
  if (touch == walker.GetTouches().end() || !(weight > 0) || gravity.Dot(ground.normal) >= 0 ||
      !surroundings.Report(*touch).canReceiveImpulses) {
    Lift(world);
    return;
  }

  Body& body = *surroundings.GetNeighbour(*touch).body;
  const Vector3 down = gravity.Normalized();
  const Vector3 arm = FindArm(surroundings, *touch);
  const Vector3 velocity = body.GetPointVelocity(arm);
  const bool arrived = body.id != mBody;
  if (arrived) {
    Lift(world);
    mBody = body.id;
    mVelocity = velocity;
    mForce = (body.supported || body.IsSleeping()) && body.joints.empty() ? down * weight : Vector3::ZERO;
  }
  if (std::exchange(mWeight, weight) != weight || arrived || shifted) {
    world.engine.Wake(body);
    world.RequestFrame();
  }
  // One Newton step toward the force that gives both the same acceleration. It is exact for a free body.
  const float seconds = surroundings.GetOutlook().seconds;
  const float tick = 1 / world.config.tickRate;
  const Vector3 acceleration = (velocity - std::exchange(mVelocity, velocity)) / std::max(seconds, tick);
  const Vector3 lacking = gravity - acceleration - mForce / traits.mass;
  const btMatrix3x3 give =
      FindGive(body, arm) + btMatrix3x3::getIdentity() * (1 / std::max(traits.mass, Limits::MIN_MASS));
  const float scale = 1 / give[0][0];  // keeps the determinant within a float
  mForce = WithinGrip(mForce + FromBullet((give * scale).inverse() * ToBullet(lacking)) * scale, down);
  if (body.awake) {
    // It must not doze off while the load is still growing.
    body.stillSteps = std::abs(mForce.Dot(down) - weight) > weight / 100 ? 0 : body.stillSteps;
    const Vector3 force = mForce * (seconds / tick);
    body.AddForce(force, arm.Cross(force));
  }
}

void GroundLoad::Lift(WorldState& world) {
  if (mBody == BodyId::NONE) {
    return;
  }
  if (BodyState* body = world.FindBody(std::exchange(mBody, BodyId::NONE))) {
    body->WakeUp();
  }
}

}  // namespace DaliDynamics::Internal

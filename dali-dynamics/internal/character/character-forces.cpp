#include <dali-dynamics/internal/character/character-forces.h>
#include <dali-dynamics/internal/character/deflection.h>
#include <dali-dynamics/internal/character/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// Takes an impulse at a point of a body to the velocity that the point gains.
btMatrix3x3 FindGive(const Body& body, const Vector3& arm) {
  const btMatrix3x3 lever(0, -arm.z, arm.y, arm.z, 0, -arm.x, -arm.y, arm.x, 0);
  return btMatrix3x3::getIdentity() * body.inverseMass - lever * body.GetInverseInertia() * lever;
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
    return surroundings.GetNeighbour(touch).isDynamic && !touch.footing && touch.separation <= GRAZE &&
           velocity.Dot(touch.normal) < -SLOWEST_PUSH && surroundings.Report(touch).canReceiveImpulses;
  };
  const auto count = static_cast<float>(std::ranges::count_if(walker.GetTouches(), isPushed));
  const float tickRate = world.config.tickRate;
  const float strongest = strength / world.config.unit * surroundings.GetOutlook().seconds;
  for (const ContactPlane& touch : walker.GetTouches()) {
    if (!isPushed(touch)) {
      continue;
    }
    const BodyIndex index = surroundings.GetNeighbour(touch).index;
    const Body& body = world.engine.GetBody(index);
    const Vector3 direction = -touch.normal;
    const Vector3 arm = FindArm(surroundings, touch);
    const float coming = FromBullet(body.force).Dot(direction) * body.inverseMass / tickRate;
    const float lacking = (velocity - body.GetPointVelocity(arm)).Dot(direction) - std::max(coming, 0.0F);
    const float give = FromBullet(FindGive(body, arm) * ToBullet(direction)).Dot(direction);
    const float impulse = std::min(lacking / give, strongest) / count;
    if (impulse <= 0) {
      continue;
    }
    world.engine.Wake(index);
    world.RequestFrame();
    const Vector3 push = direction * impulse;
    // Friction can hold against a force, while a train of impulses would make even a heavy body creep.
    world.engine.AddForce(index, push * tickRate, arm.Cross(push) * tickRate);
  }
}

void GroundLoad::Apply(WorldState& world, Surroundings& surroundings, const Walker& walker,
                       const CharacterSettings& traits, bool shifted) {
  const Ground& ground = walker.GetGround();
  const auto touch = std::ranges::find_if(walker.GetTouches(), [&](const ContactPlane& each) {
    const Neighbour& body = surroundings.GetNeighbour(each);
    return body.isDynamic && ground.Holds() && body.id == ground.body && each.part == ground.part;
  });
  Vector3 gravity = world.engine.GetSettings().gravity * (traits.gravityScale / world.config.unit);
  gravity.z = world.config.planar ? 0 : gravity.z;
  const float weight = traits.mass * gravity.Length();
  if (touch == walker.GetTouches().end() || !(weight > 0) || gravity.Dot(ground.normal) >= 0 ||
      !surroundings.Report(*touch).canReceiveImpulses) {
    Lift(world);
    return;
  }

  const BodyIndex index = surroundings.GetNeighbour(*touch).index;
  const Body body = world.engine.GetBody(index);  // a copy, since waking moves it
  const Vector3 down = gravity.Normalized();
  const Vector3 arm = FindArm(surroundings, *touch);
  const Vector3 velocity = body.GetPointVelocity(arm);
  const bool arrived = body.id != mBody;
  if (arrived) {
    Lift(world);
    mBody = body.id;
    mVelocity = velocity;
    mForce = (body.supported || body.IsSleeping()) && body.jointCount == 0 ? down * weight : Vector3::ZERO;
  }
  if (std::exchange(mWeight, weight) != weight || arrived || shifted) {
    world.engine.Wake(index);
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
  if (world.engine.GetBody(index).IsAwake()) {
    // It must not doze off while the load is still growing.
    if (std::abs(mForce.Dot(down) - weight) > weight / 100) {
      world.engine.Wake(index);
    }
    const Vector3 force = mForce * (seconds / tick);
    world.engine.AddForce(index, force, arm.Cross(force));
  }
}

void GroundLoad::Lift(WorldState& world) {
  if (mBody == BodyId::NONE) {
    return;
  }
  const BodyId id = std::exchange(mBody, BodyId::NONE);
  if (BodyState* body = world.FindBody(id)) {
    body->WakeUp();
  } else if (const BodyIndex guest = world.engine.FindGuest(id); guest != BodyIndex::NONE) {
    world.engine.Wake(guest);
    world.RequestFrame();
  }
}

}  // namespace DaliDynamics::Internal

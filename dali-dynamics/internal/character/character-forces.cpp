#include <dali-dynamics/internal/character/character-forces.h>
#include <dali-dynamics/internal/character/deflection.h>
#include <dali-dynamics/internal/character/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// The inverse effective mass at a point of a body: it maps an impulse there to the point's change of velocity.
btMatrix3x3 FindGive(const Body& body, const Vector3& arm) {
  const btMatrix3x3 lever(0, -arm.z, arm.y, arm.z, 0, -arm.x, -arm.y, arm.x, 0);
  return btMatrix3x3::getIdentity() * body.inverseMass - lever * body.GetInverseInertia() * lever;
}

Vector3 FindArm(const Surroundings& surroundings, const ContactPlane& touch) {
  return touch.point - FromBullet(surroundings.GetNeighbour(touch).pose.getOrigin());
}

// The contact that does most to keep the character from going down the slope that it stands on; null if none does.
const ContactPlane* FindProp(const Walker& walker, const ContactPlane& footing, const Vector3& down) {
  const Vector3 downhill = Sideways(down, footing.normal);
  const ContactPlane* prop = nullptr;
  float least = -ROUNDING_SHARE;
  for (const ContactPlane& other : walker.GetTouches()) {
    if (other.neighbour != footing.neighbour && other.separation <= GRAZE && other.normal.Dot(downhill) < least) {
      least = other.normal.Dot(downhill);
      prop = &other;
    }
  }
  return prop;
}

}  // namespace

void PushBodies(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
                const Vector3& velocity, float strength) {
  const auto isPushed = [&](const ContactPlane& touch) {
    return surroundings.GetNeighbour(touch).isDynamic && !touch.footing && touch.separation <= GRAZE &&
           velocity.Dot(touch.normal) < -ROUNDING_SPEED && surroundings.Report(touch).canReceiveImpulses;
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
    const float coming = body.GetForce().Dot(direction) * body.inverseMass / tickRate;
    const float lacking = (velocity - body.GetPointVelocity(arm)).Dot(direction) - std::max(coming, 0.0F);
    const float give = FromBullet(FindGive(body, arm) * ToBullet(direction)).Dot(direction);
    const float impulse = std::min(lacking / give, strongest) / count;
    if (impulse <= 0) {
      continue;
    }
    world.engine.WakeFor(character, index);
    world.RequestFrame();
    const Vector3 push = direction * impulse;
    // Push with a force, which friction can resist. A series of impulses would make even a heavy body creep.
    world.engine.AddForce(index, push * tickRate, arm.Cross(push) * tickRate);
  }
}

void GroundLoad::Apply(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
                       const CharacterSettings& traits, bool shifted, const Vector3& skid) {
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
    Lift(world, character);
    return;
  }

  const BodyIndex index = surroundings.GetNeighbour(*touch).index;
  const BodyId id = surroundings.GetNeighbour(*touch).id;
  const bool arrived = id != mBody;
  if (arrived) {
    Lift(world, character);
    mBody = id;
  }
  if (std::exchange(mWeight, weight) != weight || arrived || shifted) {
    world.engine.WakeFor(character, index);
    world.RequestFrame();
  }
  Load load{FindArm(surroundings, *touch), gravity.Normalized(), gravity.Length(),
            std::max(traits.mass, Limits::MIN_MASS)};
  const float slope =
      Sideways(touch->normal, load.down).Length() / std::max(-touch->normal.Dot(load.down), GRAZING_COSINE);
  load.grip = 1 + slope;  // feet hold on any ground that they stand on
  load.skid = arrived ? Vector3::ZERO : Sideways(skid, touch->normal);
  if (const ContactPlane* prop = FindProp(walker, *touch, load.down)) {
    load.prop = prop->normal;
    load.propSpeed = std::min(0.0F, surroundings.Describe(*prop).velocity.Dot(prop->normal));
  }
  world.engine.SetLoad(character, index, load);
}

void GroundLoad::Lift(WorldState& world, BodyIndex character) {
  if (mBody == BodyId::NONE) {
    return;
  }
  world.engine.LiftLoad(character);
  if (const BodyIndex body = world.FindIndex(std::exchange(mBody, BodyId::NONE)); body != BodyIndex::NONE) {
    world.engine.WakeFor(character, body);
    world.RequestFrame();
  }
}

}  // namespace DaliDynamics::Internal

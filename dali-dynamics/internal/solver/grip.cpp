#include <dali-dynamics/internal/solver/grip.h>

namespace DaliDynamics::Internal {
namespace {

void UpdateGrip(const Contact& contact, const SolverBodies& bodies, float step) {
  const Manifold& manifold = *contact.manifold;
  Grip& grip = *contact.grip;
  contact.response->gripped = true;
  if (!contact.touching || contact.response->friction == 0) {
    grip = {};
    return;
  }
  if (grip.sliding) {
    grip.sliding = manifold.friction.Length() >= 0.99F * contact.response->friction * manifold.GetForce();
    return;
  }
  const auto turnOf = [&bodies](std::uint32_t slot) {
    return FromBullet(bodies.Angular(bodies.moved[slot], bodies.turned[slot]));
  };
  // Along its arc, or a load would spiral off a turntable.
  const auto wayOf = [&](std::uint32_t slot, const Vector3& arm) {
    const Vector3 swing = turnOf(slot).Cross(arm);
    const float about = turnOf(slot).Dot(manifold.normal);
    return FromBullet(bodies.Linear(bodies.moved[slot])) + swing * (1 - about * about / 6) +
           turnOf(slot).Cross(swing) / 2;
  };
  const auto [onA, onB] = manifold.GetMiddle();
  const Vector3 carried = GetCarryingVelocity(bodies.GetBody(contact.placeA), bodies.GetBody(contact.placeB)) * step;
  const float turned = (turnOf(contact.slotA) + turnOf(contact.slotB)).Dot(manifold.normal) / 2;
  grip.slip +=
      manifold.normal.Cross(grip.slip) * turned + wayOf(contact.slotB, onB) - wayOf(contact.slotA, onA) - carried;
  grip.slip -= manifold.normal * grip.slip.Dot(manifold.normal);
  grip.slip.z = bodies.planar ? 0 : grip.slip.z;
  grip.twist =
      manifold.count > 1 ? grip.twist + (turnOf(contact.slotB) - turnOf(contact.slotA)).Dot(manifold.normal) : 0;
  if (!(grip.slip.Length() + std::abs(grip.twist) * manifold.GetSpread(onB) < LONGEST_SLIP)) {
    grip = {{}, 0, true};
  }
}

}  // namespace

// The contacts of a pair come together, and the one that carries most speaks for them.
void UpdateGrips(std::span<const Contact> contacts, const SolverBodies& bodies, float step) {
  for (auto first = contacts.begin(); first != contacts.end();) {
    const auto end = std::find_if(first, contacts.end(), [&](const Contact& next) { return next.grip != first->grip; });
    if (first->grip != nullptr) {
      UpdateGrip(
          *std::ranges::max_element(first, end, {}, [](const Contact& each) { return each.manifold->GetForce(); }),
          bodies, step);
    }
    first = end;
  }
}

}  // namespace DaliDynamics::Internal

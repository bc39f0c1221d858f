#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

Pair* FindPairAmongLinks(const Body& body, const Body& other) {
  const auto link = std::ranges::find(body.links, &other, &Body::Link::other);
  return link != body.links.end() ? link->pair : nullptr;
}

Vector3 ToShapeSpace(const Body& body, const Vector3& point) {
  return FromBullet(body.GetQueryTransform().invXform(ToBullet(point))) + body.geometry->centreOfMass;
}

}  // namespace

void World::Affirm(Body& character, Body& other, const Vector3& point, const Vector3& normal, float speed) {
  Pair* pair = FindPairAmongLinks(character, other);
  const bool moving = other.awake || (character.steering && character.steering->ahead);
  // Between two that stand still the step's own test agrees, and needs no further tick.
  if (pair == nullptr || pair->affirmed || (pair->touching && !moving)) {
    return;
  }
  const auto onShape = [&](const Body& body) {
    return ToShapeSpace(body, {point.x, point.y, settings.planar ? body.GetCentreOfMass().z : point.z});
  };
  pair->lastTouch = {point, pair->a == &other ? normal : -normal, onShape(*pair->a), onShape(*pair->b)};
  pair->speed = speed;
  pair->affirmed = true;
  pairs.SetTouching(*pair, true);
}

void World::RetractAffirmations(Body& character) {
  for (const Body::Link& link : character.links) {
    if (std::exchange(link.pair->affirmed, false)) {
      link.pair->fresh = mHasFreshPairs = true;
      link.pair->Invalidate();
      pairs.live.Add(*link.pair);
    }
  }
}

void World::SetSpared(Body& character, std::span<const BodyId> spared) {
  std::vector<BodyId>& known = character.EditSteering().spared;
  if (std::ranges::equal(known, spared)) {
    return;
  }
  known.assign(spared.begin(), spared.end());
  for (const auto [other, pair] : character.links) {
    if (other->IsDynamic() && !pair->sensor && pair->solid == character.Spares(*other)) {
      if (pair->touching) {
        Wake(*other);
      }
      pairs.Refresh(*pair);
      mHasFreshPairs = true;
    }
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

Vector3 ToShapeSpace(const Body& body, const Vector3& point) {
  return FromBullet(body.GetQueryTransform().invXform(ToBullet(point))) + body.geometry->centreOfMass;
}

}  // namespace

void World::Affirm(Body& character, std::span<const Affirmation> touches) {
  for (const auto [other, pair] : character.links) {
    const auto touch = std::ranges::find(touches, other, &Affirmation::other);
    if (touch != touches.end()) {
      const auto onShape = [&](const Body& body) {
        const Vector3& point = touch->point;
        return ToShapeSpace(body, {point.x, point.y, settings.planar ? body.GetCentreOfMass().z : point.z});
      };
      const Vector3 normal = pair->a == other ? touch->normal : -touch->normal;
      pair->lastTouch = {touch->point, normal, onShape(*pair->a), onShape(*pair->b)};
      pair->speed = touch->speed;
      pair->affirmed = true;
      pairs.SetTouching(*pair, true);
    } else if (pair->affirmed) {
      pair->affirmed = false;
      pair->fresh = mHasFreshPairs = true;
      pair->Invalidate();
      pairs.live.Add(*pair);
    }
  }
}

void World::FindNeighbours(const Body& character, const Box& region, std::vector<Body*>& found) const {
  // Its pairs are all that meets its own box, once the changes since the last tick are settled.
  if (mDisturbed.Empty() && character.leaf.volume.Contain(region)) {
    for (const Body::Link& link : character.links) {
      const Body& other = *link.other;
      if (other.tree != nullptr ? Intersect(region, other.leaf.volume) : other.geometry->WallsReach(region)) {
        found.push_back(link.other);
      }
    }
    return;
  }
  const CollisionFilter& own = character.settings.filter;
  broadphase.SearchFor(own, region, [&](Body& other) {
    if (&other != &character && !other.lost && ShouldCollide(own, other.settings.filter)) {
      found.push_back(&other);
    }
  });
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

#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {

void Engine::NoteCharacterMoved(BodyIndex character) { mWorld->bodies[character].disturbedAt = mWorld->clock.tick; }

void Engine::SetLoad(BodyIndex character, BodyIndex ground, const Load& load) {
  mWorld->bodies[character].disturbedAt = std::max(GetBody(ground).disturbedAt, GetBody(character).disturbedAt);
  mWorld->loads.Set(GetBody(character), ground, load);
}

void Engine::LiftLoad(BodyIndex character) { mWorld->loads.Lift(GetBody(character)); }

void Engine::SetCharacterTouches(BodyIndex character, std::span<const CharacterTouch> touches) {
  for (const auto [other, index] : GetBody(character).GetEdges()) {
    Pair& pair = mWorld->pairs[index];
    const auto touch = std::ranges::find(touches, other, &CharacterTouch::other);
    if (touch != touches.end()) {
      const auto onShape = [&](BodyIndex which) {
        const Body& body = GetBody(which);
        const btVector3 point(touch->point.x, touch->point.y, body.planar ? body.GetCentreOfMass().z : touch->point.z);
        return FromBullet(body.GetQueryTransform().invXform(point)) + body.geometry->centreOfMass;
      };
      const Vector3 normal = pair.a == other ? touch->normal : -touch->normal;
      mWorld->pairs.NoteTouch(pair, {touch->point, normal, onShape(pair.a), onShape(pair.b)}).impactSpeed =
          touch->speed;
      pair.heldByCharacter = true;
      mWorld->pairs.SetTouching(index, true);
    } else if (std::exchange(pair.heldByCharacter, false)) {
      mWorld->editor.Retest(index);
    }
  }
}

BodyIndex Engine::FindPartner(BodyIndex character, BodyId id) const {
  const auto edges = GetBody(character).GetEdges();
  const auto edge = std::ranges::find(edges, id, [this](const ContactEdge& each) { return GetBody(each.other).id; });
  return edge != edges.end() ? edge->other : BodyIndex::NONE;
}

void Engine::FindNeighbours(BodyIndex character, const Box& region, std::vector<BodyIndex>& found) const {
  const Body& own = GetBody(character);
  // With no changes pending, the character's pairs already list every allowed body that overlaps its proxy's box.
  if (!mWorld->editor.HasChanges() && own.GetBox().Contain(region)) {
    for (const ContactEdge& edge : GetBody(character).GetEdges()) {
      if (Reaches(GetBody(edge.other), region)) {
        found.push_back(edge.other);
      }
    }
    return;
  }
  mWorld->broadphase.SearchFor(own, region, [&](BodyIndex other) {
    if (other != character && Reaches(GetBody(other), region) && MayMeet(character, other)) {
      found.push_back(other);
    }
  });
}

bool Engine::Spares(BodyIndex character, BodyId other) const { return GetBody(character).Spares(other); }

void Engine::SetSpared(BodyIndex character, std::span<const BodyId> spared) {
  std::vector<BodyId>& known = mWorld->bodies[character].EditExtras().spared;
  if (std::ranges::equal(known, spared)) {
    return;
  }
  known.assign(spared.begin(), spared.end());
  std::vector<ContactEdge> edges(GetBody(character).edges.begin(), GetBody(character).edges.end());
  Sort(edges, {}, [this](const ContactEdge& edge) { return GetBody(edge.other).id; });
  for (const ContactEdge& edge : edges) {
    const Pair& pair = mWorld->pairs[edge.pair];
    const Body& other = GetBody(edge.other);
    if (other.IsDynamic() && pair.kind != PairKind::SENSOR && pair.IsSolid() == Spares(character, other.id)) {
      if (pair.IsTouching()) {
        WakeFor(character, edge.other);
      }
      mWorld->editor.Retest(edge.pair);
    }
  }
}

}  // namespace DaliDynamics::Internal

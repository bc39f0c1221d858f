#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/character/surroundings.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {
namespace {

bool IsAtOrBelow(const Node* node, const Node& ancestor) {
  while (node != nullptr && node->GetDepth() > ancestor.GetDepth()) {
    node = node->GetParent();
  }
  return node == &ancestor;
}

const KinematicPath* FindPathUnderWay(const BodyState* body) {
  const BodyState::Extras* extras = body != nullptr ? body->FindExtras() : nullptr;
  return extras != nullptr && extras->path && extras->path->IsUnderWay() ? &*extras->path : nullptr;
}

}  // namespace

Surroundings::Surroundings(BodyState& self, const Stature& stature, const Outlook& outlook, Arbiter& arbiter,
                           Scratch& scratch)
    : mSelf(self),
      mEngine(self.GetWorld()->engine),
      mStature(stature),
      mOutlook(outlook),
      mArbiter(arbiter),
      mScratch(scratch),
      mRounding(TOUCH_SEPARATION / 2 + 1e-7F * outlook.origin.Length()),
      mPlanar(self.IsPlanar()) {
  mScratch.neighbours.clear();
}

Box Surroundings::GetBoundsAt(const Vector3& at) const {
  return Box::FromMM(mStature.bounds.Mins() + ToBullet(at), mStature.bounds.Maxs() + ToBullet(at));
}

void Surroundings::Expect(const Vector3& at, const Vector3& motion) {
  Gather(Swept(Grown(GetBoundsAt(at), SPECULATIVE_DISTANCE), ToBullet(motion)));
}

void Surroundings::Gather(const Box& region) {
  mRegion = region;
  const Vector3& origin = mOutlook.origin;
  const btVector3 centre = region.Center() + ToBullet({origin.x, origin.y, mPlanar ? 0 : origin.z});
  std::vector<BodyIndex>& found = mScratch.found;
  found.clear();
  mEngine.FindNeighbours(mSelf.GetIndex(), Box::FromCE(centre, region.Extents()), found);
  Sort(found, {}, [this](BodyIndex body) { return mEngine.GetBody(body).id; });

  mScratch.obstacles.clear();
  const std::size_t known = mScratch.neighbours.size();
  for (const BodyIndex body : found) {
    const std::uint32_t index = Meet(body, known);
    const Neighbour& neighbour = mScratch.neighbours[index];
    if (!neighbour.considered) {
      continue;
    }
    const Geometry& geometry = *neighbour.geometry;
    const btVector3 approach = ToBullet(neighbour.approach);
    const auto add = [&](std::uint32_t part) {
      const Box bounds =
          geometry.parts[part].kind == Convex::WALL ? region : Transformed(geometry.parts[part].bounds, neighbour.pose);
      mScratch.obstacles.push_back({Swept(bounds, -approach), index, part});
    };
    if (geometry.IsOnePart()) {
      add(0);
    } else {
      const Box local = Transformed(Swept(region, approach), neighbour.pose.inverse());
      geometry.ForEachPart(local, add);
    }
  }
}

std::uint32_t Surroundings::Meet(BodyIndex index, std::size_t known) {
  std::vector<Neighbour>& neighbours = mScratch.neighbours;
  const auto end = neighbours.begin() + static_cast<std::ptrdiff_t>(known);
  if (const auto met = std::ranges::find(neighbours.begin(), end, index, &Neighbour::index); met != end) {
    return static_cast<std::uint32_t>(met - neighbours.begin());
  }
  const Body& first = mEngine.GetBody(index);
  Neighbour neighbour{first.GetTransform(), index, first.id, first.geometry, mSelf.GetWorld()->owners.Find(index)};
  neighbour.isDynamic = first.IsDynamic();
  neighbour.isOneWay = IsOneWay(first);
  neighbour.surfaceVelocity = first.settings.surfaceVelocity;
  neighbour.isCharacter = first.role == Role::CHARACTER;
  neighbour.isSensor = IsSensorPair(mSelf.settings, first.settings);
  neighbour.considered =
      !MovesWithSelf(neighbour) && mArbiter.Considers(first.id, first.settings.filter.group, neighbour.isSensor);
  neighbour.passed = !neighbour.considered;
  const Body& body = GetBody(neighbour);  // the user's filter has run since
  // A soft body does not block the character, whose kinematic body pushes it aside like a curtain.
  neighbour.considered = neighbour.considered && (body.FindSoft() == nullptr || neighbour.isSensor);
  if (body.motion != Motion::STATIC) {
    neighbour.precedence = body.IsDynamic() || neighbour.isCharacter ? Precedence::YIELDING : Precedence::MOVING;
    Locate(neighbour);
    neighbour.lead = FromBullet(neighbour.pose.getOrigin() - body.GetTransform().getOrigin());
  }
  btVector3& place = neighbour.pose.getOrigin();
  place -= ToBullet(mOutlook.origin);
  if (body.planar) {
    place.setZ(0);
  }
  if (neighbour.precedence == Precedence::MOVING || mEngine.Spares(mSelf.GetIndex(), body.id)) {
    const BodyVelocity& velocity = neighbour.velocity;
    neighbour.approach = (velocity.linear - velocity.angular.Cross(FromBullet(place))) * mOutlook.seconds;
  }
  neighbours.push_back(neighbour);
  return static_cast<std::uint32_t>(neighbours.size() - 1);
}

// A non-dynamic body below the character's actor, such as a sword in its hand, would push the character along for ever.
bool Surroundings::MovesWithSelf(const Neighbour& neighbour) const {
  const Node& own = *mSelf.GetActor();
  return own.GetChildCount() > 0 && !neighbour.isDynamic && neighbour.owner != nullptr &&
         IsAtOrBelow(neighbour.owner->GetNode(), own);
}

void Surroundings::Locate(Neighbour& neighbour) const {
  const Body& body = GetBody(neighbour);
  const KinematicPath* path = FindPathUnderWay(neighbour.owner);
  neighbour.velocity = {body.GetLinearVelocity(), body.GetAngularVelocity()};
  if (neighbour.isCharacter) {
    neighbour.pose = body.GetQueryTransform();
    neighbour.velocity.linear =
        path != nullptr ? CharacterState::Of(*neighbour.owner)->actualVelocity : body.GetLinearVelocity();
  } else if (mOutlook.time == UpdateTime::BETWEEN_FRAMES) {
    neighbour.pose = body.GetQueryTransform();
  } else if (mOutlook.time == UpdateTime::BEFORE_BODIES) {
    const WorldState& world = *mSelf.GetWorld();
    const float tick = 1 / world.config.tickRate;
    BodyVelocity& velocity = neighbour.velocity;
    btTransform next = neighbour.pose;
    if (path != nullptr) {
      const Pose pose = path->GetPoseAt(world.GetPathTime(world.GetTickCount() + 1));
      next = body.TransformFor(pose);
      velocity = {(FromBullet(next.getOrigin()) - body.GetCentreOfMass()) / tick,
                  (pose.orientation * body.GetOrientation().Inverse()).ToRotationVector() / tick};
    } else if (!body.IsDynamic() || mEngine.Spares(mSelf.GetIndex(), body.id)) {
      // Animations and forces have yet to act in this tick, so the body is assumed to keep its velocity.
      next = btTransform(ToBullet(Turned(body.GetOrientation(), velocity.angular * tick)),
                         ToBullet(body.GetCentreOfMass() + velocity.linear * tick));
    }
    neighbour.pose = mOutlook.foresees ? next : neighbour.pose;
  }
}

std::optional<std::uint32_t> Surroundings::FindNeighbour(BodyId id) {
  // The few bodies that are paired with the character's are quicker to search than all bodies.
  const BodyIndex partner = mEngine.FindPartner(mSelf.GetIndex(), id);
  const BodyIndex body = partner != BodyIndex::NONE ? partner : mSelf.GetWorld()->FindIndex(id);
  if (body == BodyIndex::NONE || !mEngine.MayMeet(mSelf.GetIndex(), body)) {
    return std::nullopt;
  }
  const std::uint32_t index = Meet(body, mScratch.neighbours.size());
  return mScratch.neighbours[index].considered ? std::optional(index) : std::nullopt;
}

const Convex& Surroundings::GetPart(const ContactPlane& contactPlane) const {
  return GetNeighbour(contactPlane).geometry->parts[contactPlane.part];
}

const BodyVelocity& Surroundings::GetAdjustedVelocity(std::uint32_t neighbour) {
  Neighbour& other = mScratch.neighbours[neighbour];
  if (!other.adjusted) {
    const BodyVelocity own{other.velocity.linear + other.surfaceVelocity, other.velocity.angular};
    other.adjusted = other.isCharacter ? own : mArbiter.Adjust(other.id, other.GetUserData(), own);
    if (mPlanar) {
      other.adjusted->linear.z = other.adjusted->angular.x = other.adjusted->angular.y = 0;
    }
  }
  return *other.adjusted;
}

CharacterContactKey Surroundings::GetKey(const ContactPlane& contactPlane) const {
  const Neighbour& neighbour = GetNeighbour(contactPlane);
  const BodyId id = neighbour.id;
  return neighbour.isCharacter ? CharacterContactKey{BodyId::NONE, ToCharacterId(id), 0}
                               : CharacterContactKey{id, CharacterId::NONE, contactPlane.part};
}

CharacterContact Surroundings::Describe(const ContactPlane& contactPlane) {
  const Neighbour& neighbour = GetNeighbour(contactPlane);
  const BodyVelocity& velocity = GetAdjustedVelocity(contactPlane.neighbour);
  const Vector3 arm = contactPlane.point - FromBullet(neighbour.pose.getOrigin());
  return {GetKey(contactPlane),    mOutlook.origin + contactPlane.point,
          contactPlane.normal,     velocity.linear + velocity.angular.Cross(arm),
          contactPlane.separation, neighbour.GetUserData(),
          neighbour.isSensor};
}

}  // namespace DaliDynamics::Internal

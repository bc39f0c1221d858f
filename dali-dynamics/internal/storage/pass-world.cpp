#include <dali-dynamics/internal/dynamics/collision-access.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {

BodyIndex Keeper::Pass::FindBody(BodyId id) const {
  const BodyState* owner = mWorld->FindBody(id);
  return owner != nullptr && owner->IsInWorld() ? owner->GetIndex() : BodyIndex::NONE;
}

void Keeper::Pass::KeepWorld() {
  Engine& engine = mWorld->engine;
  const BodyFinder find = [this](BodyId id) { return FindBody(id); };
  engine.SerializeSettings(mArchive);
  mArchive.Integer("debugModes", mWorld->debugModes, 0, WorldState::ALL_DEBUG_MODES);
  mArchive.Integer("groupsGiven", mWorld->groupsGiven, 0, WorldState::GROUPS_TO_GIVE);
  mArchive.Integer("groupIndicesGiven", mWorld->groupIndicesGiven, 0, INT_MAX);
  mArchive.Count("ticks", mWorld->mTickCount);
  mWorld->mTicking = mWorld->mTicking && !mArchive.IsLoading();
  engine.SerializeMotions(mArchive, find, mWorld->mTickCount);
  KeepChangedActors();
  engine.SerializeContacts(mArchive, find,
                           mWorld->boundary.HasBody() ? mWorld->boundary.mBody->GetIndex() : BodyIndex::NONE);
  KeepPaths();
  KeepPendingEnds();
  if (mArchive.IsFile() && !mArchive.IsLoading()) {
    NoteProgramObjects();
  }
}

void Keeper::Pass::KeepChangedActors() {
  std::vector<BodyId> dirty;
  mWorld->mDirty.ForEach([&dirty](const BodyState& body) { dirty.push_back(body.id); });
  Keep(mArchive, "changedActors", dirty);
  if (!mArchive.IsLoading()) {
    return;
  }
  mWorld->mDirty.Drain([](const BodyState&) {});
  for (const BodyId id : dirty) {
    BodyState* body = mWorld->FindBody(id);
    mArchive.Require(body != nullptr && body->GetNode() != nullptr, "changedActors",
                     "name a body that is not in the world");
    mWorld->mDirty.Add(*body);
  }
  for (const Roster::BodyEntry& entry : mRoster.bodies) {
    const BodyState& body = *entry.body;
    mArchive.Require(body.GetWorld() == nullptr || body.IsInWorld() || mWorld->mDirty.Contains(body), "changedActors",
                     "lack a body that is yet to be simulated");
  }
}

void Keeper::Pass::KeepPaths() {
  const auto keep = [this](Key key, auto& list) {
    std::vector<BodyId> ids;
    list.ForEach([&](const KinematicPath& path) { ids.push_back(mWorld->owners[path.body].id); });
    Keep(mArchive, key, ids);
    if (!mArchive.IsLoading()) {
      return;
    }
    for (const BodyId id : ids) {
      const BodyIndex index = FindBody(id);
      mArchive.Require(index != BodyIndex::NONE, key, "name what is no simulated body");
      const BodyState& body = mWorld->owners[index];
      mArchive.Require(body.IsKinematic() && !body.GetBody().IsLost() && body.mExtras && body.mExtras->path, key,
                       "name a body without a path");
      body.mExtras->path->body = index;
      list.Add(*body.mExtras->path);
    }
  };
  keep("underWay", mWorld->kinematics.moving);
  keep("notShown", mWorld->kinematics.mUnshown);
}

// As a rule one of the two has left, which is why they parted. Its slots are gone, but others will ask who it was.
void Keeper::Pass::KeepParty(Key key, BodyId& id, std::shared_ptr<BodyState>& body, Actor& actor) {
  mArchive.Group(key, [&] {
    std::weak_ptr<BodyState> bodyLink = body;
    std::weak_ptr<Node> actorLink = actor ? Share(*Peek<Node>(actor)) : nullptr;
    std::string name = actor ? actor.GetName() : "";
    std::uint64_t userData = actor ? actor.GetUserData() : 0;
    mArchive.Count("id", id);
    mArchive.Link("body", bodyLink);
    mArchive.Link("actor", actorLink);
    mArchive.Text("name", name);
    mArchive.Count("userData", userData);
    if (!mArchive.IsLoading()) {
      return;
    }
    body = bodyLink.expired() ? std::make_shared<BodyState>(BodyConfigState()) : bodyLink.lock();
    actor = MakeHandle<Actor>(actorLink.lock());
    if (!actor) {
      actor = Actor::New();
      actor.SetName(name);
      actor.SetUserData(userData);
    }
  });
}

// Pairs that parted between ticks, whose slots have yet to hear of it.
void Keeper::Pass::KeepPendingEnds() {
  struct End {
    ContactProcessor::Ids ids;
    DynamicsCollision collision;
    std::shared_ptr<BodyState> a;
    std::shared_ptr<BodyState> b;
  };
  auto& pending = mWorld->contacts.mInterruptions;
  std::vector<End> ends;
  ends.reserve(pending.size());
  for (const ContactProcessor::Event& event : pending) {
    ends.push_back({event.ids, event.collision, Share(*event.a), Share(*event.b)});
  }
  if (!mArchive.Copies(ends)) {
    mArchive.Groups("pendingEnds", ends, [this](End& end) {
      auto [actorA, actorB, onA, onB, point, normal, sensor] = CollisionAccess::OpenEnd(end.collision);
      KeepParty("a", end.ids.first, end.a, actorA);
      KeepParty("b", end.ids.second, end.b, actorB);
      mArchive.Number("onA", onA);
      mArchive.Number("onB", onB);
      mArchive.Number("point", point);
      mArchive.Number("normal", normal, Ranges::UNIT);
      mArchive.Flag("sensor", sensor);
    });
  }
  for (const End& end : std::span(ends).first(mArchive.IsLoading() ? ends.size() : 0)) {
    pending.push_back({end.ids, end.collision, BodyState::Ticket(*end.a), BodyState::Ticket(*end.b)});
  }
}

void Keeper::Pass::NoteProgramObjects() {
  if (const std::size_t count = mWorld->engine.CountGuests(); count > 0) {
    Omit(std::to_string(count) + " objects and constraints that the program added to Bullet's world");
  }
  if (mWorld->engine.HasProgramCode()) {
    Omit("the callbacks and actions that the program gave to Bullet's world");
  }
}

}  // namespace DaliDynamics::Internal

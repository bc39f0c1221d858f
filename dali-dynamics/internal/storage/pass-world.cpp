#include <dali-dynamics/internal/dynamics/collision-access.h>
#include <dali-dynamics/internal/soft/soft-contact.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {

bool Keeper::Pass::IsOurs(BodyIndex body) const { return GetEngine().bodies[body].role < Role::GUEST; }

void Keeper::Pass::KeepIndex(Key key, BodyIndex& body) {
  BodyId id = mArchive.IsLoading() ? BodyId::NONE : GetEngine().bodies[body].id;
  mArchive.Count(key, id);
  if (mArchive.IsLoading()) {
    const BodyState* owner = mWorld->FindBody(id);
    mArchive.Require(owner != nullptr && owner->IsInWorld(), key, "is no simulated body");
    body = owner->GetIndex();
  }
}

void Keeper::Pass::KeepIndices(Key key, std::vector<BodyIndex>& bodies) {
  std::erase_if(bodies, [this](BodyIndex body) { return !IsOurs(body); });
  mArchive.Items(key, bodies, [this](BodyIndex& body) { KeepIndex(ITEM, body); });
}

void Keeper::Pass::KeepSet(Key key, IndexSet<BodyIndex>& set) {
  std::vector<BodyIndex> bodies(set.Items().begin(), set.Items().end());
  KeepIndices(key, bodies);
  if (mArchive.IsLoading()) {
    set = {};
    for (const BodyIndex body : bodies) {
      set.Add(body);
    }
  }
}

void Keeper::Pass::KeepWorld() {
  KeepWorldSettings();
  KeepMotions();
  KeepPendingChanges();
  KeepPairs();
  KeepLoads();
  KeepSlips();
  KeepPaths();
  KeepPendingEnds();
  if (mArchive.IsLoading()) {
    FinishEngine();
  } else if (mArchive.IsFile()) {
    NoteProgramObjects();
  }
}

void Keeper::Pass::KeepWorldSettings() {
  World& engine = GetEngine();
  WorldSettings& settings = engine.settings;
  const Vector3 gravity = settings.gravity;
  mArchive.Number("gravity", settings.gravity, Ranges::Within(Limits::GRAVITY));
  mArchive.Number("gravityTolerance", settings.gravityTolerance, Ranges::UpTo(Limits::GRAVITY));
  mArchive.Number("disturbingGravity", engine.sleep.mDisturbingGravity, Ranges::Within(Limits::GRAVITY));
  mArchive.Number("settleTime", settings.settleTime, Ranges::NOT_NEGATIVE);
  mArchive.Flag("sleepSuspended", mWorld->engine.mSleepSuspended);
  mArchive.Integer("debugModes", mWorld->debugModes, 0, WorldState::ALL_DEBUG_MODES);
  mArchive.Integer("groupsGiven", mWorld->groupsGiven, 0, WorldState::GROUPS_TO_GIVE);
  mArchive.Integer("groupIndicesGiven", mWorld->groupIndicesGiven, 0, INT_MAX);
  mArchive.Count("ticks", mWorld->mTickCount);
  if (mArchive.IsLoading()) {
    mWorld->mTicking = false;
    engine.mTick = static_cast<std::uint32_t>(mWorld->mTickCount);
    engine.sleep.BeginTick(engine.mTick);
    engine.recovery.BeginTick(engine.mTick);
    if (settings.gravity != gravity) {
      engine.m_gravity = ToBullet(settings.gravity) / settings.unit;
      engine.WriteGravity();
    }
  }
}

// In their order in the engine, which the solver follows.
void Keeper::Pass::KeepMotions() {
  BodyStore& bodies = GetEngine().bodies;
  std::vector<BodyIndex> order;
  std::vector<BodyIndex> awakeGuests;
  order.reserve(bodies.All().size());
  for (Body& body : bodies.All()) {
    if (body.role < Role::GUEST) {
      order.push_back(body.index);
    } else if (body.IsAwake()) {
      awakeGuests.push_back(body.index);
    }
    if (mArchive.IsLoading() && body.IsAwake()) {
      body.activity = Activity::RESTING;
    }
  }
  bodies.mAwakeCount = mArchive.IsLoading() ? 0 : bodies.mAwakeCount;
  std::uint32_t place = 0;
  mArchive.ForEach("motions", order, [&](BodyIndex index) {
    KeepIndex("body", index);
    if (mArchive.IsLoading()) {
      mArchive.Require(bodies.PlaceOf(index) >= place, "body", "is listed twice");
      bodies.Swap(place++, bodies.PlaceOf(index));
    }
    KeepMotion(bodies[index]);
  });
  for (const BodyIndex guest : mArchive.IsLoading() ? awakeGuests : std::vector<BodyIndex>()) {
    bodies.SetActivity(guest, Activity::AWAKE);
  }
}

void Keeper::Pass::KeepMotion(Body& body) {
  const BodyIndex index = body.index;
  const std::uint32_t jointCount = body.jointCount;
  Activity activity = body.activity;
  mArchive.Choice("activity", activity, {"resting", "awake", "lost"});
  mArchive.Require(activity != Activity::AWAKE || body.motion != Motion::STATIC, "activity",
                   "is awake for a static body");
  if (!mArchive.Copies(body)) {
    Pose pose = body.GetPose();
    Keep(mArchive, "pose", pose);
    mArchive.Number("velocity", body.velocity);
    mArchive.Number("spin", body.spin);
    mArchive.Require(body.motion != Motion::STATIC || (body.velocity.isZero() && body.spin.isZero()), "velocity",
                     "is not zero for a static body");
    mArchive.Number("force", body.force);
    mArchive.Number("torque", body.torque);
    mArchive.Number("fieldAcceleration", body.fieldAcceleration);
    mArchive.Flag("swarms", body.swarms);
    mArchive.Count("disturbedAt", body.disturbedAt);
    mArchive.Number("restGravity", body.restGravity, Ranges::Within(Limits::GRAVITY));
    if (mArchive.IsLoading()) {
      body.SetPose(pose);
      body.weightless = mWorld->owners[index].mWeightless;
      body.box = Box::FromCE(Splat(-UNBOUNDED), Zero());  // so that it gets a new one
    }
    mArchive.Warm([&] { KeepStepState(body); });
  }
  BodyLinks& links = GetEngine().bodies.LinksOf(index);
  if (links.extras && mArchive.IsLoading()) {
    links.extras->ahead.reset();
    links.extras->spared.clear();
  }
  mArchive.Maybe("kinematic", links.extras && (links.extras->ahead || !links.extras->spared.empty()), [&] {
    mArchive.Optional("shownAt", links.EditExtras().ahead, [this](Pose& pose) { Keep(mArchive, "pose", pose); });
    Keep(mArchive, "spared", links.extras->spared);
  });
  if (mArchive.IsLoading()) {
    body.index = index;
    body.jointCount = jointCount;
    body.crushed = false;
    if (std::exchange(body.drive, nullptr) != nullptr || mArchive.IsFile()) {
      body.ApplySettings();
    }
    body.activity = Activity::RESTING;
    GetEngine().bodies.SetActivity(index, activity);
  }
}

void Keeper::Pass::KeepStepState(Body& body) {
  mArchive.Number("centerOfMass", body.transform.getOrigin(), Ranges::PLACE);
  Keep(mArchive, "axes", body.transform.getBasis());
  mArchive.Number("remainder", body.remainder, Ranges::PLACE);
  mArchive.Number("travel", body.travel, Ranges::NOT_NEGATIVE);
  mArchive.Number("expectedTravel", body.expectedTravel, Ranges::NOT_NEGATIVE);
  mArchive.Number("rotationTravel", body.rotationTravel, Ranges::NOT_NEGATIVE);
  mArchive.Number("expectedMotion", body.expectedMotion);
  mArchive.Choice("course", body.course, {"asExpected", "deviated", "swung"});
  mArchive.Flag("supported", body.supported);
  mArchive.Flag("ballistic", body.ballistic);
  mArchive.Flag("bounced", body.bounced);
  mArchive.Number("toBounce", body.toBounce);
  mArchive.Number("acceleration", body.acceleration);
  mArchive.Number("startCenter", body.startCentre, Ranges::PLACE);
  mArchive.Turn("startOrientation", body.startOrientation);
  mArchive.Number("startVelocity", body.startVelocity);
  mArchive.Number("startSpin", body.startSpin);
  mArchive.Number("boxLower", body.box.tMins(), Ranges::Within(4 * Ranges::PLACE.highest));
  mArchive.Number("boxUpper", body.box.tMaxs(), Ranges::Within(4 * Ranges::PLACE.highest));
  mArchive.Count("slowSteps", body.stillness.slowSteps);
  mArchive.Count("heldSteps", body.stillness.heldSteps);
  mArchive.Count("stayingSteps", body.stillness.stayingSteps);
  mArchive.Number("moved", body.stillness.moved);
  mArchive.Number("turned", body.stillness.turned);
  mArchive.Number("flywheel", body.flywheel, Ranges::NOT_NEGATIVE);
  mArchive.Count("recoversUntil", body.recoversUntil);
}

void Keeper::Pass::KeepPendingChanges() {
  Editor& editor = GetEngine().editor;
  std::vector<BodyId> dirty;
  mWorld->mDirty.ForEach([&dirty](const BodyState& body) { dirty.push_back(body.id); });
  Keep(mArchive, "changedActors", dirty);
  KeepSet("changed", editor.mChanged);
  KeepSet("changedInTick", editor.mHalfSettled);
  KeepSet("sleepChanged", GetEngine().sleep.changes);
  KeepSet("crushed", editor.mCrushes.mCrushed);
  bool wallsMoved = editor.mMovedBoundary != BodyIndex::NONE;
  mArchive.Flag("wallsMoved", wallsMoved);
  mArchive.Warm([&] {
    mArchive.Count("nextCrushed", editor.mCrushes.mNext);
    mArchive.Flag("hasPairsToTest", editor.mHasPairsToTest);
  });
  if (!mArchive.IsLoading()) {
    return;
  }
  mArchive.Require(!wallsMoved || mWorld->boundary.HasBody(), "wallsMoved", "is true without walls");
  editor.mMovedBoundary = wallsMoved ? mWorld->boundary.mBody->GetIndex() : BodyIndex::NONE;
  for (const BodyIndex body : editor.mCrushes.mCrushed.Items()) {
    GetEngine().bodies[body].crushed = true;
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

void Keeper::Pass::KeepLoads() {
  auto& entries = GetEngine().loads.mEntries;
  std::vector<Loads::Entry> loads;
  for (const auto& [character, entry] : entries) {
    if (IsOurs(entry.ground)) {
      loads.push_back(entry);
    }
  }
  mArchive.Groups("loads", loads, [this](Loads::Entry& entry) {
    KeepIndex("character", entry.character);
    KeepIndex("ground", entry.ground);
    Load& load = entry.load;
    mArchive.Number("arm", load.arm, Ranges::PLACE);
    mArchive.Direction("down", load.down);
    mArchive.Number("pull", load.pull);
    mArchive.Number("mass", load.mass, Ranges::UpTo(Limits::MASS));
    mArchive.Number("grip", load.grip, Ranges::UpTo(UNBOUNDED));
    mArchive.Number("skid", load.skid);
    mArchive.Number("prop", load.prop, Ranges::UNIT);
    mArchive.Number("propSpeed", load.propSpeed);
    mArchive.Warm([&] {
      mArchive.Optional("last", load.last, [this](Load::Outcome& last) {
        mArchive.Number("force", last.force);
        mArchive.Number("speed", last.speed);
      });
    });
  });
  if (mArchive.IsLoading()) {
    entries.clear();
    for (const Loads::Entry& entry : loads) {
      entries[GetEngine().bodies[entry.character].id] = entry;
    }
  }
}

void Keeper::Pass::KeepSlips() {
  mArchive.Warm([this] {
    mArchive.Groups("slips", GetEngine().soft.mSlips, [this](Slip& slip) {
      auto& [a, b, onA, onB] = slip.key;
      mArchive.Count("a", a);
      mArchive.Count("b", b);
      for (Patch* patch : {&onA, &onB}) {
        for (std::uint32_t& node : patch->nodes) {
          mArchive.Count("node", node);
        }
        mArchive.Count("nodeCount", patch->nodeCount);
        mArchive.Count("part", patch->part);
      }
      mArchive.Number("distance", slip.distance, Ranges::PLACE);
    });
  });
}

void Keeper::Pass::KeepPaths() {
  const auto keep = [this](Key key, auto& list) {
    std::vector<BodyIndex> bodies;
    list.ForEach([&bodies](const KinematicPath& path) { bodies.push_back(path.body); });
    KeepIndices(key, bodies);
    for (const BodyIndex index : std::span(bodies).first(mArchive.IsLoading() ? bodies.size() : 0)) {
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

// What follows from the rest, and Bullet's copies of it.
void Keeper::Pass::FinishEngine() {
  World& engine = GetEngine();
  std::vector<BodyIndex> guests;
  engine.kinematics.mMoving = {};
  engine.sleep.mRestGravities.reset();
  engine.sleep.mMostAwake = std::max(engine.sleep.mMostAwake, engine.bodies.Awake().size());
  for (Body& body : engine.bodies.All()) {
    if (body.IsAwake() && body.motion == Motion::KINEMATIC) {
      engine.kinematics.mMoving.Add(body.index);
    } else if (body.IsSleeping()) {
      engine.sleep.NoteRestGravity(body.restGravity);
    }
    if (body.role == Role::GUEST) {
      guests.push_back(body.index);
    } else if (body.role != Role::GROUND) {
      if (!mArchive.HasWarm()) {
        engine.broadphase.CoverInPlace(body);
        engine.editor.MarkChanged(body.index);
      }
      engine.broadphase.Move(body.index);
      engine.broadphase.Reclassify(body.index);
      engine.bodies.WriteBack(body);
    }
  }
  // They stay as they are, among bodies that may have moved.
  engine.bodies.SortById(guests);
  for (const BodyIndex guest : guests) {
    engine.editor.MarkChanged(guest);
    engine.sleep.Wake(guest);
  }
}

void Keeper::Pass::NoteProgramObjects() {
  const World& engine = GetEngine();
  const auto objects = std::ranges::count(engine.bodies.All(), Role::GUEST, &Body::role);
  const auto ours = std::ranges::count_if(mRoster.joints, [](const auto& entry) { return entry.joint->IsActive(); });
  if (const auto count = objects + static_cast<std::ptrdiff_t>(engine.joints.Count()) - ours; count > 0) {
    Omit(std::to_string(count) + " objects and constraints that the program added to Bullet's world");
  }
  if (engine.RunsProgramCode() || !engine.pairs.HasOwnFilter()) {
    Omit("the callbacks and actions that the program gave to Bullet's world");
  }
}

}  // namespace DaliDynamics::Internal

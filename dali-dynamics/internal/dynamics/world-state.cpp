#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

WorldState::WorldState(DynamicsService& service, Scene& scene, const WorldSettings& settings)
    : contacts(settings, owners),
      engine(settings, *this),
      geometries(settings.planar),
      config(settings),
      mService(&service),
      mScene(&scene) {}

void WorldState::RequestFrame() const {
  if (IsOpen()) {
    mScene->RequestFrame();
  }
}

void WorldState::OnAlerted(BodyIndex character) {
  if (BodyState* owner = owners.Find(character)) {
    owner->OnAlerted();
  }
}

void WorldState::RunGuarded(const std::function<void()>& code) {
  if (!IsOpen()) {
    code();
    return;
  }
  const StageContext::ReadOnly readOnly(*mScene);
  mScene->Guard(code);
}

void WorldState::AddMember(BodyState& body) {
  mBodies.emplace(body.id, &body);
  if (body.GetNode() != nullptr) {
    MarkDirty(body);
  }
}

void WorldState::Unlist(const BodyState& body) {
  const auto [first, end] = mBodies.equal_range(body.id);
  mBodies.erase(std::find_if(first, end, [&body](const auto& entry) { return entry.second == &body; }));
}

void WorldState::Renumber(BodyState& body, BodyId id) {
  Unlist(body);
  mBodies.emplace(body.id = id, &body);
}

void WorldState::RemoveMember(BodyState& body) {
  Unlist(body);
  mDirty.Remove(body);
  RequestFrame();
}

BodyState* WorldState::FindBody(BodyId id) const {
  const auto member = mBodies.find(id);
  return member != mBodies.end() ? member->second : nullptr;
}

BodyIndex WorldState::FindIndex(BodyId id) const {
  const BodyState* member = FindBody(id);
  return member != nullptr ? member->GetIndex() : engine.FindGuest(id);
}

void WorldState::MarkDirty(BodyState& body) {
  mDirty.Add(body);
  RequestFrame();
}

void WorldState::Flush() {
  if (engine.IsBusy()) {
    return;
  }
  boundary.Follow();
  if (!mDirty.Empty()) {
    mDirty.Drain([](BodyState& body) { body.Sync(); });
  }
}

void WorldState::Flush(BodyState& body) {
  if (mDirty.Contains(body) && !engine.IsBusy()) {
    mDirty.Remove(body);
    body.Sync();
  }
  if (body.IsInWorld()) {
    engine.ReadProgramChanges(body.GetIndex());
  }
}

void WorldState::PrepareQueries() {
  Flush();
  if (!engine.IsBusy()) {
    kinematics.ShowGoals();
  }
}

void WorldState::Close() {
  mScene->RequestFrame();
  engine.RemoveGuests();
  boundary.Set({}, {});
  while (!mBodies.empty()) {
    mBodies.begin()->second->Leave();
  }
  mScene = nullptr;
  mService = nullptr;
}

void WorldState::Reopen(DynamicsService& service, Scene& scene) {
  mService = &service;
  mScene = &scene;
}

void WorldState::DisconnectSlots() {
  signalTick.DisconnectAll();
  notices.signalBodyLost.DisconnectAll();
  contacts.DisconnectSlots();
}

void WorldState::ListAwakeActors(std::vector<Actor>& actors) {
  Flush();
  const auto list = [&](BodyIndex body) {
    if (const BodyState* owner = owners.Find(body)) {
      actors.push_back(owner->GetActor()->Handle());
    }
  };
  for (const Body& body : engine.GetAwakeBodies()) {
    list(body.index);
  }
  kinematics.moving.ForEach([&list](const KinematicPath& path) { list(path.body); });
}

void WorldState::HashState(StateHash& hash) {
  Flush();
  // Sums, so that the order of the bodies and of their pairs makes no difference.
  std::uint64_t sum = 0;
  for (const Body& body : engine.GetBodies()) {
    if (body.role == Role::GROUND) {
      continue;
    }
    StateHash own;
    own.Add(static_cast<std::uint64_t>(body.id));
    own.Add(engine.HashContacts(body.index));
    own.Add(body.GetCentreOfMass());
    const Quaternion turn = body.GetOrientation();
    own.Add({turn.x, turn.y, turn.z});
    own.Add(body.GetLinearVelocity());
    own.Add(body.GetAngularVelocity());
    sum += own.Value();
  }
  hash.Add(sum);
}

DynamicsStatistics WorldState::GetStatistics() {
  Flush();
  DynamicsStatistics statistics = engine.GetStatistics();
  statistics.bodies = mBodies.size() - (boundary.HasBody() ? 1 : 0);
  statistics.sceneSeconds = mSceneSeconds;
  statistics.signalSeconds = mSignalSeconds;
  return statistics;
}

}  // namespace DaliDynamics::Internal

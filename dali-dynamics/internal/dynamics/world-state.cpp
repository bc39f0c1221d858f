#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

WorldState::WorldState(DynamicsService& service, Scene& scene, const WorldSettings& settings)
    : contacts(settings),
      engine(settings, contacts),
      geometries(settings.planar),
      config(settings),
      mService(&service),
      mScene(&scene) {}

void WorldState::RequestFrame() const {
  if (IsOpen()) {
    mScene->RequestFrame();
  }
}

void WorldState::Enlist(BodyState& body) {
  mBodies.Add(body);
  if (body.GetNode() != nullptr) {
    MarkDirty(body);
  }
}

void WorldState::Discharge(BodyState& body) {
  mBodies.Remove(body);
  mDirty.Remove(body);
  RequestFrame();
}

BodyState* WorldState::FindBody(BodyId id) const { return mBodies.Find(id); }

void WorldState::MarkDirty(BodyState& body) {
  mDirty.Add(body);
  RequestFrame();
}

void WorldState::Flush() {
  boundary.Follow();
  if (!mDirty.Empty()) {
    mDirty.Drain([](BodyState& body) { body.Sync(); });
  }
}

void WorldState::Flush(BodyState& body) {
  if (mDirty.Contains(body)) {
    mDirty.Remove(body);
    body.Sync();
  }
}

void WorldState::PrepareQueries() {
  Flush();
  kinematics.ShowGoals();
}

void WorldState::Close() {
  mScene->RequestFrame();
  boundary.Set({}, {});
  for (BodyState* body : mBodies.List()) {
    body->Leave();
  }
  mScene = nullptr;
  mService = nullptr;
}

void WorldState::Silence() {
  signalTick.DisconnectAll();
  notices.signalBodyLost.DisconnectAll();
  contacts.Silence();
}

void WorldState::ListAwakeActors(std::vector<Actor>& actors) {
  Flush();
  const auto list = [&actors](const Body& body) { actors.push_back(BodyState::Of(body).GetActor()->Handle()); };
  engine.awake.ForEach(list);
  kinematics.moving.ForEach([&list](const KinematicPath& path) { list(path.body); });
}

void WorldState::HashState(StateHash& hash) {
  Flush();
  // Sums, so that the order of the bodies and of their pairs makes no difference.
  std::uint64_t sum = 0;
  for (const BodyState* body : mBodies.List()) {
    std::uint64_t touched = 0;
    for (const auto [other, pair] : body->links) {
      StateHash contact;
      contact.Add(static_cast<std::uint64_t>(other->id));
      touched += pair->reported ? contact.Value() : 0;
    }
    StateHash own;
    own.Add(static_cast<std::uint64_t>(body->id));
    own.Add(touched);
    own.Add(body->GetCentreOfMass());
    own.Add({body->orientation.x, body->orientation.y, body->orientation.z});
    own.Add(body->GetLinearVelocity());
    own.Add(body->GetAngularVelocity());
    sum += own.Value();
  }
  hash.Add(sum);
}

DynamicsStatistics WorldState::GetStatistics() {
  Flush();
  DynamicsStatistics statistics = engine.GetStatistics();
  statistics.bodies = mBodies.Count() - (boundary.HasBody() ? 1 : 0);
  statistics.sceneSeconds = mSceneSeconds;
  statistics.signalSeconds = mSignalSeconds;
  return statistics;
}

}  // namespace DaliDynamics::Internal

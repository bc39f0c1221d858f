#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {

Engine::Engine(const WorldSettings& settings, EngineListener& listener)
    : mWorld(std::make_unique<World>(settings, listener)), mMotions(*mWorld->motions) {}

Engine::~Engine() = default;

const WorldSettings& Engine::GetSettings() const { return mWorld->settings; }

Vector3 Engine::GetGravity() const { return FromBullet(mWorld->getGravity()); }

void Engine::SetGravity(const Vector3& metresPerSecondSquared) { mWorld->SetGravity(metresPerSecondSquared); }

void Engine::SetGravityTolerance(float tolerance) { mWorld->SetGravityTolerance(tolerance); }

void Engine::SetSettleTime(float seconds) { mWorld->SetSettleTime(seconds); }

void Engine::SetSleepSuspended(bool suspended) { mWorld->sleep.SetSuspended(suspended); }

const Workers& Engine::GetWorkers() const { return mWorld->workers; }

Stopwatch& Engine::GetStopwatch() { return mWorld->stopwatch; }

DynamicsStatistics Engine::GetStatistics() const { return mWorld->GetStatistics(); }

bool Engine::IsBusy() const { return mWorld->changeLock.moment != ChangeLock::Moment::BETWEEN_TICKS; }

std::uint32_t Engine::GetTick() const { return mWorld->clock.tick; }

bool Engine::NeedsTicks() const { return mWorld->NeedsTicks(); }

void Engine::Tick(float seconds) { mWorld->Tick(seconds); }

std::span<const BodyIndex> Engine::GetLostBodies() const { return mWorld->lostBodies; }

void Engine::UpdateSleep() { mWorld->sleep.Update(); }

void Engine::TakeSleepChanges(std::vector<BodyIndex>& bodies) { mWorld->sleep.changes.MoveInto(bodies); }

void Engine::TakeBrokenJoints(std::vector<JointIndex>& joints) {
  joints.assign(mWorld->awakeJoints.broken.begin(), mWorld->awakeJoints.broken.end());
  mWorld->awakeJoints.broken.clear();
}

bool Engine::ReleaseScratchIfCalm() { return mWorld->ReleaseScratchIfCalm(); }

btDiscreteDynamicsWorld& Engine::HandOutWorld() {
  mWorld->HandOut();
  return *mWorld;
}

std::shared_ptr<btRigidBody> Engine::HandOutBody(BodyIndex body) {
  if (!mWorld->watcher.IsWatching(body)) {
    mWorld->editor.WriteSettings(body);  // the gravity in its btRigidBody may be stale
  }
  mWorld->watcher.Watch(body);
  return mWorld->bodies.OwnObjectOf(body);
}

std::pair<EngineListener*, BodyIndex> Engine::Identify(const btCollisionObject& object) {
  const auto* own = object.getBroadphaseHandle() != nullptr ? dynamic_cast<const RigidBody*>(&object) : nullptr;
  return own != nullptr ? std::pair(&own->listener, own->index)
                        : std::pair<EngineListener*, BodyIndex>(nullptr, BodyIndex::NONE);
}

void Engine::ReadProgramChanges() { mWorld->ReadProgramChanges(); }

void Engine::ReadProgramChanges(BodyIndex body) {
  if (mWorld->watcher.IsWatching(body) && !IsBusy()) {
    mWorld->watcher.Read(body);
  }
}

void Engine::BeginFrame() {
  ReadProgramChanges();
  mWorld->watcher.BeginFrame();
}

void Engine::EndFrame() { mWorld->watcher.EndFrame(); }

void Engine::RemoveGuests() { mWorld->RemoveGuests(); }

}  // namespace DaliDynamics::Internal

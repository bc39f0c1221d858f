#include <dali-dynamics/internal/dynamics/dynamics-service.h>

#include <unordered_set>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::StageService;
using Internal::WorldState;

namespace {

void RequireSameStage(const Call& call, const char* argument, const Node* actor, const WorldState& world) {
  if (actor != nullptr && actor->GetScene() != nullptr && actor->GetScene() != &world.GetScene()) {
    call.Refuse(std::string(argument) + " \"" + actor->name +
                "\" is on another stage; it must be on this one or on none");
  }
}

}  // namespace

DynamicsWorldConfig DynamicsWorld::GetConfig() const {
  const auto config = std::make_shared<Internal::WorldConfigState>();
  config->settings = Call("DynamicsWorld::GetConfig").Get<WorldState>(*this).config;
  return Internal::MakeHandle<DynamicsWorldConfig>(config);
}

void DynamicsWorld::SetGravity(const Vector3& gravity) const {
  const Change call("DynamicsWorld::SetGravity");
  auto& world = call.Edit<WorldState>(*this);
  world.engine.SetGravity(call.Within("gravity", gravity, Limits::GRAVITY));
  if (world.NeedsFrames()) {
    world.RequestFrame();
  }
}

Vector3 DynamicsWorld::GetGravity() const {
  return Call("DynamicsWorld::GetGravity").Get<WorldState>(*this).engine.GetSettings().gravity;
}

void DynamicsWorld::SetSettleTime(float seconds) const {
  const Change call("DynamicsWorld::SetSettleTime");
  call.Edit<WorldState>(*this).engine.SetSettleTime(
      call.InRange("seconds", seconds, 0, std::numeric_limits<float>::max()));
}

float DynamicsWorld::GetSettleTime() const {
  return Call("DynamicsWorld::GetSettleTime").Get<WorldState>(*this).engine.GetSettings().settleTime;
}

void DynamicsWorld::SetGravityTolerance(float tolerance) const {
  const Change call("DynamicsWorld::SetGravityTolerance");
  auto& world = call.Edit<WorldState>(*this);
  world.engine.SetGravityTolerance(call.InRange("tolerance", tolerance, 0, Limits::GRAVITY));
  if (world.NeedsFrames()) {
    world.RequestFrame();
  }
}

float DynamicsWorld::GetGravityTolerance() const {
  return Call("DynamicsWorld::GetGravityTolerance").Get<WorldState>(*this).engine.GetSettings().gravityTolerance;
}

void DynamicsWorld::SetRootActor(Actor root) const {
  const Change call("DynamicsWorld::SetRootActor");
  const auto& world = call.Edit<WorldState>(*this);
  Node* node = Internal::Peek<Node>(root);
  if (world.IsOpen() && node != world.GetScene().GetChosenRoot()) {
    RequireSameStage(call, "root", node, world);
    world.RequestFrame();
    world.GetScene().ChooseSimulationRoot(node != nullptr ? Share(*node) : nullptr);
  }
}

Actor DynamicsWorld::GetRootActor() const {
  const auto& world = Call("DynamicsWorld::GetRootActor").Get<WorldState>(*this);
  return Internal::HandleTo<Actor>(world.IsOpen() ? world.GetScene().GetChosenRoot() : nullptr);
}

Transform DynamicsWorld::GetSimulationTransform() const {
  const auto& world = Call("DynamicsWorld::GetSimulationTransform").Get<WorldState>(*this);
  return world.IsOpen() ? world.GetScene().GetSimulationToStage(world.GetScene().GetTime()) : Transform();
}

void DynamicsWorld::SetBoundary(Actor actor, const BoundarySettings& settings) const {
  const Change call("DynamicsWorld::SetBoundary");
  auto& world = call.Edit<WorldState>(*this);
  BoundarySettings checked = settings;
  checked.elasticity = call.Share("settings.elasticity", settings.elasticity);
  checked.friction = call.Share("settings.friction", settings.friction);
  if (world.IsOpen()) {
    RequireSameStage(call, "actor", Internal::Peek<Node>(actor), world);
    world.RequestFrame();
    world.boundary.Set(std::move(actor), checked);
  }
}

Actor DynamicsWorld::GetBoundary() const {
  return Call("DynamicsWorld::GetBoundary").Get<WorldState>(*this).boundary.GetActor();
}

BoundarySettings DynamicsWorld::GetBoundarySettings() const {
  return Call("DynamicsWorld::GetBoundarySettings").Get<WorldState>(*this).boundary.GetSettings();
}

std::uint32_t DynamicsWorld::NextCollisionGroup() const {
  const Change call("DynamicsWorld::NextCollisionGroup");
  int& given = call.Edit<WorldState>(*this).groupsGiven;
  if (given == WorldState::GROUPS_TO_GIVE) {
    call.Refuse("all 31 groups besides the default one are in use; use group indices for more");
  }
  return 1U << static_cast<unsigned>(++given);
}

std::int32_t DynamicsWorld::NextCollisionGroupIndex(bool nonColliding) const {
  const Change call("DynamicsWorld::NextCollisionGroupIndex");
  std::int32_t& given = call.Edit<WorldState>(*this).groupIndicesGiven;
  call.Integer("the next index", given + 1LL, 1, std::numeric_limits<std::int32_t>::max());
  ++given;
  return nonColliding ? -given : given;
}

DynamicsBody DynamicsWorld::FindBody(BodyId id) const {
  return Internal::HandleTo<DynamicsBody>(Call("DynamicsWorld::FindBody").Get<WorldState>(*this).FindBody(id));
}

std::vector<Actor> DynamicsWorld::GetAwakeActors() const {
  const auto& world = Call("DynamicsWorld::GetAwakeActors").Get<WorldState>(*this);
  std::vector<Actor> actors;
  if (world.IsOpen()) {
    world.GetScene().ForEachService([&actors](const StageService& service) { service.ListAwakeActors(actors); });
  }
  std::unordered_set<Actor> seen;
  std::erase_if(actors, [&seen](const Actor& actor) { return !seen.insert(actor).second; });
  return actors;
}

std::uint64_t DynamicsWorld::GetStateHash() const {
  const auto& world = Call("DynamicsWorld::GetStateHash").Get<WorldState>(*this);
  Internal::StateHash hash;
  if (world.IsOpen()) {
    world.GetScene().ForEachService([&hash](const StageService& service) { service.HashState(hash); });
  }
  return hash.Value();
}

DynamicsStatistics DynamicsWorld::GetStatistics() const {
  return Call("DynamicsWorld::GetStatistics").Get<WorldState>(*this).GetStatistics();
}

void DynamicsWorld::SetProfilingEnabled(bool enabled) const {
  Call("DynamicsWorld::SetProfilingEnabled").Get<WorldState>(*this).engine.GetStopwatch().enabled = enabled;
}

bool DynamicsWorld::IsProfilingEnabled() const {
  return Call("DynamicsWorld::IsProfilingEnabled").Get<WorldState>(*this).engine.GetStopwatch().enabled;
}

void DynamicsWorld::SetDebugDrawMode(int modes) const {
  const Change call("DynamicsWorld::SetDebugDrawMode");
  auto& world = call.Edit<WorldState>(*this);
  call.Integer("modes", modes, 0, WorldState::ALL_DEBUG_MODES);
  if (std::exchange(world.debugModes, modes) != modes) {
    world.engine.SetSleepSuspended((modes & DEBUG_MODE_NO_DEACTIVATION) != 0);
    world.RequestFrame();
  }
}

int DynamicsWorld::GetDebugDrawMode() const {
  return Call("DynamicsWorld::GetDebugDrawMode").Get<WorldState>(*this).debugModes;
}

Signal<void(DynamicsWorld, DynamicsCollision)>& DynamicsWorld::SignalCollision() const {
  return Call("DynamicsWorld::SignalCollision").Get<WorldState>(*this).contacts.signalCollision;
}

DynamicsWorld::CollisionListSignal& DynamicsWorld::SignalCollisionStart() const {
  return Call("DynamicsWorld::SignalCollisionStart").Get<WorldState>(*this).contacts.signalStart;
}

DynamicsWorld::CollisionListSignal& DynamicsWorld::SignalCollisionActive() const {
  return Call("DynamicsWorld::SignalCollisionActive").Get<WorldState>(*this).contacts.signalActive;
}

DynamicsWorld::CollisionListSignal& DynamicsWorld::SignalCollisionEnd() const {
  return Call("DynamicsWorld::SignalCollisionEnd").Get<WorldState>(*this).contacts.signalEnd;
}

Signal<void(DynamicsWorld, float)>& DynamicsWorld::SignalTick() const {
  return Call("DynamicsWorld::SignalTick").Get<WorldState>(*this).signalTick;
}

Signal<void(DynamicsWorld, DynamicsBody)>& DynamicsWorld::SignalBodyLost() const {
  return Call("DynamicsWorld::SignalBodyLost").Get<WorldState>(*this).notices.signalBodyLost;
}

}  // namespace DaliDynamics

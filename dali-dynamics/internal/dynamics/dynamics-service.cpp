#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>

namespace DaliDynamics::Internal {

DynamicsService::DynamicsService(Scene& scene) : mScene(scene), mSerial(NextSerial()) {}

bool DynamicsService::HasGiven(std::uint64_t issuer, BodyId id) const {
  return issuer == mSerial || std::ranges::any_of(mEarlierIssues, [&](const Issue& issue) {
           return issue.serial == issuer && static_cast<std::uint64_t>(id) <= issue.lastId;
         });
}

void DynamicsService::TellAttachments() const {
  std::vector<std::shared_ptr<Attachment>> attachments;
  mScene.GetRootLayer().Walk([&attachments](const Node& node) {
    node.ListAttachments(attachments);
    return true;
  });
  for (const auto& attachment : attachments) {
    attachment->OnMembershipChanged();
  }
}

void DynamicsService::Initialize(const WorldSettings& settings) {
  Open(std::make_shared<WorldState>(*this, mScene, settings));
}

void DynamicsService::Open(std::shared_ptr<WorldState> world) {
  mWorld = std::move(world);
  mScene.tickSeconds = 1.0 / mWorld->config.tickRate;
  mScene.hasRigidWorld = mWorld->config.type == DynamicsWorldConfig::RIGID;
  TellAttachments();
}

void DynamicsService::Terminate() {
  mRetired.push_back(std::move(mWorld));
  mRetired.back()->Close();
  mScene.tickSeconds = Scene::DEFAULT_TICK;
  mScene.hasRigidWorld = false;
  TellAttachments();
  mScene.ChooseSimulationRoot(nullptr);
}

void DynamicsService::BeginFrame(float seconds) {
  if (mWorld) {
    mWorld->BeginFrame(seconds);
  }
}

void DynamicsService::BeginTick(float /*seconds*/) {
  DeliverLastEvents();
  mTicked = mWorld.get();
  if (mTicked != nullptr) {
    mTicked->BeginTick();
  }
}

void DynamicsService::Simulate(float /*seconds*/) {
  if (mTicked != nullptr) {
    mTicked->Simulate();
  }
}

void DynamicsService::Emit() {
  if (mTicked != nullptr) {
    std::exchange(mTicked, nullptr)->Emit(mScene);
  }
}

void DynamicsService::EndFrame() {
  DeliverLastEvents();
  if (mWorld) {
    mWorld->EndFrame();
  }
}

void DynamicsService::DeliverLastEvents() {
  while (!mRetired.empty()) {
    const std::shared_ptr<WorldState> world = mRetired.front();
    mRetired.erase(mRetired.begin());
    world->contacts.EmitInterruptions(mScene, world->Handle());
    mScene.ForEachService([](StageService& service) { service.OnWorldRetired(); });
    world->RetireSlots();
  }
}

void DynamicsService::Shutdown() {
  if (mWorld) {
    mRetired.push_back(std::move(mWorld));
    mRetired.back()->Close();
  }
  for (const auto& world : std::exchange(mRetired, {})) {
    world->Silence();
  }
}

}  // namespace DaliDynamics::Internal

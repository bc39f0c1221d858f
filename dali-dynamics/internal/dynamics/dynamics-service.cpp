#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

DynamicsService::DynamicsService(Scene& scene) : mScene(scene), mSerial(NextSerial()) {}

bool DynamicsService::HasGiven(std::uint64_t issuer, BodyId id) const {
  return issuer == mSerial || std::ranges::any_of(mEarlierIssues, [&](const Issue& issue) {
           return issue.serial == issuer && static_cast<std::uint64_t>(id) <= issue.lastId;
         });
}

void DynamicsService::NotifyAttachments() const {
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
  mScene.worldTickRate = mWorld->config.tickRate;
  mScene.hasRigidWorld = mWorld->config.type == DynamicsWorldConfig::RIGID;
  NotifyAttachments();
}

void DynamicsService::Terminate() {
  mRetired.push_back(std::move(mWorld));
  mRetired.back()->Close();
  mScene.worldTickRate.reset();
  mScene.hasRigidWorld = false;
  NotifyAttachments();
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
    world->DisconnectSlots();
  }
}

void DynamicsService::Reopen(std::shared_ptr<WorldState> world) {
  world->Reopen(*this, mScene);
  Open(std::move(world));
}

void DynamicsService::SerializeIds(Archive& archive) {
  constexpr std::uint64_t MOST_IDS = std::uint64_t{1} << 62U;  // well below those of guests
  constexpr std::size_t MOST_ISSUES = 256;  // a body that is off the stage for more restores may get a new id
  archive.Count("lastBodyId", mBodyIdsGiven, MOST_IDS);
  if (!archive.Copies(mEarlierIssues) || !archive.Copies(mSerial) || !archive.IsLoading()) {
    return;
  }
  const std::uint64_t serial = std::exchange(mSerial, NextSerial());
  if (mEarlierIssues.empty() || mEarlierIssues.back().lastId != mBodyIdsGiven) {
    mEarlierIssues.push_back({serial, mBodyIdsGiven});
  }
  if (mEarlierIssues.size() > MOST_ISSUES) {
    mEarlierIssues.erase(mEarlierIssues.begin() + 1);
  }
}

void DynamicsService::SerializeBodies(StageArchive& archive, std::span<const BodyState::EventRef> bodies) {
  SerializeIds(archive);
  const BodyId lastId = GetLastBodyId();
  if (mWorld) {
    if (archive.IsLoading()) {
      mWorld->kinematics.Clear();
    }
    mWorld->boundary.Serialize(archive);
  }
  archive.ForEach("bodies", bodies, [&](const BodyState::EventRef& body) { body->Serialize(archive, lastId); });
  mBodyIdsGiven = static_cast<std::uint64_t>(lastId);  // a body that joined while loading may have taken a new id
  if (archive.IsReadingFile()) {
    std::unordered_set<BodyId> ids;
    for (const BodyState::EventRef& body : bodies) {
      archive.Require(body->id == BodyId::NONE || ids.insert(body->id).second, "bodies", "share an id");
    }
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/geometry/bullet-precision.h>
#include <dali-dynamics/internal/storage/cbor-reader.h>
#include <dali-dynamics/internal/storage/cbor-writer.h>
#include <dali-dynamics/internal/storage/container.h>
#include <dali-dynamics/internal/storage/storage-service.h>
#include <dali-dynamics/public-api/animation.h>
#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/dynamics-field.h>
#include <dali-dynamics/public-api/region-monitor.h>
#include <dali-dynamics/public-api/replace-file.h>
#include <dali-dynamics/public-api/scroller.h>

#include <fstream>

namespace DaliDynamics {

using Internal::Archive;
using Internal::Call;
using Internal::Change;
using Internal::Inventory;
using Internal::Layout;
using Internal::Scene;
using Internal::SnapshotState;
using Internal::StageArchive;
using Internal::StorageService;

namespace {

Scene& RequireBetweenSteps(const Call& call, const Stage& stage) {
  auto& scene = call.Get<Scene>(stage);
  Internal::WorldState* world = FindWorld(scene);
  if (scene.IsReadOnly() || (world != nullptr && world->engine.IsBusy())) {
    call.Refuse("called from a filter, a listener or the middle of a step; call it between frames, or from a slot");
  }
  if (world != nullptr) {
    world->engine.ReadProgramChanges();
  }
  return scene;
}

std::string Encode(Scene& scene, std::vector<std::string>& omissions) {
  Internal::CborWriter model(Layout::NAMED);
  Internal::CborWriter warm(Layout::BARE);
  StageArchive archive(scene, Archive::Way::SAVING, model, &warm);
  Inventory inventory(scene);
  inventory.TrimForFile(scene, omissions);
  archive.Group(Internal::ITEM, [&] {
    inventory.SerializeStructure(archive, scene);
    inventory.SerializeState(archive);
  });
  omissions.insert(omissions.end(), archive.omissions.begin(), archive.omissions.end());
  // The warm section is left out if a Bullet shape was saved as an approximation, because it would not match that
  // shape.
  return Internal::Pack({std::move(model.bytes), archive.shapes.CountStandIns() == 0 ? std::move(warm.bytes) : ""});
}

Stage Decode(std::string_view modelBytes, std::string_view warmBytes, std::uint32_t version) {
  Stage stage = Stage::New();
  Scene& scene = *Internal::Peek<Scene>(stage);
  Internal::CborReader model(modelBytes, Layout::NAMED);
  Internal::CborReader warm(warmBytes, Layout::BARE);
  StageArchive archive(scene, Archive::Way::LOADING, model, warmBytes.empty() ? nullptr : &warm);
  archive.isVersion1 = version == 1;
  Inventory inventory;
  archive.Group(Internal::ITEM, [&] {
    inventory.SerializeStructure(archive, scene);
    inventory.SerializeState(archive);
  });
  model.RequireEnd();
  warm.RequireEnd();
  for (const Inventory::BehaviorEntry& entry : inventory.behaviors) {
    if (entry.behavior->remembered) {
      scene.Use<StorageService>().Adopt(entry.behavior);
    }
  }
  return stage;
}

Stage Read(const Call& call, std::istream& in) {
  Internal::RequireSinglePrecisionBullet(call);
  const Internal::Sections sections = Internal::Unpack(call, in);
  for (std::string_view warm = sections.warm;; warm = {}) {
    try {
      return Decode(sections.model, warm, sections.version);
    } catch (const DaliException& fault) {
      // The fault may be in the warm section, so the model is tried once more without it.
      if (warm.empty()) {
        call.Refuse(std::string("the file is damaged; ") + fault.what());
      }
    }
  }
}

template <typename Handle>
std::vector<Handle> ListBehaviors(Scene& scene, Inventory::BehaviorKind kind) {
  std::vector<Handle> handles;
  for (const Inventory inventory(scene); const Inventory::BehaviorEntry& entry : inventory.behaviors) {
    if (entry.kind == kind) {
      handles.push_back(Internal::MakeHandle<Handle>(entry.behavior));
    }
  }
  return handles;
}

template <typename Handle>
std::vector<Handle> ListBehaviors(const Internal::WorldState& world, Inventory::BehaviorKind kind) {
  return world.IsOpen() ? ListBehaviors<Handle>(world.GetScene(), kind) : std::vector<Handle>();
}

}  // namespace

StageSnapshot Stage::TakeSnapshot() const {
  const Change call("Stage::TakeSnapshot");
  return Internal::MakeHandle<StageSnapshot>(RequireBetweenSteps(call, *this).Use<StorageService>().TakeSnapshot());
}

void Stage::Restore(StageSnapshot snapshot, RestoreEvents events) const {
  const Change call("Stage::Restore");
  const auto scene = Share(RequireBetweenSteps(call, *this));  // a slot may drop the last handle
  auto& state = call.Get<SnapshotState>(snapshot, "snapshot");
  call.Integer("events", events, DIFFERENCES, NO_EVENTS);
  if (state.stage.lock() != scene) {
    call.Refuse("snapshot is of another stage; use Save and Load to copy a stage");
  }
  scene->Use<StorageService>().RequestRestore(Share(state), events);
  if (!scene->IsUpdating()) {
    scene->RunUpdate([] {});
  }
}

std::vector<std::string> Stage::Save(std::ostream& out) const {
  const Change call("Stage::Save");
  std::vector<std::string> omissions;
  const std::string bytes = Encode(RequireBetweenSteps(call, *this), omissions);
  try {
    out.write(bytes.data(), std::ssize(bytes)).flush();
  } catch (const std::ios_base::failure&) {  // NOLINT(bugprone-empty-catch): the stream's state says so too
  }
  if (!out) {
    call.Refuse("the stream did not take all of the stage");
  }
  return omissions;
}

std::vector<std::string> Stage::Save(const std::filesystem::path& path) const {
  const Change call("Stage::Save");
  std::vector<std::string> omissions;
  ReplaceFile(path, Encode(RequireBetweenSteps(call, *this), omissions), "Stage::Save");
  return omissions;
}

Stage Stage::Load(std::istream& in) { return Read(Call("Stage::Load"), in); }

Stage Stage::Load(const std::filesystem::path& path) {
  const Call call("Stage::Load");
  std::ifstream in(path, std::ios::binary);
  if (!in) {
    call.Refuse("\"" + path.string() + "\" could not be opened: " + std::generic_category().message(errno));
  }
  return Read(call, in);
}

std::vector<Animation> Stage::GetAnimations() const {
  return ListBehaviors<Animation>(Call("Stage::GetAnimations").Get<Scene>(*this), Inventory::BehaviorKind::ANIMATION);
}

std::vector<Scroller> Stage::GetScrollers() const {
  return ListBehaviors<Scroller>(Call("Stage::GetScrollers").Get<Scene>(*this), Inventory::BehaviorKind::SCROLLER);
}

std::vector<DynamicsField> DynamicsWorld::GetFields() const {
  return ListBehaviors<DynamicsField>(Call("DynamicsWorld::GetFields").Get<Internal::WorldState>(*this),
                                      Inventory::BehaviorKind::FIELD);
}

std::vector<RegionMonitor> DynamicsWorld::GetRegionMonitors() const {
  return ListBehaviors<RegionMonitor>(Call("DynamicsWorld::GetRegionMonitors").Get<Internal::WorldState>(*this),
                                      Inventory::BehaviorKind::MONITOR);
}

std::vector<DynamicsJoint> DynamicsWorld::GetJoints() const {
  const auto& world = Call("DynamicsWorld::GetJoints").Get<Internal::WorldState>(*this);
  std::vector<DynamicsJoint> joints;
  for (const Inventory inventory = world.IsOpen() ? Inventory(world.GetScene()) : Inventory();
       const Inventory::JointEntry& entry : inventory.joints) {
    if (entry.joint->GetSettings().anchors.empty()) {
      joints.push_back(Internal::MakeHandle<DynamicsJoint>(entry.joint));
    }
  }
  return joints;
}

}  // namespace DaliDynamics

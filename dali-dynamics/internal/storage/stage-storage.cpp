#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/geometry/bullet-precision.h>
#include <dali-dynamics/internal/storage/cbor-reader.h>
#include <dali-dynamics/internal/storage/cbor-writer.h>
#include <dali-dynamics/internal/storage/container.h>
#include <dali-dynamics/internal/storage/pass.h>
#include <dali-dynamics/internal/storage/storage-service.h>
#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/replace-file.h>

#include <fstream>

namespace DaliDynamics {

using Internal::Archive;
using Internal::Call;
using Internal::Change;
using Internal::Layout;
using Internal::Roster;
using Internal::Scene;
using Internal::SnapshotState;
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
  Archive archive(Archive::Way::SAVING, model, &warm);
  Roster roster(scene);
  roster.TrimForFile(scene, omissions);
  Internal::Pass pass(archive, scene, roster);
  archive.Group(Internal::ITEM, [&] {
    roster.Keep(archive, scene);
    pass.Run();
  });
  omissions.insert(omissions.end(), pass.omissions.begin(), pass.omissions.end());
  return Internal::Pack({std::move(model.bytes), pass.IsWarmValid() ? std::move(warm.bytes) : ""});
}

Stage Decode(std::string_view modelBytes, std::string_view warmBytes) {
  Stage stage = Stage::New();
  Scene& scene = *Internal::Peek<Scene>(stage);
  Internal::CborReader model(modelBytes, Layout::NAMED);
  Internal::CborReader warm(warmBytes, Layout::BARE);
  Archive archive(Archive::Way::LOADING, model, warmBytes.empty() ? nullptr : &warm);
  Roster roster;
  archive.Group(Internal::ITEM, [&] {
    roster.Keep(archive, scene);
    Internal::Pass(archive, scene, roster).Run();
  });
  model.RequireEnd();
  warm.RequireEnd();
  for (const Roster::BehaviorEntry& entry : roster.behaviors) {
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
      return Decode(sections.model, warm);
    } catch (const DaliException& fault) {
      // The model can stand without the warm section.
      if (warm.empty()) {
        call.Refuse(std::string("the file is damaged; ") + fault.what());
      }
    }
  }
}

template <typename Handle>
std::vector<Handle> ListBehaviors(Scene& scene, Roster::BehaviorKind kind) {
  std::vector<Handle> handles;
  for (const Roster roster(scene); const Roster::BehaviorEntry& entry : roster.behaviors) {
    if (entry.kind == kind) {
      handles.push_back(Internal::MakeHandle<Handle>(entry.behavior));
    }
  }
  return handles;
}

template <typename Handle>
std::vector<Handle> ListBehaviors(const Internal::WorldState& world, Roster::BehaviorKind kind) {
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
  return ListBehaviors<Animation>(Call("Stage::GetAnimations").Get<Scene>(*this), Roster::BehaviorKind::ANIMATION);
}

std::vector<Scroller> Stage::GetScrollers() const {
  return ListBehaviors<Scroller>(Call("Stage::GetScrollers").Get<Scene>(*this), Roster::BehaviorKind::SCROLLER);
}

std::vector<DynamicsField> DynamicsWorld::GetFields() const {
  return ListBehaviors<DynamicsField>(Call("DynamicsWorld::GetFields").Get<Internal::WorldState>(*this),
                                      Roster::BehaviorKind::FIELD);
}

std::vector<RegionMonitor> DynamicsWorld::GetRegionMonitors() const {
  return ListBehaviors<RegionMonitor>(Call("DynamicsWorld::GetRegionMonitors").Get<Internal::WorldState>(*this),
                                      Roster::BehaviorKind::MONITOR);
}

std::vector<DynamicsJoint> DynamicsWorld::GetJoints() const {
  const auto& world = Call("DynamicsWorld::GetJoints").Get<Internal::WorldState>(*this);
  std::vector<DynamicsJoint> joints;
  for (const Roster roster = world.IsOpen() ? Roster(world.GetScene()) : Roster();
       const Roster::JointEntry& entry : roster.joints) {
    if (entry.joint->GetSettings().anchors.empty()) {
      joints.push_back(Internal::MakeHandle<DynamicsJoint>(entry.joint));
    }
  }
  return joints;
}

}  // namespace DaliDynamics

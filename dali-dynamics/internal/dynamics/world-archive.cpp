#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

#include <climits>

namespace DaliDynamics::Internal {

void WorldState::Serialize(StageArchive& archive) {
  const BodyFinder find = [this](BodyId id) {
    const BodyState* owner = FindBody(id);
    return owner != nullptr ? owner->GetIndex() : BodyIndex::NONE;
  };
  engine.SerializeSettings(archive);
  archive.Integer("debugModes", debugModes, 0, ALL_DEBUG_MODES);
  archive.Integer("groupsGiven", groupsGiven, 0, GROUPS_TO_GIVE);
  archive.Integer("groupIndicesGiven", groupIndicesGiven, 0, INT_MAX);
  archive.Count("ticks", mTickCount);
  mTicking = mTicking && !archive.IsLoading();
  engine.SerializeMotions(archive, find, mTickCount);
  SerializeChangedActors(archive);
  engine.SerializeContacts(archive, find, boundary.HasBody() ? boundary.GetBody()->GetIndex() : BodyIndex::NONE);
  kinematics.Serialize(archive, [this](BodyId id) -> KinematicPath* {
    const BodyState* body = FindBody(id);
    if (body == nullptr || !body->IsInWorld() || !body->IsKinematic() || body->GetBody().IsLost() ||
        body->FindExtras() == nullptr || !body->FindExtras()->path) {
      return nullptr;
    }
    body->FindExtras()->path->body = body->GetIndex();
    return &*body->FindExtras()->path;
  });
  contacts.Serialize(archive);
  if (!archive.IsFile()) {
    return;
  }
  if (const std::size_t count = engine.CountGuests(); count > 0) {
    archive.Omit(std::to_string(count) + " objects and constraints that the program added to Bullet's world");
  }
  if (engine.HasProgramCode()) {
    archive.Omit("the callbacks and actions that the program gave to Bullet's world");
  }
}

void WorldState::SerializeChangedActors(Archive& archive) {
  std::vector<BodyId> dirty;
  mDirty.ForEach([&dirty](const BodyState& body) { dirty.push_back(body.id); });
  Internal::Serialize(archive, "changedActors", dirty);
  if (!archive.IsLoading()) {
    return;
  }
  mDirty.Drain([](const BodyState&) {});
  for (const BodyId id : dirty) {
    BodyState* body = FindBody(id);
    archive.Require(body != nullptr && body->GetNode() != nullptr, "changedActors",
                    "name a body that is not in the world");
    mDirty.Add(*body);
  }
  const auto isAccountedFor = [this](const auto& member) {
    return member.second->IsInWorld() || mDirty.Contains(*member.second);
  };
  archive.Require(!archive.IsFile() || std::ranges::all_of(mBodies, isAccountedFor), "changedActors",
                  "lack a body that is yet to be simulated");
}

}  // namespace DaliDynamics::Internal

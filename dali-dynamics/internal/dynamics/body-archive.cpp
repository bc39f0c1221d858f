#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {
namespace {

void SerializePush(Archive& archive, Key key, Push& push) {
  archive.Record(key, push, [&] {
    archive.Number("linear", push.linear);
    archive.Number("angular", push.angular);
    archive.Number("atPoints", push.atPoints);
    archive.Number("moment", push.moment);
    archive.Number("pivot", push.pivot);
  });
}

// Sorts the joints into the order of `wanted`. Joints that are not in `wanted` go last.
void SortLike(std::vector<std::shared_ptr<JointState>>& joints, const std::vector<std::weak_ptr<JointState>>& wanted) {
  std::unordered_map<const JointState*, std::size_t> lead;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    lead.emplace(wanted[at].lock().get(), wanted.size() - at);
  }
  std::ranges::stable_sort(joints, std::greater(), [&lead](const auto& joint) { return lead[joint.get()]; });
}

}  // namespace

void BodyState::Serialize(StageArchive& archive, BodyId lastId) {
  bool simulated = IsInWorld();
  archive.Flag("simulated", simulated);
  if (archive.IsLoading()) {
    SerializeMembership(archive, simulated);
  }
  SerializeId(archive, lastId);
  Internal::Serialize(archive, "settings", settings);
  archive.Count("userData", userData);
  archive.Number("density", density, Ranges::UpTo(Limits::DENSITY));
  SerializeShapeChoice(archive);
  archive.Flag("toldAsleep", reportedAsleep);
  archive.Flag("teleported", mTeleported);
  bool jumps = mTeleportedBeforeFrame == archive.scene.GetFrameMark() && !archive.scene.IsUpdating();
  archive.Flag("teleportedSinceFrame", jumps);
  if (archive.IsLoading()) {
    mTeleportedBeforeFrame = jumps ? archive.scene.GetFrameMark() : 0;
  }
  archive.Flag("placed", mPlaced);
  archive.Flag("movedInTick", mMovedInTick);
  archive.Flag("weightless", mWeightless);
  archive.Flag("setAside", mCollapsed);
  archive.Count("joinedAtTick", mJoinedAtTick);
  archive.Number("velocityOutside", mVelocity);
  archive.Number("spinOutside", mSpin);
  SerializeExtras(archive);
  SerializeOwnState(archive);
  if (simulated) {
    SerializeGeometry(archive);
  }
}

void BodyState::SerializeOwnState(StageArchive& archive) {
  archive.Require(!StandsIn() || GetMotion(settings) == Motion::STATIC, "settings", "are not those of walls");
}

// A body is a member of the world before its first Sync() adds it to the engine. The boundary's body has no such phase:
// it is either in both or in neither.
void BodyState::SerializeMembership(StageArchive& archive, bool simulated) {
  WorldState* world = FindWorld(archive.scene);
  const bool walls = GetNode() == nullptr;
  if (IsInWorld() && !simulated) {
    Leave();
    if (!walls) {
      Join(*world, *GetNode());
    }
  } else if (walls && simulated && !IsInWorld()) {
    Join(*world, *Peek<Node>(world->boundary.GetActor()));
  }
  archive.Require(!simulated || GetWorld() != nullptr, "simulated", "is true outside the simulation");
}

void BodyState::SerializeId(StageArchive& archive, BodyId lastId) {
  const auto& service = archive.scene.Use<DynamicsService>();
  BodyId saved = mWorld != nullptr || service.HasGiven(mIdIssuer, id) ? id : BodyId::NONE;
  archive.Count("id", saved, static_cast<std::uint64_t>(lastId));
  archive.Copies(mIdIssuer);
  if (!archive.IsLoading()) {
    return;
  }
  archive.Require(saved != BodyId::NONE || mWorld == nullptr, "id", "is missing");
  if (mWorld != nullptr && saved != id) {
    mWorld->Renumber(*this, saved);
  }
  id = saved;
  if (id == BodyId::NONE || !service.HasGiven(mIdIssuer, id)) {
    mIdIssuer = id != BodyId::NONE ? service.GetSerial() : 0;
  }
}

void BodyState::SerializeShapeChoice(StageArchive& archive) {
  ShapeChoice choice = GetShapeChoice();
  archive.Record("shape", choice, [&] {
    archive.shapes.Serialize("given", choice.shape);
    if (choice.shape) {
      choice.type = choice.shape.GetType();
    } else {
      archive.shapes.SerializeType("fitted", choice.type);
      archive.Require(IsDescribedByPrimitive(choice.type), "fitted", "needs points or parts");
    }
    archive.Number("cornerRadius", choice.cornerRadius, Ranges::LENGTH);
    archive.Flag("byType", choice.byType);
  });
  if (!archive.IsLoading()) {
    return;
  }
  const Call call("a body's shape");
  if (IsSoftBody()) {
    archive.Require(
        choice.type == DynamicsShape::MESH && Peek<ShapeData>(choice.shape)->elements <= Limits::SOFT_VERTICES, "shape",
        "is no mesh that a soft body can have");
  } else if (StandsIn() && choice.shape) {
    RequireShapeFits(call, choice.shape);
  }
  SettingsState::SetShapeChoice(call, choice);
}

void BodyState::SerializeExtras(StageArchive& archive) {
  // The body keeps its signal slots and its joints, so extras created after the snapshot are cleared, not destroyed.
  const bool present = mExtras != nullptr;
  if (present && archive.IsLoading()) {
    Extras& extras = *mExtras;
    archive.Discard(extras.contactModifier);
    extras.path.reset();
    extras.earlyImpulse = extras.earlyForce = {};
    extras.tilt = {};
  }
  archive.Maybe("extras", present, [&] {
    Extras& extras = EditExtras();
    if (!archive.IsFile()) {
      archive.Maybe(ITEM, extras.contactModifier != nullptr, [&] { archive.Copies(extras.contactModifier); });
    } else if (extras.contactModifier) {
      archive.Omit("the contact modifier of actor \"" + GetNode()->name + "\"");
    }
    archive.Optional("path", extras.path, [&](KinematicPath& path) { path.Serialize(archive); });
    SerializePush(archive, "earlyImpulse", extras.earlyImpulse);
    SerializePush(archive, "earlyForce", extras.earlyForce);
    archive.Turn("tilt", extras.tilt);
    if (extras.soft) {
      Internal::Serialize(archive, "soft", *extras.soft);
    }
  });
}

std::shared_ptr<const Geometry> BodyState::SerializeRecipe(StageArchive& archive) {
  if (GetNode() == nullptr) {
    return archive.IsLoading() ? mWorld->boundary.MakeGeometry() : nullptr;
  }
  GeometryRecipe recipe = IsInWorld() ? GetGeometry().recipe : GeometryRecipe();
  archive.Group("simulatedShape", [&] {
    archive.shapes.Serialize("given", recipe.shape);
    if (!recipe.shape) {
      archive.shapes.Serialize("primitive", recipe.primitive);
    }
    archive.Number("scale", recipe.scale, Ranges::Within(Limits::SCALE * Limits::SCALE));
    archive.Require(!IsSoftBody() || recipe.shape == GetShapeChoice().shape, "given", "is not its mesh");
  });
  if (archive.IsLoading() && StandsIn() && recipe.shape) {
    RequireShapeFits(Call("a character's shape"), recipe.shape);
  }
  return archive.IsLoading() ? MakeGeometry(recipe) : nullptr;
}

// Loading only gives the engine a body with the right shape and settings. The body's motion is loaded later, since each
// of these engine calls may wake other bodies.
void BodyState::SerializeGeometry(StageArchive& archive) {
  Engine& engine = mWorld->engine;
  std::shared_ptr<const Geometry> geometry = IsInWorld() ? engine.ShareGeometry(mIndex) : nullptr;
  if (!archive.Copies(geometry)) {
    geometry = SerializeRecipe(archive);
  }
  if (archive.IsLoading()) {
    if (!IsInWorld()) {
      mIndex = engine.Add(id, mRole, settings, geometry, {});
      mWorld->owners.Add(mIndex, *this);
    }
    if (&GetGeometry() != geometry.get()) {
      engine.Place(mIndex, GetBody().GetPose(), geometry);
    }
    if (GetBody().settings != settings) {
      engine.Configure(mIndex, settings);
    }
    engine.SetId(mIndex, id);
    engine.SetWeightless(mIndex, mWeightless);
  }
  if (SoftBody* soft = GetGeometry().soft) {
    archive.Group("fabric", [&] { soft->Serialize(archive); });
  }
}

// The order in which a body's joints were created is visible through the API, so it is saved too.
void BodyState::SerializeJointOrder(Archive& archive) {
  std::vector<std::shared_ptr<JointState>> none;
  auto& joints = mExtras ? mExtras->joints : none;
  std::vector<std::weak_ptr<JointState>> order;
  if (joints.size() > 1) {
    order.assign(joints.begin(), joints.end());
  }
  archive.Links(ITEM, order);
  if (archive.IsLoading() && !order.empty()) {
    SortLike(joints, order);
    std::ranges::stable_partition(joints, [](const auto& joint) { return !joint->GetSettings().anchors.empty(); });
  }
}

}  // namespace DaliDynamics::Internal

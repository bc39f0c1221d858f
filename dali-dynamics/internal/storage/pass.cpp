#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {

void Keeper::Pass::Run() {
  KeepClock();
  KeepIds();
  KeepBodies();
  mArchive.ForEach("joints", mRoster.joints, [this](const Roster::JointEntry& entry) { KeepJoint(entry); });
  const std::size_t jointed = mRoster.joints.empty() ? 0 : mRoster.bodies.size();
  const std::size_t ordered = mArchive.List("jointOrders", jointed, [&](std::size_t at) {
    mArchive.Require(at < jointed, ITEM, "is not in the roster");
    KeepJointOrder(*mRoster.bodies[at].body);
  });
  mArchive.Require(ordered == jointed, "jointOrders", "has fewer items than the roster");
  if (mWorld != nullptr) {
    mArchive.Group("world", [this] { KeepWorld(); });
  }
  mArchive.ForEach("actors", mRoster.actors, [this](const Roster::ActorEntry& entry) { KeepActor(*entry.node); });
  if (mArchive.IsLoading()) {
    RefillTransforms();
  }
  KeepCharacterService();
  KeepBehaviors();
  if (mShapes.CountStandIns() > 0) {
    Omit(std::to_string(mShapes.CountStandIns()) +
         " of Bullet's shapes, which are saved as hulls or meshes of their surfaces");
  }
}

void Keeper::Pass::Omit(std::string what) {
  if (mArchive.IsFile() && !mArchive.IsLoading()) {
    omissions.push_back(std::move(what));
  }
}

void Keeper::Pass::KeepClock() {
  mArchive.Group("stage", [this] {
    double lead = std::max(mScene.mLead, 0.0);  // a slot may be running, with more ticks due
    mArchive.Count("tick", mScene.mTime.tick);
    mArchive.Number("progress", mScene.mTime.progress, Ranges::SHARE);
    mArchive.Number("lead", lead, Ranges::UpTo(2 / Limits::MIN_TICK_RATE));
    mArchive.Flag("framesOnTicks", mScene.mFramesOnTicks);
    mArchive.Flag("reducedMotion", mScene.reducedMotion);
    mScene.mLead = mArchive.IsLoading() ? lead : mScene.mLead;
  });
}

void Keeper::Pass::KeepIds() {
  constexpr std::uint64_t MOST_IDS = std::uint64_t{1} << 62U;  // well below those of guests
  constexpr std::size_t MOST_ISSUES = 256;  // a body that was off the stage for all of them gets a new id
  auto& service = mScene.Use<DynamicsService>();
  mArchive.Count("lastBodyId", service.mBodyIdsGiven, MOST_IDS);
  mLastId = service.mBodyIdsGiven;
  auto& issues = service.mEarlierIssues;
  if (!mArchive.Copies(issues) || !mArchive.Copies(service.mSerial) || !mArchive.IsLoading()) {
    return;
  }
  const std::uint64_t serial = std::exchange(service.mSerial, NextSerial());
  if (issues.empty() || issues.back().lastId != service.mBodyIdsGiven) {
    issues.push_back({serial, service.mBodyIdsGiven});
  }
  if (issues.size() > MOST_ISSUES) {
    issues.erase(issues.begin() + 1);
  }
}

void Keeper::Pass::KeepActor(Node& node) {
  mArchive.Text("name", node.name);
  KeepTicked("position", node.mPosition, Ranges::PLACE);
  KeepTicked("orientation", node.mOrientation, Ranges::UNIT);
  KeepTicked("size", node.mSize, Ranges::UpTo(2.0 * Limits::COORDINATE));  // that of a mesh may reach both limits
  KeepTicked("scale", node.mScale, Ranges::SCALE);
  KeepTicked("color", node.mColor, Ranges::SHARE);
  mArchive.Number("parentOrigin", node.mParentOrigin, Ranges::SCALE);
  mArchive.Number("anchorPoint", node.mAnchorPoint, Ranges::SCALE);
  mArchive.Flag("visible", node.mVisible);
  mArchive.Flag("clipsChildren", node.mClipsChildren);
  const bool hasExtras = mArchive.Maybe("extras", node.mExtras != nullptr, [&] {
    Node::Extras& extras = node.UseExtras();
    if (mArchive.Copies(extras)) {
      return;
    }
    mArchive.Count("userData", extras.userData);
    mArchive.Text("label", extras.label);
    mShapes.Keep("mesh", extras.mesh);
    mArchive.Items("vertices", extras.deformed,
                   [this](Ticked<Vector3>& vertex) { KeepTicked(ITEM, vertex, Ranges::FINITE); });
    mArchive.Require(
        extras.deformed.empty() || (extras.mesh && extras.mesh.GetVertices().size() == extras.deformed.size()),
        "vertices", "are not those of its mesh");
  });
  if (!hasExtras) {
    node.mExtras.reset();
  }
}

void Keeper::Pass::RefillTransforms() {
  for (const Roster::ActorEntry& entry : mRoster.actors) {
    Node& node = *entry.node;
    if (node.mFamily) {
      node.mFamily->simulationTransform.reset();
    }
    // Below an empty cache, nobody would hear that a parent has moved.
    if (node.IsInSimulation()) {
      node.GetParentTransform();
    }
    node.MarkChanged();
  }
}

void Keeper::Pass::KeepActorLink(Key key, std::weak_ptr<Node>& link) {
  mArchive.Link(key, link);
  const std::shared_ptr<Node> node = mArchive.IsFile() ? link.lock() : nullptr;
  if (node && node->GetScene() != &mScene && mAbsent.insert(node.get()).second) {
    Omit("what refers to actor \"" + node->name + "\", which is not on the stage");
  }
}

void Keeper::Pass::KeepActorLink(Key key, Actor& actor) {
  if (!mArchive.Copies(actor)) {
    std::weak_ptr<Node> link = actor ? Share(*Peek<Node>(actor)) : nullptr;
    KeepActorLink(key, link);
    actor = MakeHandle<Actor>(link.lock());
  }
}

}  // namespace DaliDynamics::Internal

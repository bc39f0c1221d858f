#include <dali-dynamics/internal/behaviors/animation-state.h>
#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/monitor-state.h>
#include <dali-dynamics/internal/behaviors/pan-zoom-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/inventory.h>

namespace DaliDynamics::Internal {
namespace {

enum class BodyKind : std::uint8_t { RIGID, SOFT, CHARACTER, BOUNDARY };

BodyKind KindOf(const BodyState& body) {
  if (body.StandsIn()) {
    return CharacterState::Of(body) != nullptr ? BodyKind::CHARACTER : BodyKind::BOUNDARY;
  }
  return body.IsSoftBody() ? BodyKind::SOFT : BodyKind::RIGID;
}

std::shared_ptr<BodyState> MakeBlankBody(BodyKind kind) {
  if (kind == BodyKind::CHARACTER) {
    return std::make_shared<CharacterState>(CharacterConfigState());
  }
  auto body = std::make_shared<BodyState>(BodyConfigState(),
                                          kind == BodyKind::BOUNDARY ? Attachment::Kind::OTHER : BodyState::KIND);
  if (kind == BodyKind::SOFT) {
    body->EditExtras().soft.emplace();
  }
  return body;
}

std::shared_ptr<Behavior> MakeBlankBehavior(Inventory::BehaviorKind kind, Scene& scene) {
  using enum Inventory::BehaviorKind;
  switch (kind) {
    case DRAG:
      return std::make_shared<DragState>();
    case SNAP:
      return std::make_shared<SnapState>();
    case HOME:
      return std::make_shared<HomeState>();
    case DOCK:
      return std::make_shared<Dock>();
    case SCROLLER:
      return std::make_shared<ScrollerState>(scene);
    case PAN_ZOOM:
      return std::make_shared<PanZoomState>();
    case ANIMATION:
      return std::make_shared<AnimationState>();
    case FIELD:
      return std::make_shared<FieldState>(FieldState::Drag{0});
    default:
      return std::make_shared<MonitorState>();
  }
}

}  // namespace

void Inventory::TrimForFile(const Scene& scene, std::vector<std::string>& omissions) {
  std::erase_if(joints, [&](const JointEntry& entry) {
    const bool whole = entry.b->GetContext() == &scene && (!entry.a || entry.a->GetContext() == &scene);
    if (!whole) {
      omissions.push_back("the joint between actor \"" + entry.a->GetNode()->name + "\" and actor \"" +
                          entry.b->GetNode()->name + "\", since one of them is not on the stage");
    }
    return !whole;
  });
  int fields = 0;
  std::erase_if(behaviors, [&](const BehaviorEntry& entry) {
    fields += entry.kind == BehaviorKind::FIELD ? 1 : 0;
    const bool custom = entry.kind == BehaviorKind::FIELD && entry.As<FieldState>().IsCustom();
    if (custom) {
      omissions.push_back("field " + std::to_string(fields) + ", which is a custom field");
    }
    return custom;
  });
}

// A file numbers actors from 1, and uses 0 for none.
void Inventory::SerializePlace(Archive& archive, Key key, ActorPlace& place, std::size_t count) const {
  ActorPlace number = place + 1;
  archive.Count(key, number, std::min(count, actors.size()));
  place = number - 1;
}

void Inventory::SerializeWorld(Archive& archive, Scene& scene) {
  WorldSettings config = world ? world->config : WorldSettings();
  const bool present = archive.Maybe("world", world != nullptr, [&] {
    archive.Choice("type", config.type, {"rigid", "soft"});
    archive.Choice("tuning", config.tuning, {"tuned", "stock"});
    archive.Number("unit", config.unit, {Limits::MIN_UNIT, Limits::UNIT});
    archive.Number("tickRate", config.tickRate, {Limits::MIN_TICK_RATE, Limits::TICK_RATE});
    archive.Integer("subSteps", config.subSteps, 1, Limits::SUB_STEPS);
    archive.Integer("threads", config.threads, 0, Limits::THREADS);
    archive.Flag("planar", config.planar);
    archive.Flag("sleepEnabled", config.sleepEnabled);
    archive.Flag("wideVectors", config.wideVectors);
    archive.Number("gravity", config.gravity, Ranges::Within(Limits::GRAVITY));
    archive.Number("gravityTolerance", config.gravityTolerance, Ranges::UpTo(Limits::GRAVITY));
    archive.Number("settleTime", config.settleTime, Ranges::NOT_NEGATIVE);
    archive.Require(config.IsTuned() || config.type == DynamicsWorldConfig::RIGID, "tuning",
                    "is stock in a soft world");
  });
  if (present && archive.IsLoading()) {
    scene.Use<DynamicsService>().Initialize(config);
    world = Share(*FindWorld(scene));
  }
}

void Inventory::SerializeTree(Archive& archive, Scene& scene) {
  if (archive.IsLoading()) {
    actors.push_back({Share(scene.GetRootLayer())});
  }
  archive.List("parents", actors.size() - 1, [&](std::size_t below) {
    ActorEntry& entry = archive.IsLoading() ? actors.emplace_back() : actors[below + 1];
    SerializePlace(archive, ITEM, entry.parent, below + 1);
    if (archive.IsLoading()) {
      archive.Require(entry.parent != NO_ACTOR, ITEM, "is no actor");
      Node& parent = *actors[entry.parent].node;
      archive.Require(parent.GetDepth() < Limits::TREE_DEPTH, ITEM, "lies too deep in the tree");
      entry.node = std::make_shared<Node>();
      parent.Add(*entry.node);
    }
  });
  for (const ActorEntry& entry : actors) {
    archive.Enrol(entry.node);
  }
  archive.Maybe("simulationRoot", mChosenRoot != nullptr, [&] {
    std::weak_ptr<Node> root = mChosenRoot;
    archive.Link("actor", root);
    if (archive.IsLoading()) {
      // A root that was off the stage is replaced by a blank actor, also off the stage, so that nothing is simulated.
      scene.ChooseSimulationRoot(root.expired() ? std::make_shared<Node>() : root.lock());
    }
  });
}

void Inventory::SerializeBodies(Archive& archive) {
  archive.List("bodies", bodies.size(), [&](std::size_t at) {
    archive.Group(ITEM, [&] {
      BodyKind kind = archive.IsLoading() ? BodyKind::RIGID : KindOf(*bodies[at]);
      ActorPlace actor = archive.IsLoading() ? NO_ACTOR : mBodyActors[at];
      archive.Choice("kind", kind, {"rigid", "soft", "character", "boundary"});
      SerializePlace(archive, "actor", actor, actors.size());
      if (!archive.IsLoading()) {
        return;
      }
      archive.Require((kind == BodyKind::BOUNDARY) == (actor == NO_ACTOR), "actor", "does not suit its kind");
      const std::shared_ptr<BodyState> body = MakeBlankBody(kind);
      AddBody(*body, actor);
      if (kind == BodyKind::BOUNDARY) {
        archive.Require(world && world->boundary.GetBody() == nullptr, "kind",
                        "is a boundary without a world, or a second one");
        world->boundary.AdoptBody(body);
        return;
      }
      Node& node = *actors[actor].node;
      archive.Require(node.Find<BodyState>() == nullptr && node.Find<CharacterState>() == nullptr, "actor",
                      "has a body already");
      archive.Require(kind != BodyKind::SOFT || !node.GetScene()->hasRigidWorld, "kind", "is soft in a rigid world");
      node.Attach(body);
      archive.Require(node.GetScene()->bodyCount <= Limits::BODIES, "kind", "is one body too many");
    });
    archive.Enrol(Share(*bodies[at]));
  });
}

void Inventory::SerializeJoints(Archive& archive) {
  archive.Groups("joints", joints, [&](JointEntry& entry) {
    std::weak_ptr<BodyState> a = entry.a;
    std::weak_ptr<BodyState> b = entry.b;
    archive.Link("a", a);
    archive.Link("b", b);
    if (archive.IsLoading()) {
      entry = {nullptr, a.lock(), b.lock()};
      archive.Require(entry.b && entry.b != entry.a && !entry.b->StandsIn(), "b", "is no other actor's body");
      archive.Require(entry.a ? KindOf(*entry.a) == BodyKind::RIGID : !entry.b->IsSoftBody(), "a", "is no rigid body");
      entry.joint = JointState::MakeUntied(entry.a.get(), *entry.b);
    }
    archive.Enrol(entry.joint);
  });
  if (archive.IsLoading()) {
    RetieJoints();
  }
}

void Inventory::SerializeBehaviors(Archive& archive, Scene& scene) {
  archive.Groups("behaviors", behaviors, [&](BehaviorEntry& entry) {
    archive.Choice("kind", entry.kind,
                   {"drag", "snap", "home", "dock", "scroller", "panZoom", "animation", "field", "monitor"});
    SerializePlace(archive, "actor", entry.actor, actors.size());
    const bool owned = entry.actor != NO_ACTOR;
    archive.Require(entry.kind == BehaviorKind::SCROLLER || owned == (entry.kind < BehaviorKind::ANIMATION), "actor",
                    "does not suit its kind");
    archive.Require(world || entry.kind < BehaviorKind::FIELD, "kind", "needs a world");
    if (archive.IsLoading()) {
      entry.behavior = MakeBlankBehavior(entry.kind, scene);
    }
    if (archive.IsLoading() && owned) {
      Node& node = *actors[entry.actor].node;
      archive.Require(node.FindAttachment(entry.As<ActorBehavior>().GetKind()) == nullptr, "actor", "has one already");
      node.Attach(Share(entry.As<ActorBehavior>()));
    }
    archive.Enrol(entry.behavior);
  });
}

void Inventory::SerializeStructure(Archive& archive, Scene& scene) {
  archive.Group("roster", [&] {
    SerializeWorld(archive, scene);
    SerializeTree(archive, scene);
    SerializeBodies(archive);
    SerializeJoints(archive);
    SerializeBehaviors(archive, scene);
  });
}

}  // namespace DaliDynamics::Internal

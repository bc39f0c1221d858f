#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/monitor-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/inventory.h>

namespace DaliDynamics::Internal {

Inventory::Inventory(Scene& scene)
    : mChosenRoot(scene.GetChosenRoot() != nullptr ? Share(*scene.GetChosenRoot()) : nullptr) {
  actors.reserve(scene.bodyCount + 1);
  bodies.reserve(scene.bodyCount + 1);
  mBodyActors.reserve(scene.bodyCount + 1);
  std::vector<ActorPlace> line;  // the current actor's ancestors, by depth
  scene.GetRootLayer().Walk([&](Node& node) {
    line.resize(node.GetDepth());
    actors.push_back({Share(node), line.empty() ? NO_ACTOR : line.back()});
    line.push_back(static_cast<ActorPlace>(actors.size() - 1));
    AddAttachments(node, line.back());
    return true;
  });
  if (WorldState* found = FindWorld(scene)) {
    world = Share(*found);
    mPins.emplace_back(world);
    if (BodyState* walls = world->boundary.GetBody()) {
      AddBody(*walls, NO_ACTOR);
    }
  }
  AddJoints(scene);
  AddFreeBehaviors(scene);
}

void Inventory::AddBody(BodyState& body, ActorPlace place) {
  bodies.emplace_back(body);
  mBodyActors.push_back(place);
}

void Inventory::AddAttachments(const Node& node, ActorPlace place) {
  using enum Attachment::Kind;
  node.ForEachAttachment([&](Attachment& attachment) {
    const Attachment::Kind kind = attachment.GetKind();
    if (kind == BODY || kind == CHARACTER) {
      AddBody(static_cast<BodyState&>(attachment), place);
    }
    if (kind == CHARACTER) {
      mPins.emplace_back(Share(static_cast<CharacterState&>(attachment)));
    } else if (kind >= DRAG && kind <= PAN_ZOOM) {
      // Both enums list these kinds in the same order.
      const auto own = static_cast<BehaviorKind>(static_cast<int>(kind) - static_cast<int>(DRAG));
      behaviors.push_back({Share(static_cast<ActorBehavior&>(attachment)), own, place});
    }
  });
}

void Inventory::AddJoints(const Scene& scene) {
  for (const BodyState::EventRef& body : bodies) {
    if (body->FindExtras() == nullptr) {
      continue;
    }
    for (const auto& joint : body->FindExtras()->joints) {
      BodyState* a = joint->GetBodyA();
      if (BodyState& b = *joint->GetBodyB(); &b == &*body || b.GetContext() != &scene) {
        joints.push_back({joint, a != nullptr ? Share(*a) : nullptr, Share(b)});
        mPins.emplace_back(joint);
      }
    }
  }
}

void Inventory::AddFreeBehaviors(Scene& scene) {
  const auto& service = scene.Use<BehaviorService>();
  service.enlisted.ForEach([this](Behavior& behavior) {
    // The fields and monitors of a terminated world stay enlisted until its last events have been delivered.
    if (const auto* regional = dynamic_cast<RegionalBehavior*>(&behavior);
        regional != nullptr && regional->GetWorld() == nullptr) {
      return;
    }
    if (auto* monitor = dynamic_cast<MonitorState*>(&behavior)) {
      behaviors.push_back({Share(behavior), BehaviorKind::MONITOR});
      mPins.emplace_back(Share(*monitor));
    } else if (dynamic_cast<FieldState*>(&behavior) != nullptr) {
      behaviors.push_back({Share(behavior), BehaviorKind::FIELD});
    } else if (dynamic_cast<AnimationState*>(&behavior) != nullptr) {
      behaviors.push_back({Share(behavior), BehaviorKind::ANIMATION});
    }
  });
  Objects paused;
  const auto addIfPaused = [&](const std::shared_ptr<AnimationState>& animation) {
    if (animation->GetState() == Animation::PAUSED && paused.insert(animation.get()).second) {
      behaviors.push_back({animation, BehaviorKind::ANIMATION});
    }
  };
  for (const ActorEntry& entry : actors) {
    for (const AnimatedActor::Claim& claim : AnimatedActor::GetClaims(*entry.node)) {
      addIfPaused(claim.animation);
    }
  }
  for (const auto& known : service.GetRemembered()) {
    if (const auto scroller = std::dynamic_pointer_cast<ScrollerState>(known.lock())) {
      behaviors.push_back({scroller, BehaviorKind::SCROLLER});
    } else if (const auto timer = std::dynamic_pointer_cast<AnimationState>(known.lock()); timer && timer->IsTimer()) {
      addIfPaused(timer);
    }
  }
}

void Inventory::SerializeState(StageArchive& archive) const {
  Scene& scene = archive.scene;
  scene.Serialize(archive);
  scene.Use<DynamicsService>().SerializeBodies(archive, bodies);
  archive.ForEach("joints", joints, [&](const JointEntry& entry) { entry.joint->Serialize(archive); });
  const std::size_t jointed = joints.empty() ? 0 : bodies.size();
  const std::size_t ordered = archive.List("jointOrders", jointed, [&](std::size_t at) {
    archive.Require(at < jointed, ITEM, "refers to a body that the file does not list");
    bodies[at]->SerializeJointOrder(archive);
  });
  archive.Require(ordered == jointed, "jointOrders", "has fewer items than the file has jointed bodies");
  if (world) {
    archive.Group("world", [&] { world->Serialize(archive); });
  }
  archive.ForEach("actors", actors, [&](const ActorEntry& entry) { entry.node->Serialize(archive); });
  scene.Use<CharacterService>().Serialize(archive);
  std::vector<Behavior*> all;
  std::ranges::transform(behaviors, std::back_inserter(all),
                         [](const BehaviorEntry& entry) { return entry.behavior.get(); });
  scene.Use<BehaviorService>().Serialize(archive, all);
  if (const std::size_t count = archive.shapes.CountStandIns(); count > 0) {
    archive.Omit(std::to_string(count) + " of Bullet's shapes, which are saved as hulls or meshes of their surfaces");
  }
}

}  // namespace DaliDynamics::Internal

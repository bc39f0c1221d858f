#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/inventory.h>

namespace DaliDynamics::Internal {

Inventory::Objects Inventory::ListObjects() const {
  Objects known(2 * (actors.size() + bodies.size() + joints.size() + behaviors.size()));
  for (const ActorEntry& entry : actors) {
    known.insert(entry.node.get());
  }
  for (const BodyState::EventRef& body : bodies) {
    known.insert(&*body);
  }
  for (const JointEntry& entry : joints) {
    known.insert(entry.joint.get());
  }
  for (const BehaviorEntry& entry : behaviors) {
    known.insert(entry.behavior.get());
  }
  return known;
}

void Inventory::RemoveLaterRegions(Scene& scene) const {
  std::vector<std::shared_ptr<RegionalBehavior>> later;
  scene.Use<BehaviorService>().enlisted.ForEach([&](Behavior& behavior) {
    auto* regional = dynamic_cast<RegionalBehavior*>(&behavior);
    if (regional != nullptr && std::ranges::count(behaviors, Share(behavior), &BehaviorEntry::behavior) == 0) {
      later.push_back(Share(*regional));
    }
  });
  for (const auto& regional : later) {
    regional->Remove();
  }
}

void Inventory::CutLaterJoints(const Objects& known, Inventory& leaving) const {
  for (const BodyState::EventRef& body : bodies) {
    if (body->FindExtras() == nullptr) {
      continue;
    }
    for (const auto& joint : std::vector(body->FindExtras()->joints)) {
      if (!known.contains(joint.get())) {
        leaving.mPins.emplace_back(joint);
        joint->Cut();
        joint->RetireSlots();
      }
    }
  }
}

void Inventory::RemoveStrangers(const Objects& known, Inventory& leaving) const {
  for (const ActorEntry& entry : actors) {
    Node& node = *entry.node;
    for (Node* child = node.GetFirstChild(); child != nullptr;) {
      Node& present = *std::exchange(child, child->GetNextSibling());
      if (!known.contains(&present)) {
        leaving.actors.push_back({Share(present)});
        present.Unparent();
      }
    }
    const std::size_t firstBody = leaving.bodies.size();
    const std::size_t firstBehavior = leaving.behaviors.size();
    leaving.AddAttachments(node, NO_ACTOR);
    for (const BodyState::EventRef& held : std::span(leaving.bodies).subspan(firstBody)) {
      if (!known.contains(&*held)) {
        node.Detach(*held);
      }
    }
    for (const BehaviorEntry& held : std::span(leaving.behaviors).subspan(firstBehavior)) {
      if (!known.contains(held.behavior.get())) {
        node.Detach(held.As<ActorBehavior>());
      }
    }
  }
}

void Inventory::Reattach() const {
  for (std::size_t at = 0; at < bodies.size(); ++at) {
    if (mBodyActors[at] != NO_ACTOR && bodies[at]->GetNode() == nullptr) {
      actors[mBodyActors[at]].node->Attach(Share(*bodies[at]));
    }
  }
  for (const BehaviorEntry& entry : behaviors) {
    if (entry.actor != NO_ACTOR && entry.As<ActorBehavior>().GetNode() == nullptr) {
      actors[entry.actor].node->Attach(Share(entry.As<ActorBehavior>()));
    }
  }
}

void Inventory::RetieJoints() const {
  for (const auto& [joint, a, b] : joints) {
    // A body that was off the stage when the snapshot was taken is not restored, and may have lost its actor since.
    if (joint->GetBodyB() == nullptr && b->GetNode() != nullptr && (!a || a->GetNode() != nullptr)) {
      joint->Tie(a.get(), *b);
    }
  }
}

// The inventory's own animations claim their actors' properties again when their state is loaded.
void Inventory::StopBehaviors(const Scene& scene, Inventory& leaving) const {
  for (const ActorEntry& entry : actors) {
    for (const auto& [animation, channel] : AnimatedActor::GetClaims(*entry.node)) {
      if (animation->GetEnlistedScene() == nullptr || animation->GetEnlistedScene() == &scene) {
        leaving.behaviors.push_back({animation, BehaviorKind::ANIMATION});
      }
    }
  }
  for (const Inventory* inventory : {this, static_cast<const Inventory*>(&leaving)}) {
    for (const BehaviorEntry& entry : inventory->behaviors) {
      entry.behavior->StopForRestore();
    }
  }
}

void Inventory::Arrange(Scene& scene, Inventory& leaving) const {
  auto& service = scene.Use<DynamicsService>();
  if (service.GetWorld() != nullptr && service.GetWorld() != world.get()) {
    service.Terminate();
  }
  const Objects known = ListObjects();
  CutLaterJoints(known, leaving);
  RemoveStrangers(known, leaving);
  for (const auto& [node, parent] : std::span(actors).subspan(1)) {
    actors[parent].node->Add(*node);
    node->RaiseToTop();
  }
  scene.ChooseSimulationRoot(mChosenRoot);
  Reattach();
  RetieJoints();
  if (world) {
    if (!world->IsOpen()) {
      service.Reopen(world);
    }
    world->boundary.AdoptBody(!bodies.empty() && mBodyActors.back() == NO_ACTOR ? Share(*bodies.back()) : nullptr);
  }
  StopBehaviors(scene, leaving);
  for (const SlotOwner::Pin& pin : mPins) {
    pin.Revive();
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/roster.h>

namespace DaliDynamics::Internal {

Roster::Objects Keeper::Roster::ListObjects() const {
  Objects known(2 * (actors.size() + bodies.size() + joints.size() + behaviors.size()));
  for (const ActorEntry& entry : actors) {
    known.insert(entry.node.get());
  }
  for (const BodyEntry& entry : bodies) {
    known.insert(&*entry.body);
  }
  for (const JointEntry& entry : joints) {
    known.insert(entry.joint.get());
  }
  for (const BehaviorEntry& entry : behaviors) {
    known.insert(entry.behavior.get());
  }
  return known;
}

void Keeper::Roster::RemoveLaterRegions(Scene& scene) const {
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

void Keeper::Roster::CutLaterJoints(const Objects& known, Roster& leaving) const {
  for (const BodyEntry& entry : bodies) {
    if (entry.body->FindExtras() == nullptr) {
      continue;
    }
    for (const auto& joint : std::vector(entry.body->FindExtras()->joints)) {
      if (!known.contains(joint.get())) {
        leaving.mPins.emplace_back(joint);
        joint->Cut();
        joint->RetireSlots();
      }
    }
  }
}

void Keeper::Roster::RemoveStrangers(const Objects& known, Roster& leaving) const {
  for (const ActorEntry& entry : actors) {
    Node& node = *entry.node;
    for (Node* child = node.mFamily ? node.mFamily->children.First() : nullptr; child != nullptr;) {
      Node& present = *std::exchange(child, node.mFamily->children.After(*child));
      if (!known.contains(&present)) {
        leaving.actors.push_back({Share(present)});
        present.Unparent();
      }
    }
    const std::size_t firstBody = leaving.bodies.size();
    const std::size_t firstBehavior = leaving.behaviors.size();
    leaving.AddAttachments(node, NO_ACTOR);
    for (const BodyEntry& held : std::span(leaving.bodies).subspan(firstBody)) {
      if (!known.contains(&*held.body)) {
        node.Detach(*held.body);
      }
    }
    for (const BehaviorEntry& held : std::span(leaving.behaviors).subspan(firstBehavior)) {
      if (!known.contains(held.behavior.get())) {
        node.Detach(held.As<ActorBehavior>());
      }
    }
  }
}

void Keeper::Roster::Reattach() const {
  for (const auto& [body, actor] : bodies) {
    if (actor != NO_ACTOR && body->GetNode() == nullptr) {
      body->mDisabled = false;
      actors[actor].node->Attach(Share(*body));
    }
  }
  for (const BehaviorEntry& entry : behaviors) {
    if (entry.actor != NO_ACTOR && entry.As<ActorBehavior>().GetNode() == nullptr) {
      actors[entry.actor].node->Attach(Share(entry.As<ActorBehavior>()));
    }
  }
}

void Keeper::Roster::RetieJoints() const {
  for (const auto& [joint, a, b] : joints) {
    // An end that was not on the stage is not brought back, and may be gone.
    if (joint->mB != nullptr || b->GetNode() == nullptr || (a && a->GetNode() == nullptr)) {
      continue;
    }
    joint->broken = false;
    joint->mA = a.get();
    joint->mB = b.get();
    for (BodyState* end : {a.get(), b.get()}) {
      if (end != nullptr) {
        auto& own = end->EditExtras().joints;
        own.insert(joint->mSettings.anchors.empty() ? own.end() : own.begin(), joint);
      }
    }
  }
}

// Those of the roster claim their properties anew as they get their state.
void Keeper::Roster::StopAnimations(const Scene& scene, Roster& leaving) const {
  for (const ActorEntry& entry : actors) {
    const auto* animated = entry.node->Find<AnimatedActor>();
    for (std::size_t property = 0; animated != nullptr && property < PROPERTY_COUNT; ++property) {
      const auto& animation = animated->mClaims[property].animation;
      if (animation && (animation->GetListingScene() == nullptr || animation->GetListingScene() == &scene)) {
        leaving.behaviors.push_back({animation, BehaviorKind::ANIMATION});
      }
    }
  }
  for (const Roster* roster : {this, static_cast<const Roster*>(&leaving)}) {
    for (const BehaviorEntry& entry : roster->behaviors) {
      if (entry.kind == BehaviorKind::ANIMATION) {
        entry.As<AnimationState>().Stop();
      } else if (entry.kind == BehaviorKind::SCROLLER) {
        ScrollPhysics& physics = entry.As<ScrollerState>().physics;
        physics.JumpTo(physics.GetPosition());
      }
    }
  }
}

void Keeper::Roster::Arrange(Scene& scene, Roster& leaving) const {
  auto& service = scene.Use<DynamicsService>();
  if (service.mWorld && service.mWorld != world) {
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
      world->mScene = &scene;
      world->mService = &service;
      service.Open(world);
    }
    std::shared_ptr<BodyState> walls =
        !bodies.empty() && bodies.back().actor == NO_ACTOR ? Share(*bodies.back().body) : nullptr;
    if (walls != world->boundary.mBody) {
      world->boundary.Set({}, {});
      world->boundary.mBody = std::move(walls);
    }
  }
  StopAnimations(scene, leaving);
  for (const SlotOwner::Pin& pin : mPins) {
    pin.Revive();
  }
}

}  // namespace DaliDynamics::Internal

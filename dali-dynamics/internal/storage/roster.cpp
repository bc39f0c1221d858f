#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/monitor-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/roster.h>

namespace DaliDynamics::Internal {

Keeper::Roster::Roster(Scene& scene) : mChosenRoot(scene.mChosenRoot) {
  actors.reserve(scene.bodyCount + 1);
  bodies.reserve(scene.bodyCount + 1);
  std::vector<ActorPlace> line;  // by depth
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
    if (world->boundary.mBody) {
      bodies.push_back({BodyState::Ticket(*world->boundary.mBody), NO_ACTOR});
    }
  }
  AddJoints(scene);
  AddFreeBehaviors(scene);
}

void Keeper::Roster::AddAttachments(const Node& node, ActorPlace place) {
  using enum Attachment::Kind;
  for (Attachment* attachment = node.mAttachments.get(); attachment != nullptr; attachment = attachment->mNext.get()) {
    const Attachment::Kind kind = attachment->mKind;
    if (kind == BODY || kind == CHARACTER) {
      bodies.push_back({BodyState::Ticket(static_cast<BodyState&>(*attachment)), place});
    }
    if (kind == CHARACTER) {
      mPins.emplace_back(Share(static_cast<CharacterState&>(*attachment)));
    } else if (kind >= DRAG && kind <= SCROLL) {
      const auto own = static_cast<BehaviorKind>(static_cast<int>(kind) - static_cast<int>(DRAG));  // in the same order
      behaviors.push_back({Share(static_cast<ActorBehavior&>(*attachment)), own, place});
    }
  }
}

void Keeper::Roster::AddJoints(const Scene& scene) {
  for (const BodyEntry& entry : bodies) {
    if (entry.body->FindExtras() == nullptr) {
      continue;
    }
    for (const auto& joint : entry.body->FindExtras()->joints) {
      if (joint->mB == &*entry.body || joint->mB->GetContext() != &scene) {
        joints.push_back({joint, joint->mA != nullptr ? Share(*joint->mA) : nullptr, Share(*joint->mB)});
        mPins.emplace_back(joint);
      }
    }
  }
}

void Keeper::Roster::AddFreeBehaviors(Scene& scene) {
  const auto* service = scene.Find<BehaviorService>();
  if (service != nullptr) {
    service->enlisted.ForEach([this](Behavior& behavior) {
      // Those of a terminated world stay enlisted until its last events have been delivered.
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
  }
  Objects paused;
  const auto addIfPaused = [&](const std::shared_ptr<AnimationState>& animation) {
    if (animation && animation->GetState() == Animation::PAUSED && paused.insert(animation.get()).second) {
      behaviors.push_back({animation, BehaviorKind::ANIMATION});
    }
  };
  for (const ActorEntry& entry : actors) {
    if (const auto* animated = entry.node->Find<AnimatedActor>()) {
      for (const AnimatedActor::Claim& claim : animated->mClaims) {
        addIfPaused(claim.animation);
      }
    }
  }
  for (const auto& known :
       service != nullptr ? std::span(service->mRemembered) : std::span<const std::weak_ptr<Behavior>>()) {
    if (const auto scroller = std::dynamic_pointer_cast<ScrollerState>(known.lock())) {
      behaviors.push_back({scroller, BehaviorKind::SCROLLER});
    } else if (const auto timer = std::dynamic_pointer_cast<AnimationState>(known.lock()); timer && timer->IsTimer()) {
      addIfPaused(timer);
    }
  }
}

}  // namespace DaliDynamics::Internal

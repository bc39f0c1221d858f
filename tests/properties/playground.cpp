#include "playground.h"

#include "../support/tested-tuning.h"

#include <gtest/gtest.h>

#include <bit>

namespace DaliDynamics::Testing {

const std::vector<Move>& AllMoves() {
  static const std::vector<Move> MOVES = [] {
    std::vector<Move> moves;
    for (const auto& list :
         {ListWorldMoves(), ListActorMoves(), ListBehaviorMoves(), ListCharacterAndClothMoves(), ListSnapshotMoves()}) {
      for (const Move& move : list) {
        moves.insert(moves.end(), move.weight, move);
      }
    }
    return moves;
  }();
  return MOVES;
}

std::ostream& operator<<(std::ostream& stream, const Operation& operation) {
  return stream << '{' << operation.move << ", " << operation.seed << ", " << int{operation.when} << "} /* "
                << AllMoves()[operation.move].name << " */";
}

Playground::Playground(std::uint32_t seed, bool compared) : comparing(compared) {
  Dice dice(seed);
  mConfig.SetPlanar(dice.OneIn(2));
  mConfig.SetSimulationSubSteps(dice.OneOf({1, 1, 1, 3}));
  mConfig.SetSettleTime(dice.OneOf({0.0F, 0.05F, 3.0F}));
  mConfig.SetGravityTolerance(dice.OneOf({0.0F, 0.2F, 5.0F}));
  mConfig.SetTuning(GetTestedTuning());
  mConfig.SetType(GetTestedTuning() == DynamicsWorldConfig::TUNED ? DynamicsWorldConfig::SOFT
                                                                  : DynamicsWorldConfig::RIGID);
  room.SetName("room");
  room.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  room.SetSize(300, 300);
  stage.SetSize({300, 300});
  stage.Add(room);
  stage.SignalIdle().Connect([this](const Stage&) { OnSlot(); });
  OpenWorld();
  for (Actor& actor : actors) {
    Spawn(actor, dice);
  }
}

Playground::Playground(const Playground& saved, Stage loaded)
    : Notes(saved), stage(std::move(loaded)), world(stage.GetDynamicsWorld()), comparing(true), mConfig(saved.mConfig) {
  const auto find = [this](Actor& actor) { actor = stage.GetRootLayer().FindChildByName(actor.GetName()); };
  find(room);
  std::ranges::for_each(actors, find);
  std::ranges::for_each(everyActor, find);
  for (const Actor& actor : everyActor) {
    if (const auto known = modifiers.find(actor.GetName()); known != modifiers.end()) {
      actor.GetDynamicsBody().SetContactModifier(known->second);
    }
  }
  field = world.GetFields().empty() ? field : world.GetFields()[0];
  if (saved.world.GetCharacterContactListener()) {
    world.SetCharacterContactListener(MakeMeddler(*this));
  }
  Listen();
}

void Playground::Christen(const Actor& actor) {
  actor.SetName("actor" + std::to_string(++spawned));
  if (comparing) {
    everyActor.push_back(actor);
  }
}

void Playground::Gather() {
  for (const int finger : {0, 1}) {
    stage.FeedPointer({finger, PointerEvent::INTERRUPTED, {}, fingerSeconds});
  }
  stage.FeedWheel({WheelEvent::END, {}, {}, fingerSeconds});
  for (const Actor& actor : everyActor) {
    if (!actor.GetParent()) {
      stage.Add(actor);
    }
  }
}

void Playground::OpenWorld() {
  if (stage.GetDynamicsWorld()) {
    return;  // a slot was quicker
  }
  world = stage.InitializeDynamics(mConfig);
  world.SetBoundary(room);
  Listen();
}

void Playground::Listen() {
  const auto hearList = [this](const DynamicsWorld&, std::span<const DynamicsCollision> list) {
    for (const DynamicsCollision& collision : list) {
      Hear(openInLists, collision);
    }
    OnSlot();
  };
  world.SignalCollisionStart().Connect(hearList);
  world.SignalCollisionEnd().Connect(hearList);
  world.SignalCollision().Connect([this](const auto&, const auto&) { OnSlot(); });
  world.SignalCollision().Connect(
      [this](const auto&, const DynamicsCollision& collision) { Hear(openPairs, collision); });
  world.SignalCollisionActive().Connect([this](const auto&, std::span<const DynamicsCollision> list) {
    for (const DynamicsCollision& collision : list) {
      Require(openPairs.contains(std::minmax(collision.GetActorA().GetName(), collision.GetActorB().GetName())),
              "an active pair has started");
    }
  });
  world.SignalTick().Connect([this](const auto&, float) {
    if (++quietTicks % 3 == 0) {
      OnSlot();
    }
  });
  world.SignalBodyLost().Connect([this](const auto&, const DynamicsBody& body) {
    lostActors.insert(body.GetActor() ? body.GetActor().GetName() : "");
    OnSlot();
  });
}

void Playground::Spawn(Actor& place, Dice& dice) {
  if (place) {
    place.Unparent();
  }
  place = Actor::New();
  Christen(place);
  place.SetPosition(dice.Place());
  place.SetSize(dice.Size());
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(dice.OneOf({DynamicsShape::SPHERE, DynamicsShape::CUBE}));
  config.SetMass(dice.OneOf({0.0F, 1.0F, 1.0F, 1.0F, 8.0F}));
  config.SetElasticity(dice.OneOf({0.0F, 0.0F, 0.3F, 0.85F}));
  config.SetAngularDamping(0.9F);  // so that balls stop rolling
  config.SetLinearDamping(dice.OneOf({0.0F, 0.7F}));
  config.SetSensor(dice.OneIn(10));
  const DynamicsBody body = place.EnableDynamics(config);
  if (dice.OneIn(3)) {
    body.SignalCollision().Connect([this](const auto&, const auto&) { OnSlot(); });
    body.SignalSleep().Connect([this](const auto&, bool) { OnSlot(); });
  }
  stage.Add(place);
}

void Playground::Hear(std::set<Names>& open, const DynamicsCollision& collision) {
  const Names names = std::minmax(collision.GetActorA().GetName(), collision.GetActorB().GetName());
  const std::string pair = names.first + " and " + names.second;
  const float force = collision.GetImpactForce();
  if (collision.IsEnded()) {
    Require(open.erase(names) == 1 && force == 0, pair + " end after a start, with no force");
  } else {
    Require(open.insert(names).second && force > 0, pair + " start once, with a force");
  }
  const Vector3 points = collision.GetPoint() + collision.GetPointOnA() + collision.GetPointOnB();
  Require(
      std::isfinite(force + collision.GetImpactSpeed() + points.x + points.y + points.z) &&
          std::abs(collision.GetNormal().Length() - 1) < 0.01F,
      pair + " have a point and a normal, not " + ::testing::PrintToString(std::pair(points, collision.GetNormal())));
  record += pair + std::to_string(std::bit_cast<std::uint32_t>(force));
}

void Playground::Require(bool holds, const std::string& promise) {
  if (!holds) {
    faults.push_back(promise);
  }
}

void Playground::OnSlot() {
  if (!mWaiting.empty()) {
    const Operation operation = mWaiting.front();
    mWaiting.pop_front();
    Perform(operation);
    if (operation.when == Operation::FROM_A_SLOT_THAT_THROWS) {
      throw Mischief();
    }
  }
}

void Playground::Play(const Operation& operation) {
  if (operation.when == Operation::NOW) {
    Perform(operation);
  } else {
    mWaiting.push_back(operation);
  }
}

void Playground::Perform(const Operation& operation) {
  Dice dice(operation.seed);
  world = stage.GetDynamicsWorld() ? stage.GetDynamicsWorld() : world;  // a snapshot may have brought another back
  quietTicks = 0;
  try {
    AllMoves()[operation.move].play(*this, dice);
  } catch (const DaliException& refusal) {
    record += refusal.what();
  } catch (const Mischief&) {
    record += "mischief";
  }
}

bool Playground::Update(float seconds) {
  const bool busy = stage.Update(seconds);
  CheckNumbers();
  record += busy ? "busy" : "idle";
  for (const Actor& actor : actors) {
    const Transform place = actor.GetCurrentTransform();
    for (const float number : {place.position.x, place.position.y, place.orientation.z, place.scale.x}) {
      record += " " + std::to_string(std::bit_cast<std::uint32_t>(number + 0.0F));
    }
  }
  if (stage.GetDynamicsWorld()) {
    world = stage.GetDynamicsWorld();
    record += std::to_string(world.GetStateHash());
    if (quietTicks >= 3) {
      CheckPairs();
      CheckSleepers();
    }
  }
  return busy;
}

void Playground::Finish() {
  mWaiting.clear();
  stage.TerminateDynamics();
  Require(openPairs.empty() && openInLists.empty(), "every pair has ended");
}

}  // namespace DaliDynamics::Testing

#include <limits>

#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

void RunFrames(Playground& ground, Dice& dice) {
  const float seconds = dice.OneOf({1.0F / 60, 1.0F / 60, 1.0F / 144, 0.0F, 0.05F});
  for (std::size_t frames = 1 + dice.Below(6); frames > 0; --frames) {
    ground.Update(seconds);
  }
}

void RunToRest(Playground& ground, Dice& /*dice*/) {
  for (int frame = 0; frame < 12 && ground.Update(0.2F); ++frame) {
  }
  ground.Update(0.1F);
}

void ChangeWorld(Playground& ground, Dice& dice) {
  switch (dice.Below(8)) {
    case 0:
    case 1:
      return ground.world.SetGravity(dice.OneOf<Vector3>({{0, 10, 0}, {}, {4, -10, 0}}));
    case 2:
    case 3:
      return ground.room.SetSize(Vector2{dice.Between(100, 400), dice.Between(100, 400)});
    case 4:
      return ground.world.SetBoundary(ground.room, {.left = !dice.OneIn(4), .elasticity = dice.Between(0, 1)});
    case 5:
      return ground.stage.SetReducedMotion(dice.OneIn(3));
    case 6:
      ground.world.SetDebugDrawMode(static_cast<int>(dice.Below(256)) & ~DynamicsWorld::DEBUG_MODE_NO_DEACTIVATION);
      ground.record += std::to_string(ground.world.GetDebugLines().size());
      return;
    default:
      ground.stage.TerminateDynamics();
      return ground.OpenWorld();
  }
}

void Ask(Playground& ground, Dice& dice) {
  const Vector3 from = dice.Place();
  const Vector3 to = dice.Place();
  for (const RayHit& hit : ground.world.RayCastAll(from, to)) {
    ground.Require(hit.fraction >= 0 && hit.fraction <= 1, "a ray's hit lies on the ray");
    ground.record += hit.actor.GetName();
  }
  for (const Actor& actor : ground.world.QueryBox(from, to)) {
    ground.record += actor.GetName();
  }
  if (const auto hit = ground.world.ShapeCast(DynamicsShape::NewSphere(9), from, to)) {
    ground.record += hit->actor.GetName();
  }
}

void MakeBadCall(Playground& ground, Dice& dice) {
  const float bad =
      dice.OneOf({std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F});
  const Actor actor = ground.Pick(dice);
  const DynamicsBody body = actor.GetDynamicsBody();
  const auto calls = std::to_array<std::function<void()>>({
      [&] { actor.SetPosition(5, bad); },
      [&] { actor.SetSize(5, bad); },
      [&] { actor.Add(actor); },
      [&] { actor.AddDynamicsJoint(actor, {}); },
      [&] { actor.AddRopeJoint(ground.Pick(dice), bad); },
      [&] { body.SetMass(bad); },
      [&] { body.SetLinearVelocity({5, bad, 0}); },
      [&] { body.ApplyImpulse({5, 5, 0}, {bad, 0, 0}); },
      [&] { body.SetShape(DynamicsShape::CUBE, {5, bad, 5}); },
      [&] { ground.world.SetGravity({5, bad, 0}); },
      [&] { ground.stage.Update(bad); },
  });
  const auto describe = [&] {
    return std::tuple(ground.world.GetStateHash(), ground.stage.IsIdle(), actor.GetCurrentPosition(),
                      actor.GetCurrentSize(), actor.GetNumberOfJoints(), ground.world.GetGravity());
  };
  const auto before = describe();
  try {
    calls[dice.Below(calls.size())]();
    ground.Require(false, "a bad call is refused");
  } catch (const DaliException&) {
    ground.Require(describe() == before, "a refused call changes nothing");
  }
}

}  // namespace

std::vector<Move> ListWorldMoves() {
  return {{"frames", 28, RunFrames},
          {"rest", 4, RunToRest},
          {"world", 3, ChangeWorld},
          {"ask", 2, Ask},
          {"bad call", 2, MakeBadCall}};
}

}  // namespace DaliDynamics::Testing

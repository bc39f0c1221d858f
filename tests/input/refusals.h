#pragma once

#include "../support/contract-checks.h"

#include <initializer_list>
#include <limits>
#include <sstream>
#include <string>

namespace DaliDynamics::Testing {

/// One of everything that takes arguments, on an idle stage, so that any effect of a refused call shows.
struct Subjects : TestScene {
  Subjects() {
    world.SetGravity({});
    actor.Add(child);
    EXPECT_TRUE(Settle());
  }

  /// All that can be read back, as text.
  std::string Snapshot() const {
    std::ostringstream text;
    const auto put = [&text](const auto&... values) { ((text << values << ' '), ...); };
    put(stage.IsIdle(), Vector3(stage.GetSize()), stage.GetRootLayer().GetChildCount(), log.size());
    put(world.GetStateHash(), world.GetGravity(), !world.GetRootActor(), !world.GetBoundary(),
        world.GetBoundarySettings().friction, world.GetBoundarySettings().elasticity, world.GetStatistics().bodies,
        world.SignalCollision().GetConnectionCount());
    put(worldConfig.GetType(), worldConfig.GetGravity(), worldConfig.GetUnit(), worldConfig.GetTickRate(),
        worldConfig.GetSimulationSubSteps());
    put(config.GetType(), config.GetStiffness(), config.GetAnchorHardness(), config.GetVolumeConservation(),
        config.GetShapeConservation());
    for (const Actor& each : {actor, other, child}) {
      const Vector4 color = each.GetCurrentColor();
      put(each.GetCurrentPosition(), each.GetCurrentOrientation().ToRotationVector(), each.GetCurrentSize(),
          each.GetCurrentScale(), each.GetCurrentParentOrigin(), each.GetCurrentAnchorPoint(), color.r, color.g,
          color.b, color.a, each.GetChildCount(), each.OnStage(), each.GetNumberOfJoints(), !Body(each));
    }
    for (const auto& each : std::initializer_list<DynamicsBodySettings>{body, config}) {
      put(each.GetShape().GetType(), each.GetShape().GetSize(), each.GetCornerRadius(), each.GetMass(),
          each.GetElasticity(), each.GetFriction(), each.GetLinearDamping(), each.GetAngularDamping(),
          each.GetGravityScale(), each.GetLinearSleepVelocity(), each.GetAngularSleepVelocity(), each.GetOneWay());
    }
    put(body.IsSleeping(), body.GetCurrentLinearVelocity(), body.GetCurrentAngularVelocity());
    for (const auto axis : {DynamicsJoint::LINEAR_X, DynamicsJoint::ANGULAR_Z}) {
      put(joint.GetLimit(axis).lower, joint.GetLimit(axis).upper, joint.IsSpringEnabled(axis),
          joint.GetSpringStiffness(axis), joint.GetSpringDamping(axis), joint.GetSpringCenterPoint(axis),
          joint.IsMotorEnabled(axis), joint.GetMotorVelocity(axis), joint.GetMotorForce(axis));
    }
    put(joint.GetBreakingForce(), joint.GetLength(), rope.GetLength());
    return text.str();
  }

  Actor actor = Ball("actor", {10, 20, 30});
  Actor other = Box("other", {100, 20, 30});
  Actor child = Actor::New();
  DynamicsBody body = Body(actor);
  DynamicsJoint joint = actor.AddDynamicsJoint(other, {45, 0, 0});
  DynamicsJoint rope = actor.AddRopeJoint(Vector3::ZERO, 500);
  DynamicsShape shape = DynamicsShape::NewSphere(5);
  DynamicsBodyConfig config = DynamicsBodyConfig::New();
  DynamicsWorldConfig worldConfig = DynamicsWorldConfig::New();
};

/// A call that must be refused. Write it with CALL, in terms of the Subjects `s` and the number `bad`.
struct BadCall {
  /// The first function in the text that takes arguments, or else the last: `Add` in `s.actor.Add(Actor())`.
  std::string Name() const {
    std::string name = text;
    for (std::size_t at = 0; (at = name.find("().")) != std::string::npos;) {
      name.erase(at, 2);
    }
    name.erase(name.find('('));
    return name.substr(name.find_last_of(".:") + 1);
  }
  const char* text;
  void (*run)(const Subjects& s, float bad);
};

#define CALL(...)                                                                                     \
  BadCall {                                                                                           \
    #__VA_ARGS__, []([[maybe_unused]] const Subjects& s, [[maybe_unused]] float bad) { __VA_ARGS__; } \
  }

/// The message of the DaliException that a call throws; empty if it is accepted.
inline std::string Refusal(const Subjects& subjects, const BadCall& call, float bad = 0) {
  try {
    call.run(subjects, bad);
  } catch (const DaliException& exception) {
    return exception.what();
  }
  return "";
}

inline void ExpectRefusedWith(const std::vector<float>& values, std::initializer_list<BadCall> calls) {
  for (const BadCall& call : calls) {
    const Subjects subjects;
    const std::string before = subjects.Snapshot();
    for (const float bad : values) {
      SCOPED_TRACE(::testing::Message() << call.text << " with bad = " << bad);
      const std::string message = Refusal(subjects, call, bad);
      EXPECT_NE(message.find(call.Name()), std::string::npos) << (message.empty() ? "it was accepted" : message);
      EXPECT_EQ(subjects.Snapshot(), before);
    }
    EXPECT_FALSE(subjects.stage.Update(TICK)) << call.text;
    EXPECT_EQ(subjects.Snapshot(), before) << call.text;
  }
}

inline void ExpectRefused(std::initializer_list<BadCall> calls) { ExpectRefusedWith({0}, calls); }

/// Tries NaN and both infinities, besides the values given.
inline void ExpectNumbersRefused(std::vector<float> values, std::initializer_list<BadCall> calls) {
  using Float = std::numeric_limits<float>;
  values.insert(values.end(), {Float::quiet_NaN(), Float::infinity(), -Float::infinity()});
  ExpectRefusedWith(values, calls);
}

}  // namespace DaliDynamics::Testing

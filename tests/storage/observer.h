#pragma once

#include <bit>

#include "../support/finger.h"
#include "../support/showcase.h"

namespace DaliDynamics::Testing {

inline DynamicsWorldConfig ShowcaseConfig(bool planar) {
  DynamicsWorldConfig config = WorldConfig(planar);
  config.SetType(GetTestedTuning() == DynamicsWorldConfig::TUNED ? DynamicsWorldConfig::SOFT
                                                                 : DynamicsWorldConfig::RIGID);
  return config;
}

inline void RunFrames(const Stage& stage, int count, float seconds = TICK) {
  while (count-- > 0) {
    stage.Update(seconds);
  }
}

inline Actor Named(const Stage& stage, const std::string& name) { return stage.GetRootLayer().FindChildByName(name); }

/// Writes down, to the bit, all that a program can see and hear of a stage.
class Observer {
 public:
  explicit Observer(Stage stage) : mStage(std::move(stage)) {
    const DynamicsWorld world = mStage.GetDynamicsWorld();
    world.SignalCollision().Connect(&mTracker, [this](const DynamicsWorld&, const DynamicsCollision& collision) {
      mLines.push_back(Describe(collision) +
                       Bits({collision.GetImpactForce(), collision.GetPoint().x, collision.GetImpactSpeed()}));
    });
    for (const DynamicsJoint& joint : world.GetJoints()) {
      joint.SignalBroken().Connect(&mTracker, [this](const DynamicsJoint&) { mLines.emplace_back("broken"); });
    }
    for (const Animation& animation : mStage.GetAnimations()) {
      animation.SignalFinished().Connect(&mTracker, [this](const Animation&) { mLines.emplace_back("finished"); });
    }
    for (const RegionMonitor& monitor : world.GetRegionMonitors()) {
      monitor.SignalLeft().Connect(
          &mTracker, [this](const RegionMonitor&, const Actor& actor) { mLines.push_back("left " + actor.GetName()); });
    }
  }

  Log Watch(int frames, float seconds = TICK) {
    mLines.clear();
    for (int frame = 0; frame <= frames; ++frame) {
      if (frame > 0) {
        mLines.push_back(mStage.Update(seconds) ? "busy" : "idle");
        mLines.push_back(std::to_string(mStage.GetDynamicsWorld().GetStateHash()));
      }
      if (frame % 10 == 0) {
        Look(mStage.GetRootLayer());
      }
    }
    return mLines;
  }

 private:
  static std::string Bits(std::initializer_list<float> numbers) {
    std::string text;
    for (const float number : numbers) {
      text.append(" ").append(std::to_string(std::bit_cast<std::uint32_t>(number + 0.0F)));
    }
    return text;
  }

  void Look(const Actor& actor) {
    const Transform place = actor.GetCurrentWorldTransform();
    mLines.push_back(actor.GetName() +
                     Bits({place.position.x, place.position.y, place.orientation.z, actor.GetCurrentColor().a}));
    if (const DynamicsBody body = actor.GetDynamicsBody(); body && body.IsSleeping()) {
      mLines.emplace_back("sleeps");
    }
    if (const MeshActor cloth = MeshActor::DownCast(actor)) {
      mLines.push_back(Bits({cloth.GetCurrentVertices().back().x}));
    }
    for (unsigned child = 0; child < actor.GetChildCount(); ++child) {
      Look(actor.GetChildAt(child));
    }
  }

  Stage mStage;
  Log mLines;
  ConnectionTracker mTracker;
};

/// Names the first line that differs, where a comparison of the whole would print thousands.
inline ::testing::AssertionResult SameLines(const Log& actual, const Log& expected) {
  const auto [one, other] = std::ranges::mismatch(actual, expected);
  if (one == actual.end() && other == expected.end()) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "line " << one - actual.begin() << " is \""
                                       << (one != actual.end() ? *one : "") << "\", not \""
                                       << (other != expected.end() ? *other : "") << '"';
}

}  // namespace DaliDynamics::Testing

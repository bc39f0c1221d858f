#include <dali-dynamics/dali-dynamics.h>

#include <stdexcept>
#include <utility>

#include "engine.h"

namespace Benchmarks {
namespace {

namespace Dali = DaliDynamics;

constexpr float PIXELS_IN_A_METRE = 100;

/// Through the public API, with every setting at its default but those that describe the scene.
class DaliEngine final : public Engine {
 public:
  explicit DaliEngine(const WorldSpec& world) : Engine(world) {
    mActors.reserve(world.capacity);
    const auto config = Dali::DynamicsWorldConfig::New();
    config.SetThreadCount(world.threads);
    config.SetPlanar(world.planar);
    config.SetSleepEnabled(world.sleep);
    config.SetGravity({0, -world.gravity, 0});
    mWorld = mStage.InitializeDynamics(config);
    mWorld.SignalCollision().Connect(&mTracker, [this](const auto&, const Dali::DynamicsCollision& collision) {
      collision.IsEnded() ? ReportEnds(1) : ReportStarts(1);
    });
    if (world.profile) {
      mWorld.SetProfilingEnabled(true);
      mWorld.SignalTick().Connect(&mTracker, [this](const auto&, float) { mTicked = true; });
    }
    mBodyConfig.SetFriction(FRICTION);
  }

  void Remove(BodyIndex body) override {
    mActors[body].Unparent();
    mActors[body].Reset();
  }

  void AddHinge(BodyIndex first, BodyIndex second, const Vector3& pivot) override {
    mActors[first].AddHingeJoint(mActors[second], (pivot - GetPoses()[first].position) * PIXELS_IN_A_METRE);
  }

  void Grab(BodyIndex body) override {
    Dali::DragBehavior::New(mActors[body]);
    if (!Feed(Dali::PointerEvent::DOWN, GetPoses()[body].position)) {
      throw std::runtime_error("the finger missed the actor that it should drag");
    }
  }

  void MoveFinger(const Vector3& point) override { Feed(Dali::PointerEvent::MOTION, point); }

  void Step() override {
    mStage.Update(FRAME_SECONDS);
    mSeconds += FRAME_SECONDS;
    for (const Dali::Actor& actor : mStage.GetChangedActors()) {
      if (const Dali::DynamicsBody body = actor.GetDynamicsBody()) {
        ReportPose(body.GetUserData(),
                   {actor.GetCurrentPosition() * (1 / PIXELS_IN_A_METRE), actor.GetCurrentOrientation()});
      }
    }
  }

  Phases TakePhases() override {
    if (!std::exchange(mTicked, false)) {
      return {};
    }
    const Dali::DynamicsStatistics tick = mWorld.GetStatistics();
    return {tick.broadphaseSeconds, tick.narrowphaseSeconds, tick.solverSeconds, tick.sceneSeconds, tick.signalSeconds};
  }

  float GetSpeed(BodyIndex body) const override {
    return mActors[body].GetDynamicsBody().GetCurrentLinearVelocity().Length() / PIXELS_IN_A_METRE;
  }

  std::size_t CountAwake() const override { return mWorld.GetStatistics().awakeBodies; }

 private:
  static Dali::DynamicsShape::ShapeType TypeOf(BodySpec::Shape shape) {
    if (shape == BodySpec::BALL) {
      return Dali::DynamicsShape::SPHERE;
    }
    return shape == BodySpec::BOX ? Dali::DynamicsShape::CUBE : Dali::DynamicsShape::ROUNDED_RECTANGLE;
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    mBodyConfig.SetShape(TypeOf(body.shape));
    if (body.shape == BodySpec::ROUNDED_RECTANGLE) {
      mBodyConfig.SetCornerRadius(body.cornerRadius * PIXELS_IN_A_METRE);
    }
    mBodyConfig.SetMass(body.mass);
    mBodyConfig.SetElasticity(body.elasticity);
    mBodyConfig.SetSleepEnabled(body.sleep);
    mBodyConfig.SetCollisionGroup(body.group);
    mBodyConfig.SetCollisionMask(body.mask);
    mBodyConfig.SetUserData(index);

    const Dali::Actor& actor = mActors.emplace_back(Dali::Actor::New());
    actor.SetSize(body.size * PIXELS_IN_A_METRE);
    actor.SetPosition(body.position * PIXELS_IN_A_METRE);
    const Dali::DynamicsBody made = actor.EnableDynamics(mBodyConfig);
    mStage.Add(actor);
    if (body.velocity != Vector3()) {
      made.SetLinearVelocity(body.velocity * PIXELS_IN_A_METRE);
    }
  }

  bool Feed(Dali::PointerEvent::State state, const Vector3& point) const {
    return mStage.FeedPointer({0, state, {point.x * PIXELS_IN_A_METRE, point.y * PIXELS_IN_A_METRE}, mSeconds});
  }

  Dali::Stage mStage = Dali::Stage::New();
  Dali::DynamicsWorld mWorld;
  Dali::DynamicsBodyConfig mBodyConfig = Dali::DynamicsBodyConfig::New();
  std::vector<Dali::Actor> mActors;
  double mSeconds = 0;
  bool mTicked = false;
  Dali::ConnectionTracker mTracker;
};

}  // namespace

std::unique_ptr<Engine> MakeDaliEngine(const WorldSpec& world) { return std::make_unique<DaliEngine>(world); }

}  // namespace Benchmarks

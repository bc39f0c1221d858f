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
    if (world.boundary) {
      const Dali::Actor window = Dali::Actor::New();
      window.SetSize((world.boundary->high - world.boundary->low) * PIXELS_IN_A_METRE);
      window.SetPosition((world.boundary->high + world.boundary->low) * (PIXELS_IN_A_METRE / 2));
      mStage.Add(window);
      mWorld.SetBoundary(window, {.friction = FRICTION});
    }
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
    mActors[first].AddHingeJoint(mActors[second], GetPoses()[first].ToLocal(pivot) * PIXELS_IN_A_METRE);
  }

  void Grab(BodyIndex body) override {
    Dali::DragBehavior::New(mActors[body]);
    if (!Feed(Dali::PointerEvent::DOWN, GetPoses()[body].position)) {
      throw std::runtime_error("the finger missed the actor that it should drag");
    }
  }

  void MoveFinger(const Vector3& point) override { Feed(Dali::PointerEvent::MOTION, point); }

  void Turn(BodyIndex body, const Quaternion& orientation) override { mActors[body].SetOrientation(orientation); }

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

  std::optional<float> CastRay(const Vector3& from, const Vector3& to) override {
    const std::optional<Dali::RayHit> hit = mWorld.RayCast(from * PIXELS_IN_A_METRE, to * PIXELS_IN_A_METRE);
    return hit ? std::optional(hit->fraction) : std::nullopt;
  }

  std::size_t QueryBox(const Bounds& box) override {
    return mWorld.QueryBox(box.low * PIXELS_IN_A_METRE, box.high * PIXELS_IN_A_METRE).size();
  }

  void TakeSnapshot(std::size_t slot) override { mSnapshots.at(slot) = mStage.TakeSnapshot(); }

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
  static Dali::DynamicsShape MakePolygon(const BodySpec& body) {
    std::vector<Vector2> outline;
    outline.reserve(body.corners.size());
    for (const Vector2& corner : body.corners) {
      outline.push_back(corner * PIXELS_IN_A_METRE);
    }
    return Dali::DynamicsShape::NewPolygon(outline, body.size.z * PIXELS_IN_A_METRE);
  }

  static Dali::DynamicsShape MakeCompound(const BodySpec& body) {
    std::vector<Dali::DynamicsShape::Part> parts;
    parts.reserve(body.parts.size());
    for (const BodySpec::Part& part : body.parts) {
      const Vector3 size = part.size * PIXELS_IN_A_METRE;
      parts.push_back({part.shape == BodySpec::BALL ? Dali::DynamicsShape::NewSphere(size.x / 2)
                                                    : Dali::DynamicsShape::NewCube(size),
                       part.position * PIXELS_IN_A_METRE});
    }
    return Dali::DynamicsShape::NewCompound(parts);
  }

  /// Fitted to the actor, where the shape can be.
  void ChooseShape(const BodySpec& body) const {
    switch (body.shape) {
      case BodySpec::BALL:
        return mBodyConfig.SetShape(Dali::DynamicsShape::SPHERE);
      case BodySpec::BOX:
        return mBodyConfig.SetShape(Dali::DynamicsShape::CUBE);
      case BodySpec::ROUNDED_RECTANGLE:
        mBodyConfig.SetShape(Dali::DynamicsShape::ROUNDED_RECTANGLE);
        return mBodyConfig.SetCornerRadius(body.cornerRadius * PIXELS_IN_A_METRE);
      case BodySpec::PILL:
        return mBodyConfig.SetShape(Dali::DynamicsShape::CAPSULE);
      case BodySpec::POLYGON:
        return mBodyConfig.SetShape(MakePolygon(body));
      case BodySpec::COMPOUND:
        return mBodyConfig.SetShape(MakeCompound(body));
    }
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    if (body.boundaryWall) {
      mActors.emplace_back();
      return;
    }
    ChooseShape(body);
    mBodyConfig.SetMass(body.mass);
    mBodyConfig.SetElasticity(body.elasticity);
    mBodyConfig.SetSleepEnabled(body.sleep);
    mBodyConfig.SetCollisionGroup(body.group);
    mBodyConfig.SetCollisionMask(body.mask);
    mBodyConfig.SetKinematic(body.kinematic);
    mBodyConfig.SetSensor(body.sensor);
    mBodyConfig.SetUserData(index);

    const Dali::Actor& actor = mActors.emplace_back(Dali::Actor::New());
    actor.SetSize(body.size * PIXELS_IN_A_METRE);
    actor.SetPosition(body.position * PIXELS_IN_A_METRE);
    if (body.orientation != Quaternion()) {
      actor.SetOrientation(body.orientation);
    }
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
  std::array<Dali::StageSnapshot, SNAPSHOT_SLOTS> mSnapshots;
  double mSeconds = 0;
  bool mTicked = false;
  Dali::ConnectionTracker mTracker;
};

}  // namespace

std::unique_ptr<Engine> MakeDaliEngine(const WorldSpec& world) { return std::make_unique<DaliEngine>(world); }

}  // namespace Benchmarks

#include <box2d/box2d.h>

#include <numbers>
#include <span>

#include "../engines/engine.h"

namespace Benchmarks {
namespace {

b2Vec2 ToBox2d(const Vector3& vector) { return {vector.x, vector.y}; }

/// With its default settings and its own scheduler. Poses and contacts come from its lists of events.
class Box2dEngine final : public Engine {
 public:
  explicit Box2dEngine(const WorldSpec& world) : Engine(world) {
    mBodies.reserve(world.capacity);
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, -world.gravity};
    definition.enableSleep = world.sleep;
    definition.workerCount = world.threads;
    definition.frictionCallback = definition.restitutionCallback = MixByProduct;
    mWorld = b2CreateWorld(&definition);
    mShape.material.friction = FRICTION;
    mShape.enableContactEvents = true;
  }
  ~Box2dEngine() override { b2DestroyWorld(mWorld); }

  void Remove(BodyIndex body) override { b2DestroyBody(mBodies[body]); }

  void AddHinge(BodyIndex first, BodyIndex second, const Vector3& pivot) override {
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = mBodies[first];
    hinge.base.bodyIdB = mBodies[second];
    hinge.base.localFrameA.p = b2Body_GetLocalPoint(mBodies[first], ToBox2d(pivot));
    hinge.base.localFrameB.p = b2Body_GetLocalPoint(mBodies[second], ToBox2d(pivot));
    b2CreateRevoluteJoint(mWorld, &hinge);
  }

  // As its samples drag: by a spring from a kinematic body.
  void Grab(BodyIndex body) override {
    b2BodyDef finger = b2DefaultBodyDef();
    finger.type = b2_kinematicBody;
    finger.position = b2Body_GetPosition(mBodies[body]);
    finger.enableSleep = false;
    finger.userData = ToUserData(FINGER);
    mFinger = b2CreateBody(mWorld, &finger);
    b2MotorJointDef spring = b2DefaultMotorJointDef();
    spring.base.bodyIdA = mFinger;
    spring.base.bodyIdB = mBodies[body];
    spring.linearHertz = FINGER_HERTZ;
    spring.linearDampingRatio = 1;
    spring.maxSpringForce = FINGER_FORCE;
    b2CreateMotorJoint(mWorld, &spring);
  }

  void MoveFinger(const Vector3& point) override {
    b2Body_SetTargetTransform(mFinger, {ToBox2d(point), b2Rot_identity}, FRAME_SECONDS, true);
  }

  void Step() override {
    b2World_Step(mWorld, FRAME_SECONDS, PEER_SUB_STEPS);
    const b2ContactEvents contacts = b2World_GetContactEvents(mWorld);
    ReportStarts(contacts.beginCount);
    ReportEnds(contacts.endCount);
    const b2BodyEvents moves = b2World_GetBodyEvents(mWorld);
    for (const b2BodyMoveEvent& move : std::span(moves.moveEvents, moves.moveCount)) {
      if (const BodyIndex body = FromUserData(move.userData); body != FINGER) {
        const auto& [place, turn] = move.transform;
        ReportPose(body, Pose::Planar(place.x, place.y, turn.c, turn.s));
      }
    }
  }

  float GetSpeed(BodyIndex body) const override { return b2Length(b2Body_GetLinearVelocity(mBodies[body])); }
  std::size_t CountAwake() const override { return b2World_GetAwakeBodyCount(mWorld) - (B2_IS_NULL(mFinger) ? 0 : 1); }

 private:
  static constexpr BodyIndex FINGER = ~BodyIndex{0};
  static constexpr float FINGER_HERTZ = 7.5F;

  /// As Box2D reckons it, which is with square corners on a rounded rectangle.
  static float AreaOf(const BodySpec& body) {
    const float round = std::numbers::pi_v<float> * body.Radius() * body.Radius();
    return body.shape == BodySpec::BALL ? round : body.size.x * body.size.y;
  }

  void AddShape(b2BodyId owner, const BodySpec& body) const {
    if (body.shape == BodySpec::BALL) {
      const b2Circle circle{{0, 0}, body.Radius()};
      b2CreateCircleShape(owner, &mShape, &circle);
    } else {
      const b2Polygon box = b2MakeRoundedBox(body.CoreHalfSize().x, body.CoreHalfSize().y, body.Radius());
      b2CreatePolygonShape(owner, &mShape, &box);
    }
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = body.mass > 0 ? b2_dynamicBody : b2_staticBody;
    definition.position = ToBox2d(body.position);
    definition.linearVelocity = ToBox2d(body.velocity);
    definition.enableSleep = body.sleep;
    definition.userData = ToUserData(index);
    mShape.density = body.mass / AreaOf(body);
    mShape.material.restitution = body.elasticity;
    mShape.filter = {body.group, body.mask, 0};
    AddShape(mBodies.emplace_back(b2CreateBody(mWorld, &definition)), body);
  }

  b2WorldId mWorld{};  // owns the bodies and joints
  b2ShapeDef mShape = b2DefaultShapeDef();
  std::vector<b2BodyId> mBodies;
  b2BodyId mFinger{};
};

}  // namespace

std::unique_ptr<Engine> MakeBox2dEngine(const WorldSpec& world) {
  return world.planar ? std::make_unique<Box2dEngine>(world) : nullptr;
}

}  // namespace Benchmarks

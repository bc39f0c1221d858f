#include <box2d/box2d.h>

#include <numbers>
#include <span>

#include "../engines/engine.h"

namespace Benchmarks {
namespace {

b2Vec2 ToBox2d(const Vector3& vector) { return {vector.x, vector.y}; }
b2Rot ToBox2d(const Quaternion& turn) { return {turn.w * turn.w - turn.z * turn.z, 2 * turn.w * turn.z}; }

b2Polygon MakePolygon(const BodySpec& body) {
  std::array<b2Vec2, B2_MAX_POLYGON_VERTICES> corners{};
  for (std::size_t index = 0; index < body.corners.size(); ++index) {
    corners.at(index) = {body.corners[index].x, body.corners[index].y};
  }
  const b2Hull hull = b2ComputeHull(corners.data(), static_cast<int>(body.corners.size()));
  return b2MakePolygon(&hull, 0);
}

/// As Box2D reckons it, which is with square corners on a rounded rectangle.
float AreaOf(const BodySpec& body) {
  float area = 0;
  switch (body.shape) {
    case BodySpec::BALL:
    case BodySpec::PILL:
      return (body.size.x - body.size.y) * body.size.y + std::numbers::pi_v<float> * body.Radius() * body.Radius();
    case BodySpec::BOX:
    case BodySpec::ROUNDED_RECTANGLE:
      return body.size.x * body.size.y;
    case BodySpec::POLYGON:
      for (Vector2 last = body.corners.back(); const Vector2& corner : body.corners) {
        area += (last.x * corner.y - last.y * corner.x) / 2;
        last = corner;
      }
      break;
    case BodySpec::COMPOUND:
      for (const BodySpec::Part& part : body.parts) {
        area += AreaOf({.shape = part.shape, .size = part.size});
      }
      break;
  }
  return std::abs(area);
}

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
    mShape.enableSensorEvents = world.sensors;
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

  void Turn(BodyIndex body, const Quaternion& orientation) override {
    const b2WorldTransform target{b2Body_GetPosition(mBodies[body]), ToBox2d(orientation)};
    b2Body_SetTargetTransform(mBodies[body], target, FRAME_SECONDS, true);
  }

  void Step() override {
    b2World_Step(mWorld, FRAME_SECONDS, PEER_SUB_STEPS);
    const b2ContactEvents contacts = b2World_GetContactEvents(mWorld);
    const b2SensorEvents sensors = b2World_GetSensorEvents(mWorld);
    ReportStarts(contacts.beginCount + sensors.beginCount);
    ReportEnds(contacts.endCount + sensors.endCount);
    const b2BodyEvents moves = b2World_GetBodyEvents(mWorld);
    for (const b2BodyMoveEvent& move : std::span(moves.moveEvents, moves.moveCount)) {
      if (const BodyIndex body = FromUserData(move.userData); body != FINGER) {
        const auto& [place, turn] = move.transform;
        ReportPose(body, Pose::Planar(place.x, place.y, turn.c, turn.s));
      }
    }
  }

  std::optional<float> CastRay(const Vector3& from, const Vector3& to) override {
    const b2RayResult nearest = b2World_CastRayClosest(mWorld, ToBox2d(from), ToBox2d(to - from), mQueryFilter);
    return nearest.hit ? std::optional(nearest.fraction) : std::nullopt;
  }

  // Its query for a box tests only the bounds of shapes.
  std::size_t QueryBox(const Bounds& box) override {
    const Vector3 size = box.high - box.low;
    const b2ShapeProxy outline{{{0, 0}, {size.x, 0}, {size.x, size.y}, {0, size.y}}, 4, 0};
    const auto collect = [](b2ShapeId shape, void* found) {
      static_cast<std::vector<b2BodyId>*>(found)->push_back(b2Shape_GetBody(shape));
      return true;
    };
    mFound.clear();
    b2World_OverlapShape(mWorld, ToBox2d(box.low), &outline, mQueryFilter, collect, &mFound);
    return mFound.size();
  }

  // A slot's buffer is used again, and has room to spare, so that the world is seldom walked twice.
  void TakeSnapshot(std::size_t slot) override {
    std::vector<std::uint8_t>& image = mSnapshots.at(slot);
    const auto write = [&] {
      return static_cast<std::size_t>(b2World_Snapshot(mWorld, image.data(), static_cast<int>(image.size())));
    };
    if (const std::size_t needed = write(); needed > image.size()) {
      image.resize(needed + needed / 4);
      write();
    }
  }

  float GetSpeed(BodyIndex body) const override { return b2Length(b2Body_GetLinearVelocity(mBodies[body])); }
  std::size_t CountAwake() const override { return b2World_GetAwakeBodyCount(mWorld) - (B2_IS_NULL(mFinger) ? 0 : 1); }

 private:
  static constexpr BodyIndex FINGER = ~BodyIndex{0};
  static constexpr float FINGER_HERTZ = 7.5F;

  void AddShape(b2BodyId owner, const BodySpec& body, b2Vec2 centre = {}) const {
    const Vector3 core = body.CoreHalfSize();
    if (body.shape == BodySpec::COMPOUND) {
      for (const BodySpec::Part& part : body.parts) {
        AddShape(owner, {.shape = part.shape, .size = part.size}, ToBox2d(part.position));
      }
    } else if (body.shape == BodySpec::BALL) {
      const b2Circle circle{centre, body.Radius()};
      b2CreateCircleShape(owner, &mShape, &circle);
    } else if (body.shape == BodySpec::PILL) {
      const b2Capsule capsule{{-core.x, 0}, {core.x, 0}, body.Radius()};
      b2CreateCapsuleShape(owner, &mShape, &capsule);
    } else {
      const b2Polygon polygon = body.shape == BodySpec::POLYGON
                                    ? MakePolygon(body)
                                    : b2MakeOffsetRoundedBox(core.x, core.y, centre, b2Rot_identity, body.Radius());
      b2CreatePolygonShape(owner, &mShape, &polygon);
    }
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = body.mass > 0 ? b2_dynamicBody : (body.kinematic ? b2_kinematicBody : b2_staticBody);
    definition.rotation = ToBox2d(body.orientation);
    definition.position = ToBox2d(body.position);
    definition.linearVelocity = ToBox2d(body.velocity);
    definition.enableSleep = body.sleep;
    definition.userData = ToUserData(index);
    mShape.density = body.mass / AreaOf(body);
    mShape.material.restitution = body.elasticity;
    mShape.isSensor = body.sensor;
    mShape.filter = {body.group, body.mask, 0};
    AddShape(mBodies.emplace_back(b2CreateBody(mWorld, &definition)), body);
  }

  b2WorldId mWorld{};  // owns the bodies and joints
  b2ShapeDef mShape = b2DefaultShapeDef();
  std::vector<b2BodyId> mBodies;
  b2BodyId mFinger{};
  b2QueryFilter mQueryFilter = b2DefaultQueryFilter();
  std::vector<b2BodyId> mFound;
  std::array<std::vector<std::uint8_t>, SNAPSHOT_SLOTS> mSnapshots;
};

}  // namespace

std::unique_ptr<Engine> MakeBox2dEngine(const WorldSpec& world) {
  return world.planar ? std::make_unique<Box2dEngine>(world) : nullptr;
}

}  // namespace Benchmarks

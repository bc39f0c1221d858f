#include <box3d/box3d.h>

#include <numbers>
#include <span>

#include "../engines/engine.h"

namespace Benchmarks {
namespace {

b3Vec3 ToBox3d(const Vector3& vector) { return {vector.x, vector.y, vector.z}; }

/// With its default settings and its own scheduler. It does the 3D piles, and so has only balls and boxes.
class Box3dEngine final : public Engine {
 public:
  explicit Box3dEngine(const WorldSpec& world) : Engine(world) {
    mBodies.reserve(world.capacity);
    b3WorldDef definition = b3DefaultWorldDef();
    definition.gravity = {0, -world.gravity, 0};
    definition.enableSleep = world.sleep;
    definition.workerCount = world.threads;
    definition.frictionCallback = definition.restitutionCallback = MixByProduct;
    mWorld = b3CreateWorld(&definition);
  }
  ~Box3dEngine() override { b3DestroyWorld(mWorld); }

  void Remove(BodyIndex body) override { b3DestroyBody(mBodies[body]); }

  void Step() override {
    b3World_Step(mWorld, FRAME_SECONDS, PEER_SUB_STEPS);
    const b3ContactEvents contacts = b3World_GetContactEvents(mWorld);
    ReportStarts(contacts.beginCount);
    ReportEnds(contacts.endCount);
    const b3BodyEvents moves = b3World_GetBodyEvents(mWorld);
    for (const b3BodyMoveEvent& move : std::span(moves.moveEvents, moves.moveCount)) {
      const auto& [place, turn] = move.transform;
      ReportPose(FromUserData(move.userData), {{place.x, place.y, place.z}, {turn.s, turn.v.x, turn.v.y, turn.v.z}});
    }
  }

  float GetSpeed(BodyIndex body) const override { return b3Length(b3Body_GetLinearVelocity(mBodies[body])); }
  std::size_t CountAwake() const override { return b3World_GetAwakeBodyCount(mWorld); }

 private:
  void Create(BodyIndex index, const BodySpec& body) override {
    b3BodyDef definition = b3DefaultBodyDef();
    definition.type = body.mass > 0 ? b3_dynamicBody : b3_staticBody;
    definition.position = ToBox3d(body.position);
    definition.linearVelocity = ToBox3d(body.velocity);
    definition.enableSleep = body.sleep;
    definition.userData = ToUserData(index);
    const b3BodyId made = mBodies.emplace_back(b3CreateBody(mWorld, &definition));

    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = FRICTION;
    shape.baseMaterial.restitution = body.elasticity;
    shape.filter = {body.group, body.mask, 0};
    shape.enableContactEvents = true;
    shape.density = body.mass / (body.size.x * body.size.y * body.size.z);
    if (body.shape == BodySpec::BALL) {
      constexpr float BALL_IN_CUBE = std::numbers::pi_v<float> / 6;
      shape.density /= BALL_IN_CUBE;
      const b3Sphere sphere{{0, 0, 0}, body.Radius()};
      b3CreateSphereShape(made, &shape, &sphere);
    } else {
      const b3BoxHull box = b3MakeBoxHull(body.size.x / 2, body.size.y / 2, body.size.z / 2);
      b3CreateHullShape(made, &shape, &box.base);
    }
  }

  b3WorldId mWorld{};  // owns the bodies
  std::vector<b3BodyId> mBodies;
};

}  // namespace

std::unique_ptr<Engine> MakeBox3dEngine(const WorldSpec& world) {
  return world.planar ? nullptr : std::make_unique<Box3dEngine>(world);
}

}  // namespace Benchmarks

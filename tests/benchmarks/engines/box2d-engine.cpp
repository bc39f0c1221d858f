#include <box2d/box2d.h>

#include "engine.h"

namespace Benchmarks {
namespace {

b2Vec2 ToBox2d(const Vector3& vector) { return {vector.x, vector.y}; }

/// With the iterations that its manual suggests.
class Box2dEngine final : public Engine, private b2ContactListener {
 public:
  explicit Box2dEngine(const WorldSpec& world) : Engine(world), mWorld({0, -world.gravity}) {
    mBodies.reserve(world.capacity);
    mWorld.SetAllowSleeping(world.sleep);
    // Continuous collision nearly doubles its time in a pile, and only a dragged body is fast enough to need it.
    mWorld.SetContinuousPhysics(world.dragging);
    mWorld.SetContactListener(this);
  }

  void Remove(BodyIndex body) override { mWorld.DestroyBody(mBodies[body]); }

  void AddHinge(BodyIndex first, BodyIndex second, const Vector3& pivot) override {
    b2RevoluteJointDef hinge;
    hinge.Initialize(mBodies[first], mBodies[second], ToBox2d(pivot));
    mWorld.CreateJoint(&hinge);
  }

  void Grab(BodyIndex body) override {
    const b2BodyDef ground;
    b2MouseJointDef finger;
    finger.bodyA = mWorld.CreateBody(&ground);
    finger.bodyB = mBodies[body];
    finger.target = mBodies[body]->GetPosition();
    finger.maxForce = FINGER_FORCE;
    b2LinearStiffness(finger.stiffness, finger.damping, FINGER_HERTZ, FINGER_DAMPING, finger.bodyA, finger.bodyB);
    mFinger = static_cast<b2MouseJoint*>(mWorld.CreateJoint(&finger));
  }

  void MoveFinger(const Vector3& point) override { mFinger->SetTarget(ToBox2d(point)); }

  void Step() override {
    mWorld.Step(FRAME_SECONDS, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    for (b2Body* body = mWorld.GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (IsMoving(*body)) {
        const b2Transform& pose = body->GetTransform();
        ReportPose(body->GetUserData().pointer, Pose::Planar(pose.p.x, pose.p.y, pose.q.c, pose.q.s));
      }
    }
  }

  float GetSpeed(BodyIndex body) const override { return mBodies[body]->GetLinearVelocity().Length(); }

  std::size_t CountAwake() const override {
    std::size_t awake = 0;
    for (const b2Body* body = mWorld.GetBodyList(); body != nullptr; body = body->GetNext()) {
      awake += IsMoving(*body) ? 1 : 0;
    }
    return awake;
  }

 private:
  static constexpr int VELOCITY_ITERATIONS = 8;
  static constexpr int POSITION_ITERATIONS = 3;
  static constexpr float FINGER_HERTZ = 5;
  static constexpr float FINGER_DAMPING = 0.7F;

  static bool IsMoving(const b2Body& body) { return body.IsAwake() && body.GetType() == b2_dynamicBody; }

  // Polygons have a skin, and rest with the slop as overlap; this one then rests at the size it was given. A thick
  // skin is the cheapest rounded rectangle that Box2D has, though against polygons its corners are not quite round.
  static b2PolygonShape MakePolygon(const BodySpec& body) {
    b2PolygonShape polygon;
    polygon.m_radius = std::max(body.cornerRadius, b2_polygonRadius);
    const float inset = polygon.m_radius - b2_linearSlop / 2;
    polygon.SetAsBox(body.size.x / 2 - inset, body.size.y / 2 - inset);
    return polygon;
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    b2BodyDef definition;
    definition.type = body.mass > 0 ? b2_dynamicBody : b2_staticBody;
    definition.position = ToBox2d(body.position);
    definition.linearVelocity = ToBox2d(body.velocity);
    definition.allowSleep = body.sleep;
    definition.userData.pointer = index;
    b2Body& made = *mBodies.emplace_back(mWorld.CreateBody(&definition));

    b2CircleShape circle;
    circle.m_radius = body.Radius();
    const b2PolygonShape polygon = MakePolygon(body);
    b2FixtureDef fixture;
    fixture.shape = body.shape == BodySpec::BALL ? static_cast<const b2Shape*>(&circle) : &polygon;
    // Box2D gives a pair the geometric mean of the frictions and the greater elasticity; the others, the products.
    fixture.friction = FRICTION * FRICTION;
    fixture.restitution = body.elasticity * body.elasticity;
    fixture.filter.categoryBits = body.group;
    fixture.filter.maskBits = body.mask;
    made.CreateFixture(&fixture);
    const b2MassData mass{body.mass, {0, 0}, body.PlanarInertia()};
    made.SetMassData(&mass);
  }

  void BeginContact(b2Contact* /*contact*/) override { ReportStart(); }
  void EndContact(b2Contact* /*contact*/) override { ReportEnd(); }

  b2World mWorld;  // owns the bodies and joints
  std::vector<b2Body*> mBodies;
  b2MouseJoint* mFinger = nullptr;
};

}  // namespace

std::unique_ptr<Engine> MakeBox2dEngine(const WorldSpec& world) {
  return world.planar ? std::make_unique<Box2dEngine>(world) : nullptr;
}

}  // namespace Benchmarks

#pragma once

#include <dali-dynamics/bullet.h>

#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

/// A window of 800 by 600 px with walls, whose bodies have every default.
struct Room {
  static constexpr float WIDTH = 800;
  static constexpr float HEIGHT = 600;

  explicit Room(const DynamicsWorldConfig& config, std::uint32_t seed = 0)
      : world(stage.InitializeDynamics(config)), dice(seed * 2654435761U + 1), planar(config.IsPlanar()) {
    stage.SetSize({WIDTH, HEIGHT});
    world.SetBoundary(stage.GetRootLayer());
  }

  Actor Add(const DynamicsShape& shape, const Vector3& position, float mass = 1) {
    Actor actor = Actor::New();
    actor.SetPosition(position);
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(shape);
    config.SetMass(mass);
    actor.EnableDynamics(config);
    stage.Add(actor);
    if (mass > 0) {
      bodies.push_back(actor);
    }
    return actor;
  }
  Actor Box(const Vector3& position, const Vector3& size, float mass = 1) {
    return Add(DynamicsShape::NewCube(size), position, mass);
  }
  Actor Ball(const Vector3& position, float diameter, float mass = 1) {
    return Add(DynamicsShape::NewSphere(diameter / 2), position, mass);
  }

  /// Of any kind, and at most 64 px across.
  DynamicsShape AnyShape() {
    const Vector3 size{dice.Between(24, 44), dice.Between(24, 44), dice.Between(24, 44)};
    switch (dice.Below(planar ? 5 : 6)) {
      case 0:
        return DynamicsShape::NewSphere(size.x * 0.7F);
      case 1:
        return DynamicsShape::NewCube(size);
      case 2:
        return DynamicsShape::NewCapsule(size.x / 3, size.y * 0.7F);
      case 3:
        return DynamicsShape::NewRoundedRectangle(size, 8);
      case 4:
        return DynamicsShape::NewCone(size.x / 2, size.y);
      default:
        return DynamicsShape::NewCylinder(size.x / 2, size.y);
    }
  }

  /// One of 70 places that are 80 px apart, from the floor up.
  Vector3 Cell(int index) {
    const int row = index / 10;
    return {40 + static_cast<float>(index % 10) * 80 + dice.Between(-5, 5), HEIGHT - 50 - static_cast<float>(row) * 80,
            planar ? 0 : dice.Between(-15, 15)};
  }

  void Toss(const Actor& actor, float speed, float spin) {
    Body(actor).SetLinearVelocity(dice.Within(speed));
    Body(actor).SetAngularVelocity({dice.Between(-spin, spin), dice.Between(-spin, spin), dice.Between(-spin, spin)});
  }

  /// Hinged links of that length, from a fixed hook along a direction. Gives the last.
  Actor Chain(const Vector3& hook, const Vector3& along, int links, float length) {
    Actor last = Ball(hook, 4, 0);
    Body(last).SetCollisionGroupIndex(-1);
    for (int link = 0; link < links; ++link) {
      const Actor next = Box(hook + along * (length * (static_cast<float>(link) + 0.5F)), {length, 4, 4}, 0.1F);
      next.SetOrientation({Radian(std::atan2(along.y, along.x)), Vector3::ZAXIS});
      Body(next).SetCollisionGroupIndex(-1);
      last.AddHingeJoint(next, {link == 0 ? 0 : length / 2, 0, 0});
      last = next;
    }
    return last;
  }

  void Run(float seconds) const {
    for (long tick = std::lround(seconds / TICK); tick > 0; --tick) {
      stage.Update(TICK);
    }
  }

  /// The seconds until the stage is idle; more than `most` if it is not by then.
  float TimeToIdle(float most) const {
    int ticks = 1;
    while (static_cast<float>(ticks) * TICK <= most && stage.Update(TICK)) {
      ++ticks;
    }
    return static_cast<float>(ticks) * TICK;
  }

  std::vector<Vector3> GetPlaces() const {
    std::vector<Vector3> places;
    std::ranges::transform(bodies, std::back_inserter(places), PositionOf);
    return places;
  }

  /// The farthest that a body is from where it was.
  float MeasureWayFrom(const std::vector<Vector3>& places) const {
    float farthest = 0;
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      farthest = std::max(farthest, (PositionOf(bodies[at]) - places[at]).Length());
    }
    return farthest;
  }

  /// The seconds until the stage is idle. S5 allows 8, and more only if a body still has a way to go as those run out.
  ::testing::AssertionResult GoesIdleInTime(float& seconds) const {
    constexpr float LAST_LOOK = 6.5F;
    constexpr float LONGEST = 60;
    seconds = TimeToIdle(LAST_LOOK);
    const std::vector<Vector3> places = GetPlaces();
    seconds += TimeToIdle(LONGEST) - TICK;
    return ::testing::AssertionResult(seconds <= (MeasureWayFrom(places) > HALF_PIXEL ? LONGEST : 8))
           << "it is idle after " << seconds << " s";
  }

  /// Kinetic and potential, as the height in px to which it would lift all the bodies.
  double MeasureEnergy() const {
    double energy = 0;
    double mass = 0;
    for (const Actor& actor : bodies) {
      const btRigidBody& body = Bullet::GetBody(Body(actor));
      const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
      energy += body.getMass() * (body.getLinearVelocity().length2() / 2.0 +
                                  double{GRAVITY} * (HEIGHT - body.getWorldTransform().getOrigin().y())) +
                spin.dot(spin * body.getLocalInertia()) / 2.0;
      mass += body.getMass();
    }
    return energy / (mass * GRAVITY);
  }

  Stage stage = Stage::New();
  DynamicsWorld world;
  Dice dice;
  bool planar;
  std::vector<Actor> bodies;  // the dynamic, rigid ones
};

/// A kind of scene, which a seed varies.
struct Layout {
  const char* name;
  void (*build)(Room& room);
  bool planar = true;
  bool soft = false;
  float lateShare = 0;  ///< of its scenes, in which bodies may be on their way downhill for longer than 8 s
};

inline std::ostream& operator<<(std::ostream& stream, const Layout& layout) { return stream << layout.name; }

inline DynamicsWorldConfig Fitted(const DynamicsWorldConfig& config, const Layout& layout) {
  config.SetPlanar(layout.planar);
  config.SetType(layout.soft ? DynamicsWorldConfig::SOFT : DynamicsWorldConfig::RIGID);
  return config;
}

}  // namespace DaliDynamics::Testing

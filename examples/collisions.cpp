#include <array>

#include "frame/example.h"

namespace Examples {
namespace {

// Balls in three groups fall through a sensor and through the others' shelves, and land on their own.
class Sorter : public ConnectionTracker {
 public:
  explicit Sorter(Scene& scene) : mScene(scene), mWorld(scene.AddPlanarWorld()) {
    scene.stage.GetRootLayer().SetName("wall");
    mWorld.SetBoundary(scene.stage.GetRootLayer(), {.top = false, .elasticity = 0});
    AddSensor();
    AddGroup(0, "red", Palette::CORAL, {"cherry", "apple", "chili"});
    AddGroup(1, "yellow", Palette::AMBER, {"lemon", "mango", "corn"});
    AddGroup(2, "green", Palette::MINT, {"lime", "kiwi", "pear"});

    mWorld.SignalCollision().Connect(this, &Sorter::OnCollision);
    scene.stage.SignalIdle().Connect(this, &Sorter::OnIdle);
  }

 private:
  void AddSensor() {
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetMass(0);
    config.SetSensor(true);
    mSensor = mScene.AddActor("sensor", {320, 52}, {624, 28}, Palette::SURFACE);
    mSensor.SetLabel("sensor");
    mSensor.EnableDynamics(config);
  }

  void AddGroup(float level, const std::string& name, const Vector4& color, const std::array<const char*, 3>& balls) {
    // Each group meets itself, and the default group of the walls and the sensor.
    const std::uint32_t group = mWorld.NextCollisionGroup();
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetCollisionGroup(group);
    config.SetCollidesWith({group, DynamicsBodyConfig::COLLISION_FILTER_DEFAULT});
    config.SetElasticity(0.55F);

    config.SetShape(DynamicsShape::SPHERE);
    Vector2 place(110 + 58 * level, -30 - 50 * level);
    for (const char* ballName : balls) {
      const Actor ball = mScene.AddActor(ballName, place, {52, 52}, color);
      ball.SetLabel(ballName);
      ball.EnableDynamics(config);
      DragBehavior::New(ball);
      mScene.painter.SetLook(ball, {.labelSize = 13, .bold = true});
      place += {152, -170};
    }

    config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
    config.SetMass(0);
    config.SetCollidesWith(group);
    const Actor shelf = mScene.AddActor(name + " shelf", {320, 162 + 96 * level}, {624, 18}, color);
    shelf.SetLabel(name + " only");
    shelf.SetOrientation(Degree(5), Vector3::ZAXIS);
    shelf.EnableDynamics(config);
  }

  void OnCollision(const DynamicsWorld& /*world*/, const DynamicsCollision& collision) {
    mScene.out << "Collision between " << collision.GetActorA().GetName() << " and " << collision.GetActorB().GetName();
    if (collision.GetImpactForce() > 0) {
      mScene.out << " detected (impact force: " << collision.GetImpactForce() << ")\n";
      ++mStarted;
    } else {
      mScene.out << " ended\n";
      ++mEnded;
    }
    if (collision.IsSensor()) {
      mSensor.SetColor(mSensor.GetDynamicsBody().GetContacts().empty() ? Palette::SURFACE : Palette::SOLID);
    }
  }

  void OnIdle(const Stage& /*stage*/) const {
    mScene.out << "The stage is idle: " << mStarted << " collisions started, " << mEnded << " ended, and "
               << mWorld.GetStatistics().contacts << " pairs rest in contact.\n";
  }

  Scene& mScene;
  DynamicsWorld mWorld;
  Actor mSensor;
  int mStarted = 0;
  int mEnded = 0;
};

const Registration EXAMPLE({
    .name = "collisions",
    .title = "Filtered collisions",
    .description = "Balls in three collision groups fall through a sensor and through the shelves of the other groups. "
                   "A member function hears each collision start and end.",
    .hint = "Drag a ball through the shelves.",
    .build = [](Scene& scene) { scene.Keep<Sorter>(scene); },
    .seconds = 20,
});

}  // namespace
}  // namespace Examples

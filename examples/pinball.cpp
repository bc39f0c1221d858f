#include "frame/example.h"

namespace Examples {
namespace {

constexpr Vector2 PLUNGER{382, 508};
constexpr float BREAKING_SPEED = 700;  // px/s
constexpr float KICK_SPEED = 420;      // at which a ball leaves a bumper

Actor AddWall(const Scene& scene, const std::string& name, const std::vector<Vector2>& outline) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::NewPolygon(outline, 10));
  config.SetMass(0);
  config.SetElasticity(0.3F);
  Actor wall = scene.AddActor(name, {}, {}, Palette::SOLID);
  wall.EnableDynamics(config);
  return wall;
}

void AddBumper(Scene& scene, const Vector2& position, const Vector4& color) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::SPHERE);
  config.SetMass(0);
  const DynamicsBody bumper = scene.AddActor("bumper", position, {52, 52}, color).EnableDynamics(config);
  bumper.SetContactModifier([](const DynamicsCollision& coming, ContactSettings& settings) {
    settings.elasticity = std::clamp(KICK_SPEED / std::max(coming.GetImpactSpeed(), 1.0F), 0.7F, 5.0F);
  });
  bumper.SignalCollision().Connect([color](const DynamicsBody& struck, const DynamicsCollision& collision) {
    if (!collision.IsEnded()) {
      struck.GetActor().SetColor(Palette::PAPER);
      const Animation flash = Animation::New(0.3F);
      flash.ColorTo(struck.GetActor(), color);
      flash.Play();
    }
  });
}

// The shards weigh what their sizes say, so one impulse throws the small ones farthest.
void Shatter(const Scene& scene, const Actor& pane) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetDensity(25);
  config.SetCollisionMask(0);
  for (int index = 0; index < 6; ++index) {
    const auto size = static_cast<float>(7 + index);
    config.SetShape(DynamicsShape::NewPolygon({{-size, 3}, {size, 4}, {0, -size}}, 1));
    const Vector2 place(pane.GetCurrentPosition().x - 12 + size, pane.GetCurrentPosition().y);
    const DynamicsBody shard = scene.AddActor("shard", place, {}, Palette::SKY).EnableDynamics(config);
    shard.ApplyImpulse({-0.45F, -0.9F, 0});
    shard.SetAngularVelocity({0, 0, index % 2 == 0 ? size : -size});
  }
  pane.Unparent();
}

void AddPane(Scene& scene) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetMass(0);
  config.SetElasticity(0.3F);
  const DynamicsBody pane = scene.AddActor("pane", {PLUNGER.x, 330}, {36, 6}, Palette::SKY).EnableDynamics(config);
  pane.SetContactModifier([](const DynamicsCollision& coming, ContactSettings& settings) {
    settings.solid = coming.GetImpactSpeed() < BREAKING_SPEED;
  });
  // A modifier may not change the stage, so the pane breaks when the touch is reported.
  pane.SignalCollision().Connect(&scene, [&scene](const DynamicsBody& glass, const DynamicsCollision& collision) {
    if (collision.IsSensor() && !collision.IsEnded()) {
      Shatter(scene, glass.GetActor());
    }
  });
}

// `side` is 1 for the left one. Its motor runs only while its key is held, so the table can rest.
void AddFlipper(Scene& scene, const Actor& guide, const Vector2& pivot, float side, const std::string& ownKey) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::CAPSULE);
  config.SetMass(3);
  config.SetElasticity(0.2F);
  const Quaternion lowered(Degree(25 * side), Vector3::ZAXIS);
  const Vector3 centre = Vector3(pivot) + lowered.Rotate({29 * side, 0, 0});
  const Actor flipper = scene.AddActor("flipper", {centre.x, centre.y}, {72, 14}, Palette::AMBER);
  flipper.SetOrientation(lowered);
  flipper.EnableDynamics(config);
  const DynamicsJoint hinge = guide.AddHingeJoint(flipper, Vector3(pivot));
  hinge.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(side > 0 ? -50 : 0), Degree(side > 0 ? 0 : 50));
  hinge.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, -18 * side);
  scene.signalKey.Connect([hinge, ownKey](const std::string& key, bool down) {
    if (key == ownKey) {
      hinge.EnableMotor(DynamicsJoint::ANGULAR_Z, down);
    }
  });
}

void Build(Scene& scene) {
  const DynamicsWorldConfig table = scene.NewWorldConfig(true);
  table.SetSettleTime(10);  // a ball is in play for long without a touch
  const DynamicsWorld world = scene.stage.InitializeDynamics(table);
  world.SetBoundary(scene.stage.GetRootLayer(), {.elasticity = 0.3F});
  RegionMonitor::New(world, Region::Of(scene.stage.GetRootLayer(), 20)).SetRemoving(true);

  AddWall(scene, "arch", {{400, 130}, {392, 85}, {366, 42}, {325, 12}, {280, 0}, {400, 0}});
  AddWall(scene, "lane", {{356, 170}, {364, 170}, {364, 470}, {356, 470}});
  AddWall(scene, "corner", {{0, 0}, {90, 0}, {0, 110}});
  AddWall(scene, "cup", {{360, 520}, {400, 520}, {400, 540}, {360, 540}});
  AddFlipper(scene, AddWall(scene, "guide", {{0, 340}, {104, 396}, {100, 408}, {0, 408}}), {104, 404}, 1, "Left");
  AddFlipper(scene, AddWall(scene, "guide", {{356, 340}, {252, 396}, {256, 408}, {356, 408}}), {252, 404}, -1, "Right");
  AddBumper(scene, {105, 170}, Palette::CORAL);
  AddBumper(scene, {240, 150}, Palette::MINT);
  AddBumper(scene, {175, 255}, Palette::VIOLET);
  AddPane(scene);

  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetMass(0);
  config.SetFriction(1);
  config.SetElasticity(0);
  config.SetSurfaceVelocity({500, 0, 0});
  const Actor belt = scene.AddActor("belt", {180, 522}, {360, 36}, Palette::SURFACE);
  belt.SetLabel("›   ›   ›   ›   ›   ›   ›   ›");
  belt.EnableDynamics(config);

  const DynamicsBodyConfig steel = DynamicsBodyConfig::New();
  steel.SetShape(DynamicsShape::SPHERE);
  steel.SetDensity(20);
  const DynamicsBody ball = scene.AddActor("ball", PLUNGER, {24, 24}, Palette::PAPER).EnableDynamics(steel);
  scene.signalKey.Connect([ball](const std::string& key, bool down) {
    const Vector3 place = ball.GetActor().GetCurrentPosition();
    if (down && (key == "Up" || key == "Space") && (place - Vector3(PLUNGER)).Length() < 15) {
      ball.GetActor().SetPosition(PLUNGER.x, place.y);
      ball.SetLinearVelocity({0, key == "Up" ? -700.0F : -1150.0F, 0});
    }
  });

  scene.script.Wait(0.2F).HoldKey("Up", 0.1F).Wait(1.4F).HoldKey("Space", 0.1F);
  scene.script.Wait(2.4F).HoldKey("Left", 0.2F).HoldKey("Right", 0.2F);
}

const Registration EXAMPLE({
    .name = "pinball",
    .title = "Pinball",
    .description =
        "Contact modifiers make bumpers, and a pane that stops a slow ball and lets a fast one smash through. A "
        "belt brings the ball back, and then the table sleeps.",
    .hint = "Up launches gently and Space hard. Left and Right flip.",
    .build = Build,
    .size = {400, 540},
    .seconds = 9,
});

}  // namespace
}  // namespace Examples

#include <numbers>

#include "frame/example.h"

namespace Examples {
namespace {

constexpr float RUN_SPEED = 170;
constexpr float JUMP_SPEED = 560;
constexpr float BELT_SPEED = 90;
constexpr float LIFT_BOTTOM = 346;
constexpr float LIFT_RISE = 190;
constexpr float LIFT_PERIOD = 4;

// User data tells the listener and the slots what a body is.
enum Role : std::uint64_t { SCENERY, BELT, COIN };

// The belt is a static body. Only characters feel it move.
class Belts : public CharacterContactListener {
  void AdjustBodyVelocity(CharacterId, BodyId, std::uint64_t role, BodyVelocity& velocity) override {
    if (role == BELT) {
      velocity.linear.x = BELT_SPEED;
    }
  }
};

DynamicsBody AddFixed(const Scene& scene, const std::string& name, const Vector2& centre, const Vector2& size,
                      const Vector4& color = Palette::SOLID, Role role = SCENERY) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetMass(0);
  config.SetUserData(role);
  return scene.AddActor(name, centre, size, color).EnableDynamics(config);
}

void AddLevel(const Scene& scene) {
  AddFixed(scene, "floor", {150, 370}, {300, 60});
  AddFixed(scene, "floor", {510, 370}, {60, 60});
  AddFixed(scene, "pit", {590, 376}, {100, 48});
  AddFixed(scene, "belt", {390, 370}, {180, 60}, Palette::VIOLET, BELT).GetActor().SetLabel("›  ›  ›  ›  ›  ›");
  AddFixed(scene, "stair", {130, 335}, {80, 10});
  AddFixed(scene, "stair", {145, 325}, {50, 10});
  AddFixed(scene, "ramp", {220, 330}, {100, 20})
      .SetShape(DynamicsShape::NewPolygon({{-50, -10}, {50, 10}, {-50, 10}}, 20));
  AddFixed(scene, "gallery", {450, 158}, {180, 16});
  AddFixed(scene, "ledge", {270, 154}, {140, 8}, Palette::MINT).SetOneWay({0, -1, 0});
  AddFixed(scene, "ledge", {230, 244}, {140, 8}, Palette::MINT).SetOneWay({0, -1, 0});
  for (const Vector2& place : {Vector2(150, 290), {400, 315}, {590, 205}, {450, 80}, {250, 215}}) {
    const DynamicsBody coin = AddFixed(scene, "coin", place, {16, 16}, Palette::AMBER, COIN);
    coin.SetShape(DynamicsShape::SPHERE);
    coin.SetSensor(true);
  }
}

// It makes a round trip whenever the hero steps on it, so the stage can go idle in between.
void AddLift(Scene& scene, const DynamicsWorld& world, const DynamicsCharacter& hero) {
  const DynamicsBody body = AddFixed(scene, "lift", {590, LIFT_BOTTOM}, {100, 12}, Palette::SKY);
  body.SetKinematic(true);
  body.SetOneWay({0, -1, 0});
  world.SignalTick().Connect([lift = body.GetActor(), hero, time = 0.0F](auto, float seconds) mutable {
    if (time > 0 || (hero.GetGroundActor() == lift && hero.GetWalkVelocity() == Vector3::ZERO)) {
      time = time + seconds < LIFT_PERIOD ? time + seconds : 0;
      const float swing = std::sin(std::numbers::pi_v<float> * time / LIFT_PERIOD);
      lift.SetPosition(590, LIFT_BOTTOM - LIFT_RISE * swing * swing);
    }
  });
}

DynamicsCharacter AddHero(Scene& scene) {
  const Actor actor = scene.AddActor("hero", {40, 318}, {26, 44}, Palette::CORAL);
  const DynamicsCharacterConfig config = DynamicsCharacterConfig::New();
  config.SetGravityScale(1.5F);
  DynamicsCharacter hero = actor.EnableCharacter(config);
  hero.Walk({});

  scene.signalKey.Connect([&scene, hero](const std::string& key, bool down) {
    hero.Walk({(scene.IsKeyDown("Right") ? RUN_SPEED : 0) - (scene.IsKeyDown("Left") ? RUN_SPEED : 0), 0, 0});
    if (key == "Space" && down) {
      hero.Jump(JUMP_SPEED);
    } else if (key == "Space") {
      hero.CutJump();
    } else if (key == "Down" && down) {
      hero.DropThrough();
    }
  });
  return hero;
}

void Build(Scene& scene) {
  const DynamicsWorld world = scene.AddPlanarWorld();
  world.SetBoundary(scene.stage.GetRootLayer());
  world.SetCharacterContactListener(std::make_shared<Belts>());
  AddLevel(scene);
  const DynamicsCharacter hero = AddHero(scene);
  AddLift(scene, world, hero);

  const Actor score = scene.AddText("0 coins", {20, 24}, 18, Palette::AMBER, Cairo::Alignment::LEFT);
  hero.SignalContactAdded().Connect([world, score, coins = 0](auto, const CharacterContact& contact) mutable {
    if (contact.userData == COIN) {
      world.FindBody(contact.key.body).GetActor().Unparent();
      ++coins;
      score.SetLabel(std::to_string(coins) + (coins == 1 ? " coin" : " coins"));
    }
  });

  scene.script.Wait(0.3F).HoldKey("Right", 1.7F).Wait(0.9F).HoldKey("Right", 0.85F).Wait(1.85F);
  scene.script.KeyDown("Left").Wait(0.55F).HoldKey("Space", 0.15F).Wait(1.3F).KeyUp("Left").Wait(0.2F);
  scene.script.HoldKey("Down", 0.1F).Wait(0.7F).HoldKey("Space", 0.5F);
}

const Registration EXAMPLE({
    .name = "platformer",
    .title = "Platformer",
    .description = "A character climbs stairs, rides a conveyor and a lift, collects coins, and drops and jumps "
                   "through one-way ledges.",
    .hint = "Left and Right run, Space jumps, Down drops through a ledge. Stand still on the lift to start it.",
    .build = Build,
    .seconds = 10,
});

}  // namespace
}  // namespace Examples

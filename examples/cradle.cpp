#include "frame/example.h"

namespace Examples {
namespace {

constexpr int BALLS = 6;
constexpr float DIAMETER = 48;

// A row of loose balls on a slippery rail, of which the first few are sent at the rest.
void AddRow(const Scene& scene, int strikers) {
  const float y = 124 * static_cast<float>(strikers) - 56;
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetFriction(0);
  config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
  config.SetMass(0);
  config.SetElasticity(0);
  scene.AddActor("rail", {320, y + DIAMETER / 2 + 4}, {616, 8}, Palette::SOLID).EnableDynamics(config);
  config.SetElasticity(1);
  for (const float x : {18.0F, 622.0F}) {
    scene.AddActor("bumper", {x, y + 4}, {12, 56}, Palette::SOLID).EnableDynamics(config);
  }
  scene.AddText(std::to_string(strikers) + " in, " + std::to_string(strikers) + " out", {320, y + 52});

  config.SetShape(DynamicsShape::SPHERE);
  config.SetMass(1);
  for (int index = 0; index < BALLS; ++index) {
    // A hair's gap makes each blow a collision of two balls, as in the real toy.
    const bool strikes = index < strikers;
    const float x = (strikes ? 50.0F : 195.0F) + (DIAMETER + 2) * static_cast<float>(index);
    const std::string name = "ball " + std::to_string(strikers) + "." + std::to_string(index + 1);
    const Actor ball = scene.AddActor(name, {x, y}, {DIAMETER, DIAMETER}, Palette::Accent(index));
    ball.EnableDynamics(config).SetLinearVelocity({strikes ? 420.0F : 0, 0, 0});
    DragBehavior::New(ball).SetAxis(DragBehavior::HORIZONTAL);
  }
}

void Build(Scene& scene) {
  scene.AddPlanarWorld();
  for (const int strikers : {1, 2, 3}) {
    AddRow(scene, strikers);
  }
}

const Registration EXAMPLE({
    .name = "cradle",
    .title = "Newton's cradle",
    .description = "Loose, perfectly elastic balls on slippery rails. Momentum and energy are both kept, so as many "
                   "balls leave the row as strike it.",
    .hint = "Flick a ball at the others.",
    .build = Build,
    .seconds = 4,
});

}  // namespace
}  // namespace Examples

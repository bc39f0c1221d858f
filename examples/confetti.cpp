#include <random>

#include "frame/example.h"

namespace Examples {
namespace {

constexpr int PIECES = 90;

void Burst(const Scene& scene, std::minstd_rand& random, const Vector2& from) {
  const auto between = [&random](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
  };
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetCollisionMask(0);
  for (int index = 0; index < PIECES; ++index) {
    const DynamicsBody piece = scene.AddActor("piece", from, {11, 6}, Palette::Accent(index)).EnableDynamics(config);
    const Quaternion aim(Degree(between(-50, 50)), Vector3::ZAXIS);
    piece.SetLinearVelocity(aim.Rotate({0, -between(400, 1500), 0}));
    piece.SetAngularVelocity({0, 0, between(-12, 12)});
    piece.SetGravityScale(between(0.55F, 0.9F));
  }
}

void Build(Scene& scene) {
  const DynamicsWorld world = scene.AddPlanarWorld();
  DynamicsField::NewDrag(world, 4);
  DynamicsField::NewTurbulence(world, 5, 60, 2);
  // What has gone well off the screen is removed, so the stage goes idle.
  RegionMonitor::New(world, Region::Of(scene.stage.GetRootLayer(), 100)).SetRemoving(true);

  const Actor button = scene.AddActor("button", {320, 330}, {170, 52}, Palette::PAPER);
  button.SetLabel("Celebrate");
  scene.painter.SetLook(button, {.cornerRadius = 26, .bold = true});
  button.SignalTapped().Connect(&scene, [&scene, &random = scene.Keep<std::minstd_rand>()](auto, const Vector2& at) {
    Burst(scene, random, at);
  });

  scene.script.Wait(0.3F).Tap({280, 330}).Wait(0.8F).Tap({360, 330});
}

const Registration EXAMPLE({
    .name = "confetti",
    .title = "Confetti",
    .description = "Drag and turbulence fields make paper flutter. A region monitor removes what has left the screen, "
                   "so the drawing stops.",
    .hint = "Tap the button.",
    .build = Build,
    .seconds = 4.5F,
});

}  // namespace
}  // namespace Examples

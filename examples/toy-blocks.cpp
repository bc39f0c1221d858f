#include "frame/example.h"

namespace Examples {
namespace {

constexpr float TABLE_TOP = 250;
constexpr float BLOCK = 44;

Actor AddToy(const Scene& scene, const std::string& name, DynamicsShape::ShapeType shape, const Vector3& position,
             const Vector3& size, const Vector4& color, float mass = 1) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(shape);
  config.SetMass(mass);
  config.SetElasticity(0.4F);
  config.SetFriction(0.7F);
  config.SetAngularDamping(0.8F);
  Actor toy = scene.AddActor(name, {}, {}, color);
  toy.SetPosition(position);
  toy.SetSize(size);
  toy.EnableDynamics(config);
  return toy;
}

void Build(Scene& scene) {
  // Worlds are 3D unless they are made planar.
  scene.stage.InitializeDynamics(DynamicsWorldConfig::New());
  scene.painter.SetCamera({.yaw = Degree(28), .pitch = Degree(24), .distance = 1100});
  AddToy(scene, "floor", DynamicsShape::CUBE, {320, TABLE_TOP + 10, 0}, {8000, 20, 1600}, Color::TRANSPARENT, 0);

  std::size_t count = 0;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4 - row; ++column) {
      const float x = 320 + (BLOCK + 4) * (static_cast<float>(column) - static_cast<float>(3 - row) / 2);
      const float y = TABLE_TOP - BLOCK * (static_cast<float>(row) + 0.5F);
      const std::string letter(1, static_cast<char>('A' + count));
      AddToy(scene, "block " + letter, DynamicsShape::CUBE, {x, y, 0}, Vector3::ONE * BLOCK, Palette::Accent(count))
          .SetLabel(letter);
      ++count;
    }
  }
  const Actor ball =
      AddToy(scene, "ball", DynamicsShape::SPHERE, {320, TABLE_TOP - 28, 260}, {56, 56, 56}, Palette::PAPER, 5);
  ball.GetDynamicsBody().SetLinearVelocity({0, -330, -520});
}

const Registration EXAMPLE({
    .name = "toy-blocks",
    .title = "Toy blocks in 3D",
    .description = "A ball knocks down a pyramid of blocks in a 3D world, seen through the painter's camera.",
    .build = Build,
    .seconds = 4,
});

}  // namespace
}  // namespace Examples

#include "frame/example.h"

namespace Examples {
namespace {

constexpr float TABLE_TOP = 228;
constexpr float BLOCK = 44;

Actor AddToy(const Scene& scene, const std::string& name, DynamicsShape::ShapeType shape, const Vector3& position,
             const Vector3& size, const Vector4& color, float mass = 1) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(shape);
  config.SetMass(mass);
  config.SetElasticity(0.4F);
  config.SetFriction(0.7F);
  Actor toy = scene.AddActor(name, {}, {}, color);
  toy.SetPosition(position);
  toy.SetSize(size);
  toy.EnableDynamics(config);
  return toy;
}

void Build(Scene& scene) {
  // Worlds are 3D unless they are made planar.
  scene.stage.InitializeDynamics(scene.NewWorldConfig(false));
  scene.painter.SetCamera({.yaw = Degree(32), .pitch = Degree(22), .distance = 1000});
  AddToy(scene, "table", DynamicsShape::CUBE, {320, TABLE_TOP + 8, -40}, {400, 16, 440}, Palette::SOLID, 0);
  AddToy(scene, "back rim", DynamicsShape::CUBE, {320, TABLE_TOP - 20, -252}, {400, 40, 16}, Palette::SOLID, 0);
  AddToy(scene, "left rim", DynamicsShape::CUBE, {128, TABLE_TOP - 20, -32}, {16, 40, 424}, Palette::SOLID, 0);
  AddToy(scene, "floor", DynamicsShape::CUBE, {320, 1200, 0}, {8000, 20, 8000}, Color::TRANSPARENT, 0);

  std::size_t count = 0;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4 - row; ++column) {
      const float x = 320 + (BLOCK + 4) * (static_cast<float>(column) - static_cast<float>(3 - row) / 2);
      const float y = TABLE_TOP - BLOCK * (static_cast<float>(row) + 0.5F);
      const std::string letter(1, static_cast<char>('A' + count));
      const Actor block = AddToy(scene, "block " + letter, DynamicsShape::CUBE, {x, y, 0}, Vector3::ONE * BLOCK,
                                 Palette::Accent(count));
      block.SetLabel(letter);
      scene.painter.SetLook(block, {.labelSize = 28, .bold = true});
      ++count;
    }
  }
  const Actor ball =
      AddToy(scene, "ball", DynamicsShape::SPHERE, {324, TABLE_TOP - 30, 150}, {60, 60, 60}, Palette::PAPER, 8);
  AddToy(scene, "cone", DynamicsShape::CONE, {470, TABLE_TOP - 30, -130}, {56, 60, 56}, Palette::AMBER)
      .SetOrientation(Degree(180), Vector3::ZAXIS);
  AddToy(scene, "drum", DynamicsShape::CYLINDER, {180, TABLE_TOP - 22, 110}, {56, 44, 56}, Palette::PINK);

  const auto bowl = [body = ball.GetDynamicsBody()] { body.SetLinearVelocity({0, -260, -720}); };
  scene.signalPointer.Connect([bowl](const PointerEvent& event, bool /*consumed*/) {
    if (event.state == PointerEvent::DOWN) {
      bowl();
    }
  });
  scene.script.Wait(0.5F).Do(bowl);
}

const Registration EXAMPLE({
    .name = "toy-blocks",
    .title = "Toy blocks in 3D",
    .description = "A ball knocks down a pyramid of blocks in a 3D world, seen through the painter's camera.",
    .hint = "Click to bowl.",
    .build = Build,
    .seconds = 3,
});

}  // namespace
}  // namespace Examples

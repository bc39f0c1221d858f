#include "frame/example.h"

namespace Examples {
namespace {

void Build(Scene& scene) {
  const DynamicsWorld world = scene.AddPlanarWorld();
  world.SetGravity({});
  DynamicsField::NewManyBody(world, -8).SetCoreRadius(2);
  DynamicsField::NewRadial(world, {320, 200, 0}, 2400).SetCoreRadius(200);
  DynamicsField::NewDrag(world, 5);
  const Actor canvas = scene.AddActor("edges", {0, 0}, {}, Color::TRANSPARENT);
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::SPHERE);
  config.SetCollisionMask(0);
  std::vector<Actor> nodes;
  for (std::size_t index = 0; index < 500; ++index) {
    // A tree, in which each node starts beside its parent.
    const Actor parent = index > 0 ? nodes[(index - 1) / 4] : Actor();
    const auto number = static_cast<float>(index);
    const Vector3 step = Quaternion(Degree(number * 90), Vector3::ZAXIS).Rotate({40 / std::sqrt(1 + number), 0, 0});
    const Vector2 start = parent ? (parent.GetCurrentPosition() + step).GetVectorXY() : Vector2(320, 200);
    const Vector4 color = index > 4 ? parent.GetCurrentColor() : Palette::Accent(index);
    const Actor node = scene.AddActor(std::to_string(index), start, Vector2::ONE * (index > 20 ? 6 : 12), color);
    DragBehavior::New(node);
    node.EnableDynamics(config);
    if (parent) {
      node.AddSpringJoint(parent, Spring::FromDuration(0.4F), 10);
    }
    nodes.push_back(node);
  }
  const auto drawEdges = [nodes](cairo_t* pen, const Actor& /*actor*/) {
    for (std::size_t index = 1; index < nodes.size(); ++index) {
      const Vector3 from = nodes[(index - 1) / 4].GetCurrentPosition();
      cairo_move_to(pen, from.x, from.y);
      cairo_line_to(pen, nodes[index].GetCurrentPosition().x, nodes[index].GetCurrentPosition().y);
    }
    cairo_set_source_rgb(pen, Palette::SOLID.r, Palette::SOLID.g, Palette::SOLID.b);
    cairo_set_line_width(pen, 1);
    cairo_stroke(pen);
  };
  scene.painter.SetLook(canvas, {.draw = drawEdges});

  scene.script.Wait(1.2F).Drag(nodes[30], {560, 120}, 0.6F);
}

const Registration EXAMPLE({
    .name = "force-graph",
    .title = "Force-directed graph",
    .description = "500 nodes push each other apart in a many-body field, and springs hold their edges together. One "
                   "function draws all the edges.",
    .hint = "Drag a node.",
    .build = Build,
    .seconds = 2.5F,
});

}  // namespace
}  // namespace Examples

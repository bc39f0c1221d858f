#include <dali-dynamics/cairo/text-shape.h>

#include "frame/example.h"

namespace Examples {
namespace {

void Build(Scene& scene) {
  scene.AddPlanarWorld().SetBoundary(scene.stage.GetRootLayer());
  std::size_t count = 0;
  const auto add = [&](const std::string& name, const DynamicsShape& shape, const Vector2& position) {
    const Actor actor = scene.AddActor(name, position, shape.GetSize().GetVectorXY(), Palette::Accent(count++));
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(shape);
    actor.EnableDynamics(config);
    DragBehavior::New(actor);
    return actor;
  };
  for (const Cairo::Letter& letter : Cairo::NewLetters("Bodies", {.size = 110, .bold = true}, 10)) {
    add(letter.text, letter.shape, Vector2(320, 70) + letter.position);
  }
  for (const auto& [name, x] : {std::pair("rocket", 90.0F), {"key", 200.0F}, {"mug", 310.0F}}) {
    const Cairo::Image icon = Cairo::Image::ReadSvg(std::string(ICON_FOLDER "/") + name + ".svg", {200, 200});
    const Actor actor = add(name, Cairo::NewImageShape(icon, {100, 100, 10}), {x, 230});
    actor.SetSize(100, 100);
    scene.painter.SetLook(actor, {.image = icon, .clipsImage = false});
  }
  const std::vector<Vector2> outer{{-50, -40}, {50, -40}, {50, 40}, {-50, 40}};
  const std::vector<Vector2> hole{{-36, -26}, {-36, 26}, {36, 26}, {36, -26}};
  add("frame", DynamicsShape::NewOutline({outer, hole}, 10), {430, 250});
  add("bead", DynamicsShape::NewSphere(10), {430, 250});

  scene.script.Wait(1.8F).Drag(scene.stage.GetRootLayer().FindChildByName("B"), {520, 110}, 0.8F);
}

const Registration EXAMPLE({
    .name = "falling-letters",
    .title = "Falling letters",
    .description = "Letters cut from a font, icons traced from SVG files and a frame from two rings collide by their "
                   "true outlines. A bead stays inside the hole of the frame.",
    .hint = "Drag or throw any of them.",
    .build = Build,
    .seconds = 3,
});

}  // namespace
}  // namespace Examples

#include <dali-dynamics/cairo/text-shape.h>

#include "frame/example.h"

namespace Examples {
namespace {

// A drop with a hole, as a minifier writes it.
constexpr const char* LOGO = "M40 0C56 24 80 44 80 68a40 40 0 01-80 0C0 44 24 24 40 0zm0 52a16 16 0 10.01 0z";

void Build(Scene& scene) {
  scene.AddPlanarWorld().SetBoundary(scene.stage.GetRootLayer());
  std::size_t count = 0;
  const auto add = [&](const std::string& name, const DynamicsShape& shape, const Vector2& position) {
    const Actor actor = scene.AddActor(name, position, shape.GetSize().GetVectorXY(), Palette::Accent(count++));
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(shape);
    actor.EnableDynamics(config);
    DragBehavior::New(actor);
  };
  for (const Cairo::Letter& letter : Cairo::NewLetters("Bodies", {.size = 110, .bold = true}, 10)) {
    add(letter.text, letter.shape, Vector2(320, 70) + letter.position);
  }
  add("logo", DynamicsShape::NewFromSvgPath(LOGO, 10, DynamicsShape::EVEN_ODD), {240, 230});
  const std::vector<Vector2> outer{{-50, -40}, {50, -40}, {50, 40}, {-50, 40}};
  const std::vector<Vector2> hole{{-36, -26}, {-36, 26}, {36, 26}, {36, -26}};
  add("frame", DynamicsShape::NewOutline({outer, hole}, 10), {430, 250});
  add("bead", DynamicsShape::NewSphere(10), {430, 250});

  scene.script.Wait(1.8F).Drag(scene.stage.GetRootLayer().FindChildByName("B"), {520, 110}, 0.8F);
}

const Registration EXAMPLE({
    .name = "falling-letters",
    .title = "Falling letters",
    .description = "Letters cut from a font, a logo from SVG path data and a frame from two rings collide by their "
                   "true outlines. A bead stays inside the hole of the frame.",
    .hint = "Drag or throw any of them.",
    .build = Build,
    .seconds = 3.6F,
});

}  // namespace
}  // namespace Examples

#include "frame/example.h"

namespace Examples {
namespace {

constexpr Vector2 MAP{960, 600};

void PaintTown(cairo_t* pen, const Actor& /*map*/) {
  const auto choose = [pen](const Vector4& color) { cairo_set_source_rgb(pen, color.r, color.g, color.b); };
  for (int block = 0; block < 8 * 5; ++block) {
    const int row = block / 8;
    choose(block * 7 % 23 < 3 ? Palette::MINT : Palette::SOLID);
    cairo_rectangle(pen, 120.0 * (block % 8) + 7 - MAP.x / 2, 120.0 * row + 7 - MAP.y / 2, 106, 106);
    cairo_fill(pen);
  }
  choose(Palette::SKY);
  cairo_set_line_width(pen, 34);
  cairo_move_to(pen, -460, 220);
  cairo_curve_to(pen, -100, 300, -60, -260, 460, -160);
  cairo_stroke(pen);
}

void Build(Scene& scene) {
  const Actor viewport = scene.AddActor("viewport", {320, 200}, {640, 400}, Color::TRANSPARENT);
  const Actor map = scene.AddActor("map", {320, 200}, MAP, Palette::SURFACE);
  scene.painter.SetLook(map, {.draw = PaintTown});
  viewport.Add(map);
  const PanZoom view = PanZoom::New(viewport, map);
  view.SetZoomRange(0.8F, 3.2F);

  std::size_t count = 0;
  for (const auto& [name, place] :
       {std::pair("Mill", Vector2(330, 210)), {"Market", {570, 330}}, {"Station", {750, 450}}}) {
    const Actor pin = scene.AddActor(name, place, {70, 26}, Palette::Accent(count++));
    pin.SetLabel(name);
    scene.painter.SetLook(pin, {.cornerRadius = 13, .labelSize = 13});
    map.Add(pin);
    pin.SignalTapped().Connect(view, [](const PanZoom& zoom, const Actor& tapped, const Vector2& /*position*/) {
      zoom.ZoomTo(2, tapped.GetCurrentPosition().GetVectorXY());
    });
  }

  scene.script.Wait(0.3F)
      .Flick({420, 300}, {-90, -50}, 0.15F)
      .Wait(0.9F)
      .Tap({200, 260})
      .Wait(0.05F)
      .Tap({200, 260})
      .Wait(0.7F);
  scene.script.Pinch({320, 200}, {130, 40}, {45, 15}, 0.7F).Release().Wait(0.6F).Tap(map.FindChildByName("Market"));
}

const Registration EXAMPLE({
    .name = "map",
    .title = "Map",
    .description = "A PanZoom flings on two axes, zooms about a pinch, a double tap or the wheel, and stretches at its "
                   "bounds. A tap on a pin flies to it.",
    .hint = "Drag, double-click, use the wheel or pinch. Tap a pin.",
    .build = Build,
    .seconds = 5,
});

}  // namespace
}  // namespace Examples

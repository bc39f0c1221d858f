#include "gallery-panel.h"

#include <iostream>

namespace Examples {
namespace {

constexpr float LIST_WIDTH = 200;
constexpr float BAR_HEIGHT = 52;
constexpr float LOG_HEIGHT = 148;
constexpr Vector4 CHROME = Palette::FromHex(0x12162A);

struct Place {
  const Button& button;
  Vector2 center;
  Vector2 size;
};

std::vector<Place> PlaceButtons(const GalleryPanel& panel) {
  std::vector<Place> places;
  Vector2 center(LIST_WIDTH / 2, BAR_HEIGHT + 15);
  for (const Button& button : panel.examples) {
    places.push_back({button, center, {LIST_WIDTH - 24, 30}});
    center.y += 34;
  }
  center = {LIST_WIDTH + 56, BAR_HEIGHT / 2};
  for (const Button& button : panel.controls) {
    places.push_back({button, center, {112, 30}});
    center.x += 120;
  }
  return places;
}

}  // namespace

Sdl::Viewport GalleryPanel::PlaceScene(const Vector2& window, const Vector2& scene) {
  const Vector2 room = window - Vector2(LIST_WIDTH + 12, BAR_HEIGHT + LOG_HEIGHT);
  const float scale = std::max(std::min(room.x / scene.x, room.y / scene.y), 0.1F);
  const Vector2 margin = (room - scene * scale) / 2;
  return {{LIST_WIDTH + std::round(margin.x), BAR_HEIGHT + std::round(margin.y)}, scale};
}

// The panel is a stage too, built anew for each frame and painted everywhere but over the scene.
void GalleryPanel::Paint(const Vector2& scene, cairo_t* context) const {
  constexpr Cairo::Alignment LEFT = Cairo::Alignment::LEFT;
  const Scene panel(window, std::cout);
  panel.painter.SetBackground(CHROME);
  panel.AddText("DaliDynamics", {LIST_WIDTH / 2, BAR_HEIGHT / 2}, 20, Palette::PAPER);
  for (const auto& [button, center, size] : PlaceButtons(*this)) {
    const Actor actor = panel.AddActor("", center, size, button.lit ? Palette::SKY : Palette::SURFACE);
    actor.SetLabel(button.key.empty() ? button.label : button.label + " (" + button.key + ")");
    panel.painter.SetLook(actor, {.cornerRadius = 8, .labelSize = 13});
  }
  Vector2 pen(LIST_WIDTH, window.y - LOG_HEIGHT + 18);
  panel.AddText(hint, pen, 14, Palette::AMBER, LEFT);
  panel.AddText(status, {14, window.y - 48}, 12, Palette::MUTED, LEFT);
  pen.y += 6;
  for (const std::string& line : log) {
    pen.y += 18;
    panel.AddText(line, pen, 12, &line == &log.back() ? Palette::PAPER : Palette::MUTED, LEFT);
  }

  const auto [origin, scale] = PlaceScene(window, scene);
  cairo_save(context);
  cairo_rectangle(context, 0, 0, window.x, window.y);
  cairo_rectangle(context, origin.x, origin.y, std::floor(scene.x * scale), std::floor(scene.y * scale));
  cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip(context);
  panel.painter.Paint(panel.stage, context);
  cairo_restore(context);
}

void GalleryPanel::Click(const Vector2& position) const {
  for (const auto& [button, center, size] : PlaceButtons(*this)) {
    if (std::abs(position.x - center.x) <= size.x / 2 && std::abs(position.y - center.y) <= size.y / 2) {
      button.action();
    }
  }
}

}  // namespace Examples

#include "frame/example.h"

namespace Examples {
namespace {

constexpr int ROWS = 24;
constexpr float ROW_HEIGHT = 56;

void AddRow(const Scene& scene, const Actor& content, int index) {
  const std::string name = "Track " + std::to_string(index + 1);
  const float y = ROW_HEIGHT * (static_cast<float>(index) + 0.5F);
  const Actor row = scene.AddActor(name, {180, y}, {344, ROW_HEIGHT - 8}, Palette::SURFACE);
  row.SetLabel(name);
  scene.painter.SetLook(row, {.cornerRadius = 12});
  content.Add(row);
  row.SignalTapped().Connect([index](const Actor& tapped, const Vector2& /*position*/) {
    const Animation highlight = Animation::New(0.2F);
    highlight.ColorTo(tapped, Palette::Accent(index));
    highlight.Play();
  });
}

void Build(Scene& scene) {
  const Actor viewport = scene.AddActor("viewport", {320, 200}, {360, 400}, Color::TRANSPARENT);
  const Actor content = scene.AddActor("content", {0, 0}, {360, ROWS * ROW_HEIGHT}, Color::TRANSPARENT);
  content.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  viewport.Add(content);
  for (int index = 0; index < ROWS; ++index) {
    AddRow(scene, content, index);
  }
  const Actor thumb = scene.AddActor("thumb", {512, 60}, {6, 104}, Palette::MUTED);
  scene.painter.SetLook(thumb, {.cornerRadius = 3});

  Scroller::New(viewport, content).SignalScrolled().Connect([thumb](const Scroller& scroller, float position) {
    thumb.SetPosition(512, 60 + 280 * position / scroller.GetRange().upper);
  });

  scene.script.Wait(0.3F).Drag({320, 80}, {320, 330}, 0.6F).Wait(0.6F).Tap({320, 140}).Wait(0.4F);
  scene.script.Flick({320, 340}, {0, -200}, 0.1F).Wait(1.4F).Flick({320, 100}, {0, 120}, 0.15F);
  scene.script.Wait(0.5F).Tap({320, 200});
}

const Registration EXAMPLE({
    .name = "scroll-list",
    .title = "Rubber-band list",
    .description = "A scroller flings, stretches past its ends and springs back. A tap picks a row, unless it stops "
                   "the list.",
    .hint = "Drag or flick the list, and tap a row.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

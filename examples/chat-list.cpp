#include "frame/example.h"

namespace Examples {
namespace {

constexpr float ROW = 52;

// The rows that were there keep their places on the screen, also under a finger.
void LoadOlder(const Scene& scene, const Scroller& list, const Actor& rows, unsigned count) {
  for (unsigned added = 0; added < count; ++added) {
    const unsigned age = rows.GetChildCount();
    const bool own = age % 3 == 1;
    const Actor row = scene.AddActor("Message " + std::to_string(99 - age),
                                     {own ? 220.0F : 120.0F, -ROW * (static_cast<float>(age) + 0.5F)}, {220, ROW - 10},
                                     own ? Palette::SKY : Palette::SOLID);
    row.SetLabel(row.GetName());
    row.SetParentOrigin(ParentOrigin::BOTTOM_LEFT);
    scene.painter.SetLook(row, {.cornerRadius = 16});
    rows.Add(row);
  }
  rows.SetSize(340, ROW * static_cast<float>(rows.GetChildCount()));
  list.ShiftBy(ROW * static_cast<float>(count));
}

void Build(Scene& scene) {
  const Actor spinner = scene.AddActor("spinner", {320, 30}, {20, 20}, Palette::AMBER);
  const Actor viewport = scene.AddActor("viewport", {320, 200}, {340, 400}, Color::TRANSPARENT);
  const Actor rows = scene.AddActor("rows", {0, 0}, {}, Palette::SURFACE);
  rows.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  viewport.Add(rows);
  const Scroller list = Scroller::New(viewport, rows);
  LoadOlder(scene, list, rows, 10);
  list.SetPosition(0);

  list.SignalReleased().Connect([&scene, rows, spinner](const Scroller& pulled, float /*velocity*/) {
    if (pulled.GetCurrentPosition() > -60 || pulled.GetInsets().before > 0) {
      return;
    }
    pulled.SetInsets(60, 0);  // it springs back only as far as the spinner
    const Animation loading = Animation::New(1.2F);
    loading.RotateBy(spinner, Degree(540), Vector3::ZAXIS);
    loading.SetEssential(true);
    loading.SignalFinished().Connect(pulled, [&scene, rows](const Scroller& waiting) {
      LoadOlder(scene, waiting, rows, 4);
      waiting.SetInsets(0, 0);
    });
    loading.Play();
  });

  scene.script.Wait(0.3F).Drag({320, 80}, {320, 300}, 0.6F).Wait(0.7F).Drag({320, 120}, {320, 260}, 1.2F).Wait(0.3F);
  scene.script.Flick({320, 340}, {0, -160}, 0.15F);
}

const Registration EXAMPLE({
    .name = "chat-list",
    .title = "Pull to load",
    .description = "A list stretches past its top, and rests there while it loads. Older rows then come in above, and "
                   "disturb neither the finger nor a fling.",
    .hint = "Pull the list down, or flick it.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

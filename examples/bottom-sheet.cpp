#include "frame/example.h"

namespace Examples {
namespace {

void Arrange(const Actor& rows) {
  const Animation closing = Animation::New(0.2F);
  for (unsigned index = 0; index < rows.GetChildCount(); ++index) {
    closing.MoveTo(rows.GetChildAt(index), {160, 26 + 52 * static_cast<float>(index), 0});
  }
  closing.Resize(rows, {320, 52 * static_cast<float>(rows.GetChildCount()), 0});
  closing.Play();
}

void Build(Scene& scene) {
  const auto add = [&scene](const Actor& parent, const std::string& name, float y, float height, const Vector4& color) {
    const Actor actor = scene.AddActor(name, {0, y}, {320, height}, color);
    actor.SetAnchorPoint(AnchorPoint::TOP_LEFT);
    parent.Add(actor);
    return actor;
  };
  const Actor backdrop = scene.AddActor("backdrop", {320, 200}, {320, 400}, Palette::SKY);
  const Actor screen = scene.AddActor("screen", {320, 200}, {320, 400}, Color::TRANSPARENT);
  const Actor panel = add(screen, "sheet", 330, 700, Palette::SURFACE);
  const Actor window = add(panel, "list", 30, 330, Color::TRANSPARENT);
  const Actor rows = add(window, "rows", 0, 0, Color::TRANSPARENT);
  scene.painter.SetLook(panel, {.cornerRadius = 18});
  window.SetClipsChildren(true);
  const Scroller sheet = Scroller::New(screen, panel);
  sheet.SetRange(ScrollRange{0, 290});
  sheet.SetAnchors({0, 140, 290});
  sheet.SetAnchorMode(Scroller::PROJECTED);
  sheet.SetTouchArea(Scroller::CONTENT);
  Scroller::New(window, rows).SetOuter(sheet, Scroller::SHEET);
  backdrop.SignalTapped().Connect(sheet, [](const Scroller& open) { open.ScrollTo(0); });
  for (int index = 1; index <= 20; ++index) {
    // The list moves the row and the finger moves the card in it, so the two never want the same actor.
    const Actor row = scene.AddActor("Message " + std::to_string(index), {160, 26}, {}, Color::TRANSPARENT);
    const Actor card = scene.AddActor("card", {}, {300, 46}, Palette::SOLID);
    card.SetLabel(row.GetName());
    rows.Add(row);
    row.Add(card);
    const DragBehavior swipe = DragBehavior::New(card);
    swipe.SetAxis(DragBehavior::HORIZONTAL);
    swipe.SetSpace(DragBehavior::PARENT);
    swipe.SetSnapPoints({{0, 0, 0}, {330, 0, 0}});
    swipe.SignalSettled().Connect(rows, [](const Actor& list, const DragBehavior& swiped) {
      if (swiped.GetActor().GetCurrentPosition().x > 160) {
        swiped.GetActor().GetParent().Unparent();
        Arrange(list);
      }
    });
  }
  Arrange(rows);

  scene.script.Wait(0.3F).Drag({320, 380}, {320, 250}, 0.4F).Wait(0.4F).Drag({320, 380}, {320, 130}, 0.7F).Wait(0.2F);
  scene.script.Flick({220, 200}, {200, 0}, 0.2F).Wait(1.2F).Wheel({320, 200}, 120).Wait(0.7F).Tap({320, 20});
}

const Registration EXAMPLE({
    .name = "bottom-sheet",
    .title = "Bottom sheet",
    .description = "One drag or fling passes between a sheet with three detents and the list in it. Rows are clipped "
                   "and can be swiped away, and the backdrop keeps its own taps.",
    .hint = "Drag, fling or use the wheel. Swipe a row, or tap the backdrop.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

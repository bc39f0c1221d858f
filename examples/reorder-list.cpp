#include "frame/example.h"

namespace Examples {
namespace {

constexpr float ROW = 56;

float GetSlot(std::ptrdiff_t index) { return ROW * (static_cast<float>(index) + 0.5F); }

// Puts the held row where it is now, and has the others make way.
void Reorder(std::vector<Actor>& rows, const Actor& held) {
  const auto index =
      std::clamp<std::ptrdiff_t>(std::lround(held.GetCurrentPosition().y / ROW - 0.5F), 0, std::ssize(rows) - 1);
  if (rows.begin()[index] == held) {
    return;
  }
  std::erase(rows, held);
  rows.insert(rows.begin() + index, held);
  const Animation makingWay = Animation::New(0);
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    if (*row != held) {
      makingWay.AnimateTo({*row, Property::POSITION_Y}, GetSlot(row - rows.begin()), Spring::FromDuration(0.3F));
    }
  }
  makingWay.Play();
}

void Build(Scene& scene) {
  const Actor viewport = scene.AddActor("viewport", {320, 200}, {360, 400}, Color::TRANSPARENT);
  const Actor content = scene.AddActor("content", {0, 0}, {360, 16 * ROW}, Color::TRANSPARENT);
  content.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  viewport.Add(content);
  Scroller::New(viewport, content);
  auto& rows = scene.Keep<std::vector<Actor>>();
  for (int index = 0; index < 16; ++index) {
    const Actor row = rows.emplace_back(scene.AddActor("Track " + std::to_string(index + 1), {180, GetSlot(index)},
                                                       {344, ROW - 8}, Palette::Accent(index)));
    row.SetLabel(row.GetName());
    scene.painter.SetLook(row, {.cornerRadius = 12});
    content.Add(row);
    const DragBehavior drag = DragBehavior::New(row);
    drag.SetAxis(DragBehavior::VERTICAL);
    drag.SetSpace(DragBehavior::PARENT);
    drag.SetHoldDelay(0.3F);  // a finger that moves sooner scrolls the list
    drag.SetAutoScroll(true);
    drag.SignalStarted().Connect(row, &Actor::RaiseToTop);
    drag.SignalMoved().Connect([&rows](const DragBehavior& moved) {
      if (moved.IsDragging()) {
        Reorder(rows, moved.GetActor());
      }
    });
    drag.SetSnapChooser([&rows, weak = WeakHandle(row)](const Vector3& /*projected*/, const Vector3& /*velocity*/) {
      return Vector3(180, GetSlot(std::ranges::find(rows, weak.GetHandle()) - rows.begin()), 0);
    });
  }

  scene.script.Wait(0.3F)
      .Press({400, 84})
      .Wait(0.4F)
      .MoveTo({400, 360}, 0.9F)
      .Wait(1)
      .MoveTo({400, 220}, 0.5F)
      .Wait(0.2F)
      .Release();
  scene.script.Wait(0.5F).Flick({400, 100}, {0, 160}, 0.12F);
}

const Registration EXAMPLE({
    .name = "reorder-list",
    .title = "A list to reorder",
    .description = "A row that is held lifts out of the list, which scrolls when the row nears its edge. The others "
                   "spring out of its way.",
    .hint = "Hold a row and drag it, or flick the list.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

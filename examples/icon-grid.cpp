#include "frame/example.h"

namespace Examples {
namespace {

void Arrange(const std::vector<Actor>& icons) {
  for (int slot = 0; slot < std::ssize(icons); ++slot) {
    const auto [row, column] = std::div(slot, 6);
    icons[slot].GetDynamicsBody().SetHome(
        {120 + 80 * static_cast<float>(column), 85 + 70 * static_cast<float>(row), 0});
  }
}

void Build(Scene& scene) {
  const Actor screen = scene.AddActor("screen", {320, 200}, {640, 400}, Color::TRANSPARENT);
  const Actor page = scene.AddActor("page", {320, 200}, {640, 400}, Palette::SURFACE);
  screen.Add(page);
  Scroller::New(screen, page, Scroller::HORIZONTAL);
  scene.AddPlanarWorld().SetBoundary(page);
  auto& icons = scene.Keep<std::vector<Actor>>();
  for (char letter = 'A'; letter <= 'X'; ++letter) {
    const Actor icon = icons.emplace_back(scene.AddActor({letter}, {320, 200}, {52, 52}, Palette::Accent(letter % 5)));
    icon.SetLabel({letter});
    page.Add(icon);
    const DynamicsBody body = icon.EnableDynamics(DynamicsBodyConfig::New());
    body.SetShape(DynamicsShape::NewRoundedRectangle({52, 52, 1}, 13));
    body.GoHome();
    const DragBehavior drag = DragBehavior::New(icon);
    drag.SetHoldDelay(0.5F);
    drag.SignalStarted().Connect([](const DragBehavior& lifted) { lifted.GetActor().RaiseToTop(); });
    drag.SignalMoved().Connect([&icons](const DragBehavior& moved) {
      const auto distance = [at = moved.GetActor().GetCurrentPosition()](const Actor& other) {
        return (*other.GetDynamicsBody().GetHomePosition() - at).Length();
      };
      if (const auto slot = std::ranges::min_element(icons, {}, distance) - icons.begin(); moved.IsDragging()) {
        std::erase(icons, moved.GetActor());
        icons.insert(icons.begin() + slot, moved.GetActor());
        Arrange(icons);
      }
    });
  }
  Arrange(icons);
  const Actor gravity = scene.AddActor("switch", {320, 26}, {110, 30}, Palette::SOLID);
  gravity.SetLabel("Gravity");
  gravity.SignalTapped().Connect([&icons, on = false](const Actor& tapped, const Vector2& /*position*/) mutable {
    tapped.SetColor((on = !on) ? Palette::PAPER : Palette::SOLID);
    for (const Actor& icon : icons) {
      on ? icon.GetDynamicsBody().LeaveHome() : icon.GetDynamicsBody().GoHome();
      icon.GetDynamicsBody().SetAngularVelocity({0, 0, on ? 9 * std::sin(icon.GetCurrentPosition().x) : 0});
    }
  });

  scene.script.Wait(0.9F).Press(icons[1]).Wait(0.6F).MoveTo({440, 225}, 0.8F).Wait(0.2F).Release().Wait(0.5F);
  scene.script.Tap(gravity).Wait(1.2F).Flick({600, 60}, {-300, 0}, 0.15F).Tap(gravity);
}

const Registration EXAMPLE({
    .name = "icon-grid",
    .title = "Icon grid",
    .description = "Each icon has a home in the page. A long press lifts one, and the others make way. A switch lets "
                   "them fall, and brings them back while the page slides.",
    .hint = "Hold an icon and drag it, pull the page, or tap the switch.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

#include "frame/example.h"

namespace Examples {
namespace {

constexpr float TRACK_LEFT = 80;
constexpr float PX_PER_TICK = 2;
constexpr std::size_t TICKS_ON_TRACK = 240;

struct History {
  std::vector<StageSnapshot> moments;
  std::optional<std::size_t> shown;  // while a finger holds the slider
};

void AddSlider(Scene& scene) {
  const Actor track = scene.AddActor("track", {320, 368}, {504, 24}, Palette::SOLID);
  const Actor knob = scene.AddActor("knob", {TRACK_LEFT, 368}, {24, 24}, Palette::PAPER);
  auto& history = scene.Keep<History>();
  // The knob is on the stage too, so each snapshot has it in the right place.
  scene.stage.GetDynamicsWorld().SignalTick().Connect(&scene, [&, knob](const DynamicsWorld&, float) {
    if (history.shown) {
      scene.stage.Restore(history.moments[*history.shown]);
    } else if (history.moments.size() <= TICKS_ON_TRACK) {
      knob.SetPosition(TRACK_LEFT + PX_PER_TICK * static_cast<float>(history.moments.size()), 368);
      history.moments.push_back(scene.stage.TakeSnapshot());
    }
  });
  const auto follow = [&](const Actor&, const PointerEvent& finger) {
    const auto tick = static_cast<std::size_t>(std::max(finger.position.x - TRACK_LEFT, 0.0F) / PX_PER_TICK);
    history.shown = std::min(tick, history.moments.size() - 1);
    scene.stage.Restore(history.moments[*history.shown]);
    if (finger.state == PointerEvent::UP || finger.state == PointerEvent::INTERRUPTED) {
      history.moments.resize(std::max<std::size_t>(*history.shown, 1));  // the next tick takes that moment again
      history.shown.reset();
    }
  };
  for (const Actor& part : {track, knob}) {
    scene.painter.SetLook(part, {.cornerRadius = 12});
    part.SignalTouched().Connect(&scene, follow);
  }
  history.moments.push_back(scene.stage.TakeSnapshot());
}

void Build(Scene& scene) {
  scene.AddPlanarWorld().SetBoundary(scene.AddActor("room", {320, 168}, {640, 336}, Color::TRANSPARENT));
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetElasticity(0.1F);
  scene.AddActor("floor", {320, 338}, {640, 4}, Palette::SOLID);
  for (int row = 0; row < 7; ++row) {
    for (int column = row; column < 7; ++column) {
      const Vector2 place(static_cast<float>(330 + 34 * column - 17 * row), static_cast<float>(320 - 32 * row));
      scene.AddActor("brick", place, {32, 32}, Palette::Accent(row)).EnableDynamics(config);
    }
  }
  config.SetShape(DynamicsShape::SPHERE);
  config.SetMass(30);
  scene.AddActor("ball", {40, 230}, {60, 60}, Palette::PAPER).EnableDynamics(config).SetLinearVelocity({620, -280, 0});
  AddSlider(scene);
  scene.script.Wait(1.8F).Drag({296, 368}, {100, 368}, 1.6F);
}

const Registration EXAMPLE({
    .name = "rewind",
    .title = "Rewind",
    .description = "A snapshot in each tick lets a slider run the crash backward. Once it is let go, every brick falls "
                   "as it did before.",
    .hint = "Drag the knob back.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

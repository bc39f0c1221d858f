#include "playback.h"

namespace Examples {

Playback::Playback(const std::string& name) : mScene(FindExample(name).size, mOutput) {
  FindExample(name).build(mScene);
}

Playback::Playback(const Example& example, std::ostream& output, DynamicsWorldConfig::Tuning tuning)
    : mScene(example.size, output) {
  mScene.tuning = tuning;
  example.build(mScene);
}

bool Playback::Step() {
  mScene.script.Advance(mScene, FRAME);
  return mScene.stage.Update(FRAME) || !mScene.script.IsFinished();
}

void Playback::Run(float seconds) {
  for (long frames = std::lround(seconds / FRAME); frames > 0; --frames) {
    Step();
  }
}

bool Playback::Finish(float maxSeconds) {
  for (long frames = std::lround(maxSeconds / FRAME); frames > 0; --frames) {
    if (!Step()) {
      return true;
    }
  }
  return false;
}

Actor Playback::Find(const std::string& name) const {
  if (Actor actor = mScene.stage.GetRootLayer().FindChildByName(name)) {
    return actor;
  }
  throw std::invalid_argument("The scene has no actor named \"" + name + "\"");
}

// On a stage of its own, so that it neither wakes the scene nor follows its camera.
void PaintInput(const Scene& scene, cairo_t* context) {
  const Scene overlay(scene.stage.GetSize(), scene.out);
  overlay.painter.SetBackground(Color::TRANSPARENT);
  for (const std::optional<Vector2>& finger : {scene.script.GetFinger(), scene.script.GetSecondFinger()}) {
    if (!finger) {
      continue;
    }
    const Actor ring = overlay.AddActor("finger", *finger, {32, 32}, Palette::Faded(Color::WHITE, 0.4F));
    overlay.painter.SetLook(ring, {.cornerRadius = 16, .outlineColor = Color::WHITE});
  }
  Vector2 place(scene.stage.GetSize().x - 42, 24);
  for (const std::string& key : scene.GetKeysDown()) {
    const Actor cap = overlay.AddActor(key, place, {60, 24}, Palette::PAPER);
    cap.SetLabel(key);
    overlay.painter.SetLook(cap, {.cornerRadius = 6, .labelSize = 13, .bold = true});
    place.x -= 66;
  }
  overlay.painter.Paint(overlay.stage, context);
}

}  // namespace Examples

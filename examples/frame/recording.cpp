#include "recording.h"

#include <dali-dynamics/cairo/gif-writer.h>

#include "playback.h"

namespace Examples {
namespace {

Cairo::Image Shoot(const Scene& scene, float scale) {
  Cairo::Image image = scene.painter.Render(scene.stage, scale);
  PaintInput(scene, image.GetContext());
  return image;
}

void RecordAnimation(Playback& playback, const std::filesystem::path& path, float seconds,
                     const RecordingSettings& settings) {
  constexpr float PAUSE_BEFORE_REPEAT = 0.8F;
  const float interval = Playback::FRAME * static_cast<float>(settings.framesInEach);
  Cairo::Image image = Shoot(playback.GetScene(), settings.scale);
  Cairo::GifWriter gif(path, settings.colors);
  bool finished = false;
  for (long left = std::lround(seconds / interval); left > 0 && !finished; --left) {
    gif.AddFrame(image, interval);
    finished = playback.Finish(interval);
    image = Shoot(playback.GetScene(), settings.scale);
  }
  gif.AddFrame(image, finished ? PAUSE_BEFORE_REPEAT : interval);
  gif.Finish();
}

}  // namespace

void ShowDebugOverlay(const Stage& stage, bool shown) {
  constexpr int MODES = DynamicsWorld::DEBUG_MODE_WIREFRAME | DynamicsWorld::DEBUG_MODE_CONTACT_POINTS |
                        DynamicsWorld::DEBUG_MODE_CONSTRAINTS;
  if (const DynamicsWorld world = stage.GetDynamicsWorld()) {
    world.SetDebugDrawMode(shown ? MODES : DynamicsWorld::DEBUG_MODE_NONE);
  }
}

void Record(const Example& example, const std::filesystem::path& path, const RecordingSettings& settings,
            std::ostream& output) {
  const std::filesystem::path format = path.extension();
  if (format != ".gif" && format != ".png" && format != ".svg") {
    throw std::invalid_argument("The output is " + path.string() + ", but must end in .gif, .png or .svg");
  }
  Playback playback(example, output, settings.tuning);
  const Scene& scene = playback.GetScene();
  const float seconds = settings.seconds.value_or(example.seconds);
  ShowDebugOverlay(scene.stage, settings.debug);
  if (format == ".gif") {
    RecordAnimation(playback, path, seconds, settings);
    return;
  }
  playback.Finish(seconds);
  if (format == ".png") {
    Shoot(scene, settings.scale).WritePng(path);
  } else {
    scene.painter.WriteSvg(scene.stage, path);
  }
}

}  // namespace Examples

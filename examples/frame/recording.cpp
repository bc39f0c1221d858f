#include "recording.h"

#include <dali-dynamics/cairo/gif-writer.h>

#include <fstream>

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

constexpr const char* GALLERY_INTRODUCTION = R"(# Gallery

`examples/run gallery` opens these in one window, with a live collision log, pause, single step and the debug overlay.
`examples/run NAME` starts at one of them, or records it where there is no display. The white ring is a scripted finger.

`examples/run pictures` writes this page and its pictures from the [examples](../examples/README.md).
)";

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
  Playback playback(example, output);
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

void WriteGalleryPage(const std::filesystem::path& manual, std::ostream& progress) {
  // Small enough to keep in the repository.
  const RecordingSettings settings{.seconds = {}, .scale = 0.75F, .colors = 63, .framesInEach = 2};
  std::filesystem::create_directories(manual / "pictures");
  std::ostringstream page;
  page << GALLERY_INTRODUCTION;
  std::uintmax_t total = 0;
  for (const auto& [name, example] : GetExamples()) {
    const std::filesystem::path picture = manual / "pictures" / (name + ".gif");
    std::ostringstream unread;
    Record(example, picture, settings, unread);
    total += file_size(picture);
    progress << picture.string() << ": " << file_size(picture) / 1000 << " kB\n" << std::flush;
    page << "\n## " << example.title << "\n\n![" << example.title << "](pictures/" << name << ".gif)\n\n"
         << example.description << "\n\n`examples/run " << name << "` · [" << name << ".cpp](../examples/" << name
         << ".cpp)" << (example.hint.empty() ? "" : " · ") << example.hint << '\n';
  }
  const std::filesystem::path path = manual / "gallery.md";
  if (!(std::ofstream(path) << page.str() << std::flush)) {
    throw std::runtime_error("Cannot write " + path.string());
  }
  progress << path.string() << ": " << total / 1000 << " kB of pictures\n";
}

}  // namespace Examples

#pragma once

#include <dali-dynamics/cairo/image.h>
#include <dali-dynamics/cairo/look.h>
#include <dali-dynamics/public-api/stage.h>

#include <string>

namespace DaliDynamics::Cairo {

/// Paints a stage as its last Update() left it: each visible actor in its colour, with its body's shape (or else its
/// rectangle) and its label, then the world's debug lines. A planar world is painted flat, in the order of the tree.
/// A 3D one is shaded, and painted from far to near. Copies share their settings; use them on one thread at a time.
class DALI_DYNAMICS_API Painter {
 public:
  /// With every default.
  Painter();

  /// Painted under the actors; a transparent one lets stages be layered. Default: a dark blue.
  void SetBackground(const Vector4& color) const;
  /// See SetBackground().
  Vector4 GetBackground() const;
  /// The font families of labels, best first, with commas between and no quotes: "Source Sans 3, serif".
  /// Default: "sans-serif".
  void SetFont(const std::string& families) const;
  /// See SetFont().
  std::string GetFont() const;
  /// The camera changes only the picture, not where a pointer hits, so keep the default if actors are touched.
  void SetCamera(const Camera& camera) const;
  /// See SetCamera().
  Camera GetCamera() const;
  /// Replaces the actor's whole look. This does not keep the actor alive, unless Look::draw holds it, and does not
  /// wake an idle stage, so ask your host for a new frame.
  void SetLook(const Actor& actor, const Look& look) const;
  /// The default look until one is set.
  Look GetLook(const Actor& actor) const;

  /// Paints the background and the stage over all of the context's clip. One unit of its user space is one px of the
  /// stage, so transform it to pan or zoom. Clears its path, and leaves the rest of its state as it was. If Cairo
  /// fails, this and the calls below throw a DaliException that names Cairo's error.
  void Paint(const Stage& stage, cairo_t* context) const;
  /// A new image of the whole stage, with `scale` pixels for each px. The stage needs a size from Stage::SetSize().
  Image Render(const Stage& stage, float scale = 1) const;
  /// Render(), then Image::WritePng().
  void WritePng(const Stage& stage, const std::filesystem::path& path, float scale = 1) const;
  /// Writes the whole stage, with one SVG unit for each px. Images are embedded, and labels stay text unless their font
  /// is scaled beyond 4096 px. Throws a DaliException that names the path and the reason if it cannot write.
  void WriteSvg(const Stage& stage, const std::filesystem::path& path) const;
  /// Updates the stage until it is idle, or for `maxSeconds` of its time, and writes what happens at 25 frames a
  /// second, with `scale` pixels for each px.
  void RecordGif(const Stage& stage, const std::filesystem::path& path, float maxSeconds = 10, float scale = 1) const;

 private:
  struct State;
  std::shared_ptr<State> mState;
};

}  // namespace DaliDynamics::Cairo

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
  /// The font families of labels, with commas between. Default: "sans-serif".
  void SetFont(const std::string& families) const;
  /// See SetFont().
  std::string GetFont() const;
  /// Pointer positions are not projected, so leave the default where actors are touched.
  void SetCamera(const Camera& camera) const;
  /// See SetCamera().
  Camera GetCamera() const;
  /// Does not keep the actor alive, unless the look's function holds it, and does not wake its stage.
  void SetLook(const Actor& actor, const Look& look) const;
  /// The default look until one is set.
  Look GetLook(const Actor& actor) const;

  /// Paints all of the context's clip, taking its user space for stage coordinates. Clears its path, and leaves the
  /// rest of its state as it was.
  void Paint(const Stage& stage, cairo_t* context) const;
  /// A new image of the whole stage, with `scale` pixels for each px. The stage needs a size.
  Image Render(const Stage& stage, float scale = 1) const;
  /// Render(), then Image::WritePng().
  void WritePng(const Stage& stage, const std::filesystem::path& path, float scale = 1) const;
  /// Writes curves, and labels as text. Images are embedded. Throws a DaliException that names the path and the reason
  /// if it cannot.
  void WriteSvg(const Stage& stage, const std::filesystem::path& path) const;
  /// Updates the stage until it is idle, or for `maxSeconds`, and writes what happens at 25 frames a second.
  void RecordGif(const Stage& stage, const std::filesystem::path& path, float maxSeconds = 10, float scale = 1) const;

 private:
  struct State;
  std::shared_ptr<State> mState;
};

}  // namespace DaliDynamics::Cairo

#pragma once

#include <cairo.h>
#include <dali-dynamics/public-api/dynamics-shape.h>
#include <dali-dynamics/public-api/export.h>
#include <dali-dynamics/public-api/vector2.h>
#include <dali-dynamics/public-api/vector4.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace DaliDynamics::Cairo {

/// Pixels in memory, to paint on. Copies share them. A "pixel" is one of the image's, and "px" is the stage's unit.
class DALI_DYNAMICS_API Image {
 public:
  static constexpr int MAX_SIDE = 16384;  ///< the largest width or height, in pixels

  /// A transparent image for a stage of `size` px, with `scale` pixels for each px.
  explicit Image(const Vector2& size, float scale = 1);
  /// Reads a file, at a scale of 1. Throws a DaliException that names the path and the reason if it cannot.
  static Image ReadPng(const std::filesystem::path& path);
  /// Draws a whole SVG file, centred, to fit that many pixels. It loads nothing from outside the file. It throws as
  /// ReadPng() does, and where the library was built without librsvg.
  static Image ReadSvg(const std::filesystem::path& path, const Vector2& size);

  /// In pixels.
  int GetWidth() const;
  /// In pixels.
  int GetHeight() const;
  /// Draws on the image, in px from its top left corner. Valid while the image lives.
  cairo_t* GetContext() const { return mContext.get(); }
  /// Row by row from the top, as premultiplied 0xAARRGGBB. Valid while the image lives.
  std::span<const std::uint32_t> GetPixels() const;
  /// The colour of the pixel in column x from the left and row y from the top. From 0 to 1, and not premultiplied.
  Vector4 GetPixel(int x, int y) const;
  /// Throws a DaliException that names the path and the reason if it cannot be written.
  void WritePng(const std::filesystem::path& path) const;

 private:
  std::shared_ptr<cairo_t> mContext;
};

/// The outline of an image that is drawn `size` px large. See DynamicsShape::NewFromAlpha().
DALI_DYNAMICS_API DynamicsShape NewImageShape(const Image& image, const Vector3& size, float tolerance = 1);

}  // namespace DaliDynamics::Cairo

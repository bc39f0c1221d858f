#include <dali-dynamics/cairo/image.h>

#include <algorithm>

#include "output-file.h"
#include "output.h"

namespace DaliDynamics::Cairo {

Image::Image(const Vector2& size, float scale) {
  Adaptor::RequireRange("Cairo::Image", "scale", scale, 1e-3, 1e3);
  const float width = std::round(size.x * scale);
  const float height = std::round(size.y * scale);
  Adaptor::RequireRange("Cairo::Image", "the width in pixels", width, 1, MAX_SIDE);
  Adaptor::RequireRange("Cairo::Image", "the height in pixels", height, 1, MAX_SIDE);
  const std::shared_ptr<cairo_surface_t> surface(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(width), static_cast<int>(height)),
      cairo_surface_destroy);
  mContext.reset(cairo_create(surface.get()), cairo_destroy);
  if (const cairo_status_t status = cairo_status(GetContext()); status != CAIRO_STATUS_SUCCESS) {
    Adaptor::Refuse("Cairo::Image", cairo_status_to_string(status));
  }
  cairo_scale(GetContext(), scale, scale);
}

int Image::GetWidth() const { return cairo_image_surface_get_width(cairo_get_target(GetContext())); }

int Image::GetHeight() const { return cairo_image_surface_get_height(cairo_get_target(GetContext())); }

std::span<const std::uint32_t> Image::GetPixels() const {
  cairo_surface_t* surface = cairo_get_target(GetContext());
  cairo_surface_flush(surface);
  // Rows of 32-bit pixels have no padding.
  return {reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface)),
          static_cast<std::size_t>(GetWidth()) * GetHeight()};
}

Vector4 Image::GetPixel(int x, int y) const {
  Adaptor::RequireRange("Image::GetPixel", "x", x, 0, GetWidth() - 1);
  Adaptor::RequireRange("Image::GetPixel", "y", y, 0, GetHeight() - 1);
  const std::uint32_t pixel = GetPixels()[y * GetWidth() + x];
  const auto channel = [pixel](unsigned shift) { return static_cast<float>((pixel >> shift) & 0xFFU); };
  const float alpha = channel(24);
  return alpha > 0 ? Vector4(channel(16) / alpha, channel(8) / alpha, channel(0) / alpha, alpha / 255) : Vector4();
}

DynamicsShape NewImageShape(const Image& image, const Vector3& size, float tolerance) {
  std::vector<std::uint8_t> alpha(image.GetPixels().size());
  std::ranges::transform(image.GetPixels(), alpha.begin(),
                         [](std::uint32_t pixel) { return static_cast<std::uint8_t>(pixel >> 24U); });
  return DynamicsShape::NewFromAlpha(alpha, image.GetWidth(), image.GetHeight(), size, tolerance);
}

std::string EncodePng(const char* call, const Image& image) {
  std::string bytes;
  const cairo_status_t status = cairo_surface_write_to_png_stream(cairo_get_target(image.GetContext()),
                                                                  AppendBytes<cairo_status_t, unsigned>, &bytes);
  if (status != CAIRO_STATUS_SUCCESS) {
    Adaptor::Refuse(call, "cannot encode an image: ", cairo_status_to_string(status));
  }
  return bytes;
}

void Image::WritePng(const std::filesystem::path& path) const {
  const std::string bytes = EncodePng("WritePng", *this);
  WriteOutput("WritePng", path, bytes);
}

}  // namespace DaliDynamics::Cairo

#include <dali-dynamics/cairo/image.h>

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

Image Image::ReadPng(const std::filesystem::path& path) {
  constexpr const char* CALL = "Image::ReadPng";
  if (!std::ifstream(path)) {
    const std::string reason = std::generic_category().message(errno);
    Adaptor::Refuse(CALL, "cannot read ", path, ": ", reason);
  }
  const std::shared_ptr<cairo_surface_t> file(cairo_image_surface_create_from_png(path.c_str()), cairo_surface_destroy);
  const int width = cairo_image_surface_get_width(file.get());
  const int height = cairo_image_surface_get_height(file.get());
  // Cairo reports most damage as a lack of memory.
  if (cairo_surface_status(file.get()) != CAIRO_STATUS_SUCCESS || std::max(width, height) > MAX_SIDE) {
    Adaptor::Refuse(CALL, "cannot read ", path, ": it must be a whole PNG, of up to ", MAX_SIDE, " pixels either way");
  }
  Image image({static_cast<float>(width), static_cast<float>(height)});
  cairo_set_source_surface(image.GetContext(), file.get(), 0, 0);
  cairo_paint(image.GetContext());
  cairo_set_source_rgb(image.GetContext(), 0, 0, 0);
  return image;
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

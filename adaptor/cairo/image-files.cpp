#include <dali-dynamics/cairo/image.h>
#include <gio/gio.h>
#ifdef DALI_DYNAMICS_HAS_RSVG
#include <librsvg/rsvg.h>
#endif

#include <array>
#include <fstream>

#include "../common/refusal.h"
#include "output-file.h"

namespace DaliDynamics::Cairo {
namespace {

void RequireReadable(const char* call, const std::filesystem::path& path) {
  if (!std::ifstream(path)) {
    const std::string reason = std::generic_category().message(errno);
    Adaptor::Refuse(call, "cannot read ", Quoted(path), ": ", reason);
  }
}

// Guesses a file's MIME type, such as "image/jpeg", from its first bytes.
std::string GuessFormat(const std::filesystem::path& path) {
  std::array<char, 4096> start{};
  const std::streamsize length = std::ifstream(path, std::ios::binary).read(start.data(), start.size()).gcount();
  const std::unique_ptr<char, decltype(&g_free)> type(
      g_content_type_guess(nullptr, reinterpret_cast<const guchar*>(start.data()), length, nullptr), g_free);
  return type.get();
}

}  // namespace

Image Image::ReadPng(const std::filesystem::path& path) {
  constexpr const char* CALL = "Image::ReadPng";
  RequireReadable(CALL, path);
  const std::shared_ptr<cairo_surface_t> file(cairo_image_surface_create_from_png(path.c_str()), cairo_surface_destroy);
  const int width = cairo_image_surface_get_width(file.get());
  const int height = cairo_image_surface_get_height(file.get());
  // Cairo reports most damage as a lack of memory.
  if (cairo_surface_status(file.get()) != CAIRO_STATUS_SUCCESS || std::max(width, height) > MAX_SIDE) {
    Adaptor::Refuse(CALL, "cannot read ", Quoted(path), ": it must be a whole PNG, of up to ", MAX_SIDE,
                    " pixels either way. It looks like ", GuessFormat(path));
  }
  Image image({static_cast<float>(width), static_cast<float>(height)});
  cairo_set_source_surface(image.GetContext(), file.get(), 0, 0);
  cairo_paint(image.GetContext());
  cairo_set_source_rgb(image.GetContext(), 0, 0, 0);
  return image;
}

Image Image::ReadSvg(const std::filesystem::path& path, const Vector2& size) {
  constexpr const char* CALL = "Image::ReadSvg";
  RequireReadable(CALL, path);
  Adaptor::RequireRange(CALL, "size.x", size.x, 1, MAX_SIDE);
  Adaptor::RequireRange(CALL, "size.y", size.y, 1, MAX_SIDE);
#ifdef DALI_DYNAMICS_HAS_RSVG
  Image image(size);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GFile) file = g_file_new_for_path(path.c_str());
  g_autoptr(GFileInputStream) stream = g_file_read(file, nullptr, &error);
  // Without a base file, librsvg loads nothing but data: URLs.
  const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> owner(
      stream != nullptr
          ? rsvg_handle_new_from_stream_sync(G_INPUT_STREAM(stream), nullptr, RSVG_HANDLE_FLAGS_NONE, nullptr, &error)
          : nullptr,
      g_object_unref);
  RsvgHandle* svg = owner.get();
  if (svg == nullptr) {
    Adaptor::Refuse(CALL, "cannot read ", Quoted(path), ": it must be a whole SVG. It looks like ", GuessFormat(path),
                    ". ", g_strchomp(error->message));
  }
  rsvg_handle_set_dpi(svg, 96);
  // An SVG with an intrinsic size is scaled uniformly to fit, even if it has no viewBox or asks to be stretched.
  RsvgRectangle viewport{0, 0, static_cast<double>(image.GetWidth()), static_cast<double>(image.GetHeight())};
  cairo_t* context = image.GetContext();
  cairo_save(context);
  if (RsvgRectangle own{}; rsvg_handle_get_intrinsic_size_in_pixels(svg, &own.width, &own.height) != FALSE &&
                           own.width > 0 && own.height > 0) {
    const double scale = std::min(viewport.width / own.width, viewport.height / own.height);
    cairo_translate(context, (viewport.width - own.width * scale) / 2, (viewport.height - own.height * scale) / 2);
    cairo_scale(context, scale, scale);
    viewport = own;
  }
  if (rsvg_handle_render_document(svg, context, &viewport, &error) == FALSE) {
    Adaptor::Refuse(CALL, "cannot draw ", Quoted(path), ": ", error->message);
  }
  cairo_restore(context);
  return image;
#else
  Adaptor::Refuse(CALL, "this library was built without librsvg; install librsvg2-dev, and build it again");
#endif
}

}  // namespace DaliDynamics::Cairo

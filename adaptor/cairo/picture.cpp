#include "picture.h"

#include "context.h"

namespace DaliDynamics::Cairo {
namespace {

cairo_matrix_t Inverted(cairo_matrix_t matrix) {
  cairo_matrix_invert(&matrix);
  return matrix;
}

void UseImage(cairo_t* context, const Image& image, const cairo_matrix_t& toImage) {
  cairo_set_source_surface(context, cairo_get_target(image.GetContext()), 0, 0);
  cairo_pattern_set_matrix(cairo_get_source(context), &toImage);
  // Without padding, a magnified image would fade toward its edges.
  cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD);
}

// Pixman has 16 bits for coordinates in the source image, and paints nothing or fails beyond that range.
bool FitsPixman(const View& shown, const cairo_matrix_t& pixelsToImage) {
  constexpr double FARTHEST = 30000;
  // Cairo moves the matrix's offset into the device's space, which can magnify it if the image is much stretched.
  const double stretch = MostStretch(pixelsToImage);
  const double offset = Point(pixelsToImage.x0, pixelsToImage.y0).Length();
  if (stretch > 4 * LeastStretch(pixelsToImage) && offset * (1 + stretch) > FARTHEST) {
    return false;
  }
  const Bounds reach = Bounds{{}, {}}.Grown(FARTHEST);
  return std::ranges::all_of(Transformed(shown.GetPixels().Grown(1).GetOutline(), pixelsToImage),
                             [&](const Knot& corner) { return reach.Contains(corner.point); });
}

Image Shrunk(const Image& image, const Point& scale) {
  Image small({static_cast<float>(std::ceil(image.GetWidth() * scale.x)),
               static_cast<float>(std::ceil(image.GetHeight() * scale.y))});
  // A side of one pixel is the same at any scale.
  UseImage(
      small.GetContext(), image,
      {std::min<double>(1 / scale.x, image.GetWidth()), 0, 0, std::min<double>(1 / scale.y, image.GetHeight()), 0, 0});
  cairo_paint(small.GetContext());
  return small;
}

}  // namespace

Contour OutlinePicture(const Picture& picture) {
  return Transformed(Bounds{{}, Point(picture.image.GetWidth(), picture.image.GetHeight())}.GetOutline(),
                     picture.matrix);
}

void PaintPicture(const Picture& picture, const View& view, cairo_t* context) {
  const Point size(picture.image.GetWidth(), picture.image.GetHeight());
  const cairo_matrix_t toPixels = Chain(picture.matrix, view.GetMatrix());
  if (!(LeastStretch(Chain({size.x, 0, 0, size.y, 0, 0}, toPixels)) >= View::THINNEST)) {
    return;
  }
  std::vector<Contour> edge{OutlinePicture(picture)};
  view.Clip(edge);
  TraceContours(edge, context);
  cairo_clip(context);
  const View shown(context);
  if (shown.GetPixels().GetRadius() == 0) {
    return;
  }
  const cairo_matrix_t fromPixels = Inverted(toPixels);
  if (FitsPixman(shown, fromPixels)) {
    UseImage(context, picture.image, Inverted(picture.matrix));
  } else {
    // Shrink the image to at most one of its pixels for each pixel of the view.
    const Point scale(std::min(1.0, 1 / std::hypot(fromPixels.xx, fromPixels.xy)),
                      std::min(1.0, 1 / std::hypot(fromPixels.yx, fromPixels.yy)));
    UseImage(context, Shrunk(picture.image, scale), Chain(Inverted(picture.matrix), {scale.x, 0, 0, scale.y, 0, 0}));
  }
  cairo_paint_with_alpha(context, picture.opacity);
}

}  // namespace DaliDynamics::Cairo

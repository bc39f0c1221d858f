#include "content.h"

namespace DaliDynamics::Cairo {
namespace {

// A matrix that squashes things flat would put a Cairo context into its error state for good.
std::optional<cairo_matrix_t> ToMatrix(const Space& space) {
  const double area = std::abs(double{space.x.x} * space.y.y - double{space.x.y} * space.y.x);
  if (area < 1e-9 || area > 1e12) {
    return std::nullopt;
  }
  return cairo_matrix_t{space.x.x, space.x.y, space.y.x, space.y.y, space.origin.x, space.origin.y};
}

// From an image's pixels to a box about the origin.
Space FitImage(const Image& image, Fit fit, const Vector2& box) {
  const Vector2 pixels(static_cast<float>(image.GetWidth()), static_cast<float>(image.GetHeight()));
  Vector2 scale(box.x / pixels.x, box.y / pixels.y);
  if (fit != Fit::STRETCH) {
    scale = Vector2::ONE * (fit == Fit::COVER ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
  }
  return {Vector3(pixels) * Vector3(scale) / -2, Vector3::XAXIS * scale.x, Vector3::YAXIS * scale.y};
}

}  // namespace

void AddContent(const Actor& actor, const Look& look, const Space& space, const Vector2& size,
                const std::vector<Contour>& edge, const Bounds& area, Drawing& drawing) {
  Bounds bounds;
  for (const Contour& contour : edge) {
    bounds.Add(contour);
  }
  const float opacity = actor.GetCurrentColor().a;
  if (look.image && opacity > 0 && bounds.Overlaps(area)) {
    if (const std::optional matrix = ToMatrix(space * FitImage(*look.image, look.imageFit, size))) {
      drawing.insert(drawing.end(), {ClipStart{edge}, Picture{*look.image, *matrix, opacity}, ClipEnd{}});
    }
  }
  if (const std::optional matrix = ToMatrix(space); matrix && look.draw) {
    drawing.emplace_back(Content{look.draw, actor, *matrix});
  }
}

}  // namespace DaliDynamics::Cairo

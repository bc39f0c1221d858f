#include "content.h"

namespace DaliDynamics::Cairo {
namespace {

// A matrix that squashes things flat would put a Cairo context into its error state for good.
bool IsInvertible(const cairo_matrix_t& matrix) {
  const double area = std::abs(Determinant(matrix));
  return area >= 1e-9 && std::isfinite(area) && std::isfinite(matrix.x0 + matrix.y0);
}

// From an image's pixels to a box about the origin.
cairo_matrix_t FitImage(const Image& image, Fit fit, const Vector2& box) {
  const Point pixels(image.GetWidth(), image.GetHeight());
  Point scale(box.x / pixels.x, box.y / pixels.y);
  if (fit != Fit::STRETCH) {
    scale = Point(1, 1) * (fit == Fit::COVER ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
  }
  return {scale.x, 0, 0, scale.y, pixels.x * scale.x / -2, pixels.y * scale.y / -2};
}

}  // namespace

void AddContent(const Actor& actor, const Look& look, const Space& space, const Vector2& size,
                const std::vector<Contour>& edge, const Bounds& area, Drawing& drawing) {
  Bounds bounds;
  for (const Contour& contour : edge) {
    bounds.Add(contour);
  }
  const float opacity = actor.GetCurrentColor().a;
  const cairo_matrix_t toStage = space.GetMatrix();
  if (look.image && opacity > 0 && bounds.Overlaps(area)) {
    if (const cairo_matrix_t matrix = Chain(FitImage(*look.image, look.imageFit, size), toStage);
        IsInvertible(matrix)) {
      drawing.insert(drawing.end(), {ClipStart{edge}, Picture{*look.image, matrix, opacity}, ClipEnd{}});
    }
  }
  // What Look::draw draws goes to Cairo unclipped, and beyond this scale none of it would be in Cairo's range.
  constexpr double MOST_MAGNIFIED_AREA = 1e12;
  if (look.draw && IsInvertible(toStage) && std::abs(Determinant(toStage)) <= MOST_MAGNIFIED_AREA) {
    drawing.emplace_back(Content{look.draw, actor, toStage});
  }
}

}  // namespace DaliDynamics::Cairo

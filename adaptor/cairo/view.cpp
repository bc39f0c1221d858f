#include "view.h"

#include <array>
#include <functional>

#include "cut-polygon.h"

namespace DaliDynamics::Cairo {
namespace {

using Cubic = std::array<Point, 4>;
// Whether a curve within these bounds must be flattened accurately. If not, its chord replaces it.
using Matters = std::function<bool(const Bounds&)>;

// Flattens a cubic by de Casteljau subdivision, and adds all its points but the first to the polygon.
void FlattenCubic(const Cubic& cubic, double tolerance, const Matters& matters, std::vector<Point>& polygon) {
  const auto& [a, b, c, d] = cubic;
  Bounds bounds;
  for (const Point& point : cubic) {
    bounds.Add(point);
  }
  const double bend = std::max((a - b * 2 + c).Length(), (b - c * 2 + d).Length());
  const double rounding = 16 * std::numeric_limits<double>::epsilon() * a.Length();
  if (bend <= tolerance + rounding || !matters(bounds)) {
    polygon.push_back(d);
    return;
  }
  const Point middle = (a + (b + c) * 3 + d) * 0.125;
  FlattenCubic({a, (a + b) * 0.5, (a + b * 2 + c) * 0.25, middle}, tolerance, matters, polygon);
  FlattenCubic({middle, (b + c * 2 + d) * 0.25, (c + d) * 0.5, d}, tolerance, matters, polygon);
}

// Gives nothing for a contour that is not finite, as under nested scales that overflow.
std::vector<Point> Flatten(const Contour& contour, double tolerance, const Matters& matters) {
  const Bounds finite = Bounds{{}, {}}.Grown(1e300);
  std::vector<Point> polygon;
  for (std::size_t index = 0; index < contour.size(); ++index) {
    const Knot& from = contour[index];
    const Knot& to = contour[(index + 1) % contour.size()];
    const Cubic cubic{from.point, from.after, to.before, to.point};
    if (!std::ranges::all_of(cubic, [&](const Point& point) { return finite.Contains(point); })) {
      return {};
    }
    if (IsStraight(from, to)) {
      polygon.push_back(to.point);
    } else {
      FlattenCubic(cubic, tolerance, matters, polygon);
    }
  }
  return polygon;
}

std::vector<Point> CutToBox(std::vector<Point> polygon, const Bounds& box) {
  for (double Point::* const axis : {&Point::x, &Point::y}) {
    for (const double inward : {1.0, -1.0}) {
      const double edge = (inward > 0 ? box.least : box.most).*axis;
      const auto depthOf = [&](const Point& point) { return (point.*axis - edge) * inward; };
      const auto between = [&](const Point& from, const Point& to, double share) {
        Point crossing = from + (to - from) * share;
        crossing.*axis = edge;  // set exactly, because the rounding error may be large
        return crossing;
      };
      polygon = CutPolygon(polygon, depthOf, between);
    }
  }
  return polygon;
}

Contour OutlineSegment(const Point& from, const Point& to, double width, double tolerance) {
  const double length = (to - from).Length();
  const Point way = length > 0 ? (to - from) * (1 / length) : Point(1, 0);
  const Point middle = (from + to) * 0.5;
  return Transformed(RoundedRectangle({length + width, width}, width / 2, tolerance),
                     {way.x, way.y, -way.y, way.x, middle.x, middle.y});
}

Bounds GetClipExtents(cairo_t* context) {
  Bounds bounds;
  cairo_clip_extents(context, &bounds.least.x, &bounds.least.y, &bounds.most.x, &bounds.most.y);
  return bounds;
}

}  // namespace

View::View(const Vector2& size) : mArea{{}, size}, mPixels(mArea) {}

View::View(cairo_t* context) {
  cairo_matrix_t deviceScale{1, 0, 0, 1, 0, 0};
  cairo_surface_get_device_scale(cairo_get_group_target(context), &deviceScale.xx, &deviceScale.yy);
  cairo_get_matrix(context, &mToPixels);
  mToPixels = Chain(mToPixels, deviceScale);
  mToStage = mToPixels;
  cairo_matrix_invert(&mToStage);
  mPixelSize = 1 / MostStretch(mToPixels);

  cairo_save(context);
  cairo_identity_matrix(context);
  const Bounds clip = GetClipExtents(context);
  cairo_restore(context);
  // A recording surface may have no bounds, but Cairo's coordinates wrap round at 2²³.
  constexpr double FARTHEST = 1U << 22U;
  for (const Point& corner : {clip.least, clip.most}) {
    mPixels.Add({std::clamp(corner.x * deviceScale.xx, -FARTHEST, FARTHEST),
                 std::clamp(corner.y * deviceScale.yy, -FARTHEST, FARTHEST)});
  }
  mArea.Add(Transformed(mPixels.GetOutline(), mToStage));
}

bool View::IsWithin(const Contour& contour, double pixels) const {
  const Bounds box = mPixels.Grown(pixels);
  const auto isIn = [&](const Point& point) { return box.Contains(Transformed(point, mToPixels)); };
  return std::ranges::all_of(
      contour, [&](const Knot& knot) { return isIn(knot.before) && isIn(knot.point) && isIn(knot.after); });
}

void View::Clip(std::vector<Contour>& contours, double margin) const {
  constexpr double UNSEEN = 2;  // pixels; the edges that cutting makes lie beyond all anti-aliasing
  const Bounds box = mPixels.Grown(margin + UNSEEN);
  for (Contour& contour : contours) {
    if (!IsWithin(contour, GUARD_BAND)) {
      const std::vector<Point> polygon = Flatten(Transformed(contour, mToPixels), GetTolerance() / mPixelSize,
                                                 [&](const Bounds& piece) { return piece.Overlaps(box); });
      contour = Transformed(ContourThrough(CutToBox(polygon, box)), mToStage);
    }
  }
  std::erase_if(contours, [](const Contour& contour) { return contour.empty(); });
}

std::vector<Contour> View::OutlineStroke(const std::vector<Contour>& contours, double width) const {
  const Point center = mArea.GetCenter();
  const double radius = mArea.GetRadius();
  // Whether the stroke's edge may cross the view. The stroke of a nearer curve covers the whole view, and that of a
  // farther one covers none of it.
  const auto edgeMayShow = [&](const Bounds& piece) {
    return std::abs((piece.GetCenter() - center).Length() - width / 2) < radius + piece.GetRadius();
  };
  // The tolerance is no finer than the precision of the float that holds the width. That bounds the number of segments.
  const double tolerance = std::max(GetTolerance(), (width + radius) * std::numeric_limits<float>::epsilon() / 4);
  std::vector<Contour> segments;
  for (const Contour& contour : contours) {
    const std::vector<Point> polygon = Flatten(contour, tolerance, edgeMayShow);
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      const Point& from = polygon[index];
      const Point& to = polygon[(index + 1) % polygon.size()];
      if ((from - center).Length() + radius < width / 2) {
        return {mArea.Grown(radius).GetOutline()};
      }
      segments.push_back(OutlineSegment(from, to, width, tolerance));
    }
  }
  return segments;
}

}  // namespace DaliDynamics::Cairo

#include "output.h"

namespace DaliDynamics::Cairo {
namespace {

void UseColor(cairo_t* context, const Vector4& color) {
  cairo_set_source_rgba(context, color.r, color.g, color.b, color.a);
}

// Cairo's fixed-point coordinates wrap round at 2²³ pixels, which a very long floor can reach.
double Representable(float coordinate) { return std::clamp(coordinate, -5e5F, 5e5F); }

void TraceContour(const Contour& contour, cairo_t* context) {
  if (contour.empty()) {
    return;
  }
  const Knot* from = &contour.back();
  cairo_move_to(context, Representable(from->point.x), Representable(from->point.y));
  for (const Knot& to : contour) {
    if (IsStraight(*from, to)) {
      cairo_line_to(context, Representable(to.point.x), Representable(to.point.y));
    } else {
      cairo_curve_to(context, Representable(from->after.x), Representable(from->after.y), Representable(to.before.x),
                     Representable(to.before.y), Representable(to.point.x), Representable(to.point.y));
    }
    from = &to;
  }
  cairo_close_path(context);
}

double PixelWidth(cairo_t* context) {
  double x = 1;
  double y = 0;
  cairo_device_to_user_distance(context, &x, &y);
  return std::hypot(x, y);
}

void PaintFigure(const Figure& figure, cairo_t* context) {
  for (const Contour& contour : figure.contours) {
    TraceContour(contour, context);
  }
  if (figure.fill.a > 0) {
    UseColor(context, figure.fill);
    cairo_fill_preserve(context);
  }
  if (figure.stroke.a > 0) {
    UseColor(context, figure.stroke);
    cairo_set_line_width(context, std::max<double>(figure.strokeWidth, figure.closesSeams ? PixelWidth(context) : 0));
    cairo_stroke_preserve(context);
  }
  cairo_new_path(context);
}

}  // namespace

void PaintDrawing(const Drawing& drawing, Style& style, cairo_t* context) {
  cairo_save(context);
  cairo_new_path(context);
  cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING);
  cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(context, nullptr, 0, 0);
  UseColor(context, style.background);
  cairo_paint(context);
  for (const auto& mark : drawing) {
    if (const auto* text = std::get_if<Text>(&mark)) {
      UseColor(context, text->color);
      style.typesetter.Draw(*text, context);
    } else {
      PaintFigure(std::get<Figure>(mark), context);
    }
  }
  cairo_restore(context);
}

}  // namespace DaliDynamics::Cairo

#include "../refusal.h"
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

void TraceContours(const std::vector<Contour>& contours, cairo_t* context) {
  for (const Contour& contour : contours) {
    TraceContour(contour, context);
  }
}

void PaintPicture(const Picture& picture, cairo_t* context) {
  cairo_save(context);
  cairo_transform(context, &picture.matrix);
  cairo_rectangle(context, 0, 0, picture.image.GetWidth(), picture.image.GetHeight());
  cairo_clip(context);
  cairo_set_source_surface(context, cairo_get_target(picture.image.GetContext()), 0, 0);
  // Or a magnified image would fade toward its edges.
  cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD);
  cairo_paint_with_alpha(context, picture.opacity);
  cairo_restore(context);
}

void PaintFigure(const Figure& figure, cairo_t* context) {
  TraceContours(figure.contours, context);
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

void PaintContent(const Content& content, cairo_t* context) {
  cairo_transform(context, &content.matrix);
  cairo_set_source_rgb(context, 0, 0, 0);
  cairo_set_line_width(context, 2);
  content.draw(context, content.actor);
  cairo_new_path(context);
  if (const cairo_status_t status = cairo_status(context); status != CAIRO_STATUS_SUCCESS) {
    Adaptor::Refuse("Look::draw", "the function for actor \"", content.actor.GetName(),
                    "\" left its context in error: ", cairo_status_to_string(status));
  }
}

void PaintDrawing(const Drawing& drawing, Style& style, cairo_t* context) {
  // The stack restores the context even if a look's function throws.
  std::vector<std::unique_ptr<cairo_t, decltype(&cairo_restore)>> saved;
  const auto save = [&] {
    cairo_save(context);
    saved.emplace_back(context, cairo_restore);
  };
  save();
  cairo_new_path(context);
  cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING);
  cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(context, nullptr, 0, 0);
  UseColor(context, style.background);
  cairo_paint(context);
  for (const auto& mark : drawing) {
    if (const auto* figure = std::get_if<Figure>(&mark)) {
      PaintFigure(*figure, context);
    } else if (const auto* text = std::get_if<Text>(&mark)) {
      UseColor(context, text->color);
      style.typesetter.Draw(*text, context);
    } else if (const auto* picture = std::get_if<Picture>(&mark)) {
      PaintPicture(*picture, context);
    } else if (const auto* content = std::get_if<Content>(&mark)) {
      save();
      PaintContent(*content, context);
      saved.pop_back();
    } else if (const auto* clip = std::get_if<ClipStart>(&mark)) {
      save();
      TraceContours(clip->contours, context);
      cairo_clip(context);
    } else {
      saved.pop_back();
    }
  }
}

}  // namespace DaliDynamics::Cairo

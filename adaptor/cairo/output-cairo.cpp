#include "../common/refusal.h"
#include "context.h"
#include "output.h"
#include "picture.h"

namespace DaliDynamics::Cairo {
namespace {

void UseColor(cairo_t* context, const Vector4& color) {
  cairo_set_source_rgba(context, color.r, color.g, color.b, color.a);
}

void PaintFigure(const Figure& figure, const View& view, cairo_t* context) {
  TraceContours(figure.contours, context);
  if (figure.fill.a > 0) {
    UseColor(context, figure.fill);
    cairo_fill_preserve(context);
  }
  if (figure.stroke.a > 0) {
    UseColor(context, figure.stroke);
    cairo_set_line_width(context, std::max(figure.strokeWidth, figure.closesSeams ? view.GetPixelSize() : 0));
    cairo_stroke_preserve(context);
  }
  cairo_new_path(context);
}

}  // namespace

void PaintContent(const Content& content, cairo_t* context) {
  cairo_transform(context, &content.matrix);
  cairo_set_source_rgb(context, 0, 0, 0);
  cairo_set_line_width(context, 2);
  if (content.opacity < 1) {
    cairo_push_group(context);
    // The group ends even if the function throws.
    const auto paint = [&content](cairo_t* grouped) {
      cairo_pop_group_to_source(grouped);
      cairo_paint_with_alpha(grouped, content.opacity);
    };
    const std::unique_ptr<cairo_t, decltype(paint)> group(context, paint);
    content.draw(context, content.actor);
  } else {
    content.draw(context, content.actor);
  }
  cairo_new_path(context);
  if (const cairo_status_t status = cairo_status(context); status != CAIRO_STATUS_SUCCESS) {
    Adaptor::Refuse("Look::draw", "the function for actor \"", content.actor.GetName(),
                    "\" left its context in error: ", cairo_status_to_string(status));
  }
}

void PaintDrawing(const Drawing& drawing, const View& view, Style& style, cairo_t* context) {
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
    // Stop at the first error, or it would be blamed on the next Look::draw function.
    if (cairo_status(context) != CAIRO_STATUS_SUCCESS) {
      return;
    }
    if (const auto* figure = std::get_if<Figure>(&mark)) {
      PaintFigure(*figure, view, context);
    } else if (const auto* text = std::get_if<Text>(&mark)) {
      UseColor(context, text->color);
      style.typesetter.Draw(*text, view, context);
    } else if (const auto* picture = std::get_if<Picture>(&mark)) {
      save();
      PaintPicture(*picture, view, context);
      saved.pop_back();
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

#include "context.h"

#include <memory>
#include <span>

#include "../common/refusal.h"

namespace DaliDynamics::Cairo {

void TraceContours(const std::vector<Contour>& contours, cairo_t* context) {
  for (const Contour& contour : contours) {
    if (contour.empty()) {
      continue;
    }
    const Knot* from = &contour.back();
    cairo_move_to(context, from->point.x, from->point.y);
    for (const Knot& to : contour) {
      if (IsStraight(*from, to)) {
        cairo_line_to(context, to.point.x, to.point.y);
      } else {
        cairo_curve_to(context, from->after.x, from->after.y, to.before.x, to.before.y, to.point.x, to.point.y);
      }
      from = &to;
    }
    cairo_close_path(context);
  }
}

std::vector<Contour> TakeContours(cairo_t* context) {
  const std::shared_ptr<cairo_path_t> path(cairo_copy_path(context), cairo_path_destroy);
  cairo_new_path(context);
  const std::span data(path->data, path->num_data);
  std::vector<Contour> contours;
  for (std::size_t at = 0; at < data.size(); at += data[at].header.length) {
    const auto point = [&](std::size_t index) { return Point(data[at + index].point.x, data[at + index].point.y); };
    if (data[at].header.type == CAIRO_PATH_MOVE_TO) {
      contours.push_back({Corner(point(1))});
    } else if (data[at].header.type == CAIRO_PATH_LINE_TO) {
      contours.back().push_back(Corner(point(1)));
    } else if (data[at].header.type == CAIRO_PATH_CURVE_TO) {
      contours.back().back().after = point(1);
      contours.back().push_back({point(2), point(3), point(3)});
    }
  }
  std::erase_if(contours, [](const Contour& contour) { return contour.size() < 2; });
  return contours;
}

void RequireCairoSuccess(const char* call, cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) {
    Adaptor::Refuse(call, "Cairo failed: ", cairo_status_to_string(status));
  }
}

}  // namespace DaliDynamics::Cairo

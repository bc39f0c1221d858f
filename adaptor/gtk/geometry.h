#pragma once

#include <gtk/gtk.h>

#include "../layout-body.h"

namespace DaliDynamics::Gtk {

/// How a widget lies in an ancestor. A body cannot be sheared or stretched, so one scale stands for both axes.
struct Space {
  static Space Of(GtkWidget* widget, GtkWidget* ancestor) {
    graphene_matrix_t matrix;
    if (gtk_widget_compute_transform(widget, ancestor, &matrix) == FALSE) {
      return {{}, 0};
    }
    const auto at = [&matrix](unsigned row, unsigned column) -> double {
      return graphene_matrix_get_value(&matrix, row, column);
    };
    return {{at(3, 0), at(3, 1), std::atan2(at(0, 1), at(0, 0))},
            std::round(std::hypot(at(0, 0), at(0, 1)) * 1e4) / 1e4};
  }

  /// From the widget to the ancestor.
  Adaptor::Pose Apply(const Adaptor::Pose& pose) const {
    return origin * Adaptor::Pose{pose.x * scale, pose.y * scale, pose.radians};
  }
  /// The same motion as one in the ancestor, seen from the widget.
  Adaptor::Pose ToInnerMove(const Adaptor::Pose& move) const {
    const Adaptor::Pose inner = origin.Inverse() * move * origin;
    return {inner.x / scale, inner.y / scale, inner.radians};
  }

  Adaptor::Pose origin;
  double scale = 1;
};

/// What the widgets above one leave of a rectangle in it.
struct Sight {
  static Sight Of(GtkWidget* widget, const graphene_rect_t& bounds, GtkWidget* world) {
    Sight sight;
    for (GtkWidget* step = widget; step != world;) {
      step = gtk_widget_get_parent(step);
      if (step != world && gtk_widget_get_overflow(step) != GTK_OVERFLOW_HIDDEN) {
        continue;
      }
      graphene_matrix_t matrix;
      graphene_rect_t seen{};
      if (gtk_widget_compute_transform(widget, step, &matrix) != FALSE) {
        graphene_matrix_transform_bounds(&matrix, &bounds, &seen);
      }
      const graphene_rect_t window{
          {0, 0}, {static_cast<float>(gtk_widget_get_width(step)), static_cast<float>(gtk_widget_get_height(step))}};
      sight.visible = sight.visible && graphene_rect_intersection(&seen, &window, nullptr);
      sight.clipped = sight.clipped || step != world;
    }
    return sight;
  }

  bool visible = true;   // any of it
  bool clipped = false;  // by any widget below the world
};

}  // namespace DaliDynamics::Gtk

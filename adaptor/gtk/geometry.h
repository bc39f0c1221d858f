#pragma once

#include <gtk/gtk.h>

#include "../common/layout-body.h"

namespace DaliDynamics::Gtk {

/// The transform from a widget to one of its ancestors. A body cannot be sheared or stretched, so one scale stands for
/// both axes.
struct Space {
  static Space Of(GtkWidget* widget, GtkWidget* ancestor) {
    graphene_matrix_t matrix;
    if (gtk_widget_compute_transform(widget, ancestor, &matrix) == FALSE) {
      return {{}, 0};
    }
    const auto at = [&matrix](unsigned row, unsigned column) -> double {
      return graphene_matrix_get_value(&matrix, row, column);
    };
    if (at(0, 0) == 1 && at(0, 1) == 0) {
      return {{at(3, 0), at(3, 1), 0}};
    }
    return {{at(3, 0), at(3, 1), std::atan2(at(0, 1), at(0, 0))},
            std::round(std::hypot(at(0, 0), at(0, 1)) * 1e4) / 1e4};
  }
  bool operator==(const Space&) const = default;

  /// From the widget to the ancestor.
  Adaptor::Pose Apply(const Adaptor::Pose& pose) const {
    return origin * Adaptor::Pose{pose.x * scale, pose.y * scale, pose.radians};
  }
  /// Converts a motion in the ancestor's coordinates to the same motion in the widget's.
  Adaptor::Pose ToInnerMove(const Adaptor::Pose& move) const {
    const Adaptor::Pose inner = origin.Inverse() * move * origin;
    return {inner.x / scale, inner.y / scale, inner.radians};
  }
  /// The caller owns the result. Null is the identity.
  GskTransform* ToTransform() const {
    const graphene_point_t shift{static_cast<float>(origin.x), static_cast<float>(origin.y)};
    const auto degrees = static_cast<float>(origin.radians * 180 / std::numbers::pi);
    const auto factor = static_cast<float>(scale);
    return gsk_transform_scale(gsk_transform_rotate(gsk_transform_translate(nullptr, &shift), degrees), factor, factor);
  }

  Adaptor::Pose origin;
  double scale = 1;
};

/// The transform from a container to its world, and the part of the world that the clips between the two leave visible.
struct Surroundings {
  bool operator==(const Surroundings& other) const {
    return space == other.space && graphene_rect_equal(&window, &other.window);
  }

  Space space;
  graphene_rect_t window{};  // the visible part, in the world's coordinates
};

}  // namespace DaliDynamics::Gtk

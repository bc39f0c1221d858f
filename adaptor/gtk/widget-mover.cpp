#include "widget-mover.h"

namespace DaliDynamics::Gtk {

WidgetMover::Allocation WidgetMover::Read() const {
  return {Space::Of(mWidget, gtk_widget_get_parent(mWidget)), gtk_widget_get_allocated_width(mWidget),
          gtk_widget_get_allocated_height(mWidget)};
}

void WidgetMover::Measure() {
  if (const Allocation present = Read(); std::exchange(mLeft, present) != present) {
    mHome = present.space;
    mInset.reset();
    mMove.reset();
    if (gtk_widget_compute_bounds(mWidget, mWidget, &mBounds) == FALSE) {
      mBounds = {};
    }
  }
}

void WidgetMover::Move(const std::optional<Adaptor::Pose>& move) {
  if (move == mMove) {
    return;
  }
  if (!mInset) {
    Allocate(nullptr);
    mInset = Read().space.origin;
  }
  // GTK keeps no transform that is the identity, and a lifted widget's drawing is found by its transform.
  constexpr Adaptor::Pose NUDGE{1.0 / 4096, 0, 0};
  const Space placed{move ? NUDGE * *move * mHome.origin : mHome.origin, mHome.scale};
  Allocate(Space{placed.Apply({-mInset->x, -mInset->y}), placed.scale}.ToTransform());
  mLeft.space = Space::Of(mWidget, gtk_widget_get_parent(mWidget));
  mMove = move;
  if (!move && mHome != Space{{mHome.origin.x, mHome.origin.y}}) {
    gtk_widget_queue_allocate(gtk_widget_get_parent(mWidget));  // only the parent can restore a shear
  }
}

// The margins are added here, because gtk_widget_allocate() subtracts them again.
void WidgetMover::Allocate(GskTransform* transform) const {
  const int top = gtk_widget_get_margin_top(mWidget);
  const int baseline = gtk_widget_get_allocated_baseline(mWidget);
  gtk_widget_allocate(mWidget, mLeft.width + gtk_widget_get_margin_start(mWidget) + gtk_widget_get_margin_end(mWidget),
                      mLeft.height + top + gtk_widget_get_margin_bottom(mWidget),
                      baseline < 0 ? baseline : baseline + top, transform);
}

}  // namespace DaliDynamics::Gtk

#pragma once

#include "geometry.h"

namespace DaliDynamics::Gtk {

/// Moves a widget away from its place in the layout, in any container, by allocating it again with another transform.
/// That lasts until its parent next lays it out, and asks for no layout itself.
class WidgetMover {
 public:
  explicit WidgetMover(GtkWidget* widget) : mWidget(widget) {}

  /// Whether the parent has allocated the widget differently since the last Measure() or Move().
  bool IsLaidOutAnew() const { return Read() != mLeft; }
  /// If the parent has allocated the widget differently, takes that allocation as its home.
  void Measure();
  /// Moves the widget away from its home by `move`, in its parent's coordinates. An empty `move` puts it back.
  void Move(const std::optional<Adaptor::Pose>& move);

  /// The home, in the parent's coordinates.
  const Space& GetHome() const { return mHome; }
  /// The bounds of the widget's border box, in its own coordinates. They are empty before it is first laid out.
  const graphene_rect_t& GetBounds() const { return mBounds; }

 private:
  struct Allocation {
    bool operator==(const Allocation&) const = default;

    Space space;
    int width = 0;
    int height = 0;
  };

  Allocation Read() const;
  void Allocate(GskTransform* transform) const;

  GtkWidget* mWidget;
  Allocation mLeft;  // the allocation after the last Measure() or Move()
  Space mHome;
  graphene_rect_t mBounds{};
  std::optional<Adaptor::Pose> mInset;  // its origin's offset, due to margins, border and padding
  std::optional<Adaptor::Pose> mMove;
};

}  // namespace DaliDynamics::Gtk

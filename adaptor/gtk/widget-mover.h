#pragma once

#include "geometry.h"

namespace DaliDynamics::Gtk {

/// Moves a widget away from its place in the layout, in any container, by allocating it again with another transform.
/// That lasts until its parent next lays it out, and asks for no layout itself.
class WidgetMover {
 public:
  explicit WidgetMover(GtkWidget* widget) : mWidget(widget) {}

  /// Whether its parent has placed it since the last call of either method below.
  bool IsLaidOutAnew() const { return Read() != mLeft; }
  /// Takes such a place as its home.
  void Measure();
  /// From its home, in its parent. With none it is at home.
  void Move(const std::optional<Adaptor::Pose>& move);

  /// In its parent.
  const Space& GetHome() const { return mHome; }
  /// Of its border, in its own coordinates. They are empty before it is first laid out.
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
  Allocation mLeft;  // as this last saw it
  Space mHome;
  graphene_rect_t mBounds{};
  std::optional<Adaptor::Pose> mInset;  // of its origin in an allocation, by its margins, border and padding
  std::optional<Adaptor::Pose> mMove;
};

}  // namespace DaliDynamics::Gtk

#pragma once

#include <gtk/gtk.h>

#include <memory>

#include "../common/pointer-hold.h"

namespace DaliDynamics::Gtk {

class BodyWidget;

/// Drags a body. It hears of a press after the widgets inside, so a slider that claims one keeps it, and it claims the
/// press itself only once that has moved, so a button still clicks.
class DragGesture {
 public:
  explicit DragGesture(BodyWidget& body);
  DragGesture(const DragGesture&) = delete;
  DragGesture& operator=(const DragGesture&) = delete;
  ~DragGesture();

  void Interrupt();

 private:
  void Begin();
  void Update();
  void End();
  /// From the surface, since the widget moves under the pointer.
  Vector2 ToStage(double x, double y) const;
  /// Of the last event.
  Vector2 GetPosition() const;
  double GetSeconds() const;

  BodyWidget& mBody;
  GtkWidget* mTarget;
  GtkGesture* mGesture = gtk_gesture_drag_new();  // the widget owns it
  std::shared_ptr<Adaptor::PointerHold> mHold;    // shared, since a slot may end it while it is in use
  Vector2 mStart;
};

}  // namespace DaliDynamics::Gtk

#pragma once

#include <gtk/gtk.h>

#include <memory>

#include "../common/pointer-hold.h"

namespace DaliDynamics::Gtk {

class BodyWidget;

/// Drags a body. The gesture gets a press after the widgets inside do, so a slider that claims the press keeps it. The
/// gesture claims the press only once the pointer has moved, so a button still clicks.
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
  /// Converts from the surface's coordinates. The widget's own are no use, because it moves under the pointer.
  Vector2 ToStage(double x, double y) const;
  /// The position of the last event, in stage space.
  Vector2 GetPosition() const;
  double GetSeconds() const;

  BodyWidget& mBody;
  GtkWidget* mTarget;
  GtkGesture* mGesture = gtk_gesture_drag_new();  // the widget owns it
  std::shared_ptr<Adaptor::PointerHold> mHold;    // shared, since a slot may end it while it is in use
  Vector2 mStart;
};

}  // namespace DaliDynamics::Gtk

#pragma once

#include <gtk/gtk.h>

#include <memory>

#include "../grip.h"

namespace DaliDynamics::Gtk {

class BodyWidget;

/// Drags a body. It hears of a press after the widgets inside, so a slider that claims one keeps it, and it claims the
/// press itself only once that has moved, so a button still clicks.
class DragGesture {
 public:
  explicit DragGesture(BodyWidget& body);
  DragGesture(const DragGesture&) = delete;
  DragGesture& operator=(const DragGesture&) = delete;
  ~DragGesture() = default;

  void Interrupt();

 private:
  void Begin(double x, double y);
  void Update(double offsetX, double offsetY);
  void End(double offsetX, double offsetY);
  /// From the press, to the stage.
  Vector2 ToStage(double offsetX, double offsetY) const;
  double GetSeconds() const;

  BodyWidget& mBody;
  GtkGesture* mGesture = gtk_gesture_drag_new();  // the widget owns it
  std::shared_ptr<Adaptor::Grip> mGrip;           // shared, since a slot may end it while it is in use
  double mStartX = 0;
  double mStartY = 0;
};

}  // namespace DaliDynamics::Gtk

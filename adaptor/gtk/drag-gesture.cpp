#include "drag-gesture.h"

#include <span>

#include "body-widget.h"
#include "geometry.h"

namespace DaliDynamics::Gtk {
namespace {

template <void (DragGesture::*METHOD)(double, double)>
void Forward(GtkGestureDrag* gesture, double x, double y, DragGesture* self) {
  const Reference body = Keep(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)));
  Guard([&] { (self->*METHOD)(x, y); });
}

}  // namespace

DragGesture::DragGesture(BodyWidget& body) : mBody(body) {
  void (*onCancel)(DragGesture*) = [](DragGesture* self) { Guard([self] { self->Interrupt(); }); };
  g_signal_connect(mGesture, "drag-begin", G_CALLBACK(Forward<&DragGesture::Begin>), this);
  g_signal_connect(mGesture, "drag-update", G_CALLBACK(Forward<&DragGesture::Update>), this);
  g_signal_connect(mGesture, "drag-end", G_CALLBACK(Forward<&DragGesture::End>), this);
  g_signal_connect_swapped(mGesture, "cancel", G_CALLBACK(onCancel), this);
  gtk_widget_add_controller(body.GetWidget(), GTK_EVENT_CONTROLLER(mGesture));
}

void DragGesture::Interrupt() {
  if (const auto grip = std::exchange(mGrip, nullptr)) {
    grip->Interrupt();
  }
}

void DragGesture::Begin(double x, double y) {
  Interrupt();
  mStartX = x;
  mStartY = y;
  if (WorldWidget* world = mBody.FindWorldToDragIn()) {
    const auto grip = mGrip = std::make_shared<Adaptor::Grip>(world->GetStage(), DragBehavior::New(mBody.GetActor()));
    if (grip->Begin({world->NextPointerId(), PointerEvent::DOWN, ToStage(0, 0), GetSeconds()})) {
      return;
    }
  }
  gtk_gesture_set_state(mGesture, GTK_EVENT_SEQUENCE_DENIED);
}

void DragGesture::Update(double offsetX, double offsetY) {
  const auto grip = mGrip;
  if (!grip) {
    return;
  }
  // GTK sends one motion for each frame. Without those in between, a slow frame would read as a rest of the pointer.
  GdkEvent* event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(mGesture));
  double x = 0;
  double y = 0;
  if (event != nullptr && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY &&
      gdk_event_get_position(event, &x, &y)) {
    guint count = 0;
    const std::unique_ptr<GdkTimeCoord, decltype(&g_free)> history(gdk_event_get_history(event, &count), g_free);
    for (const GdkTimeCoord& past : std::span(history.get(), count)) {
      if ((past.flags & GDK_AXIS_FLAG_X) != 0 && (past.flags & GDK_AXIS_FLAG_Y) != 0) {
        grip->Move(ToStage(offsetX + past.axes[GDK_AXIS_X] - x, offsetY + past.axes[GDK_AXIS_Y] - y), past.time / 1e3);
      }
    }
  }
  grip->Move(ToStage(offsetX, offsetY), GetSeconds());
  if (!grip->IsCommitted() &&
      gtk_drag_check_threshold(mBody.GetWidget(), 0, 0, static_cast<int>(offsetX), static_cast<int>(offsetY))) {
    gtk_gesture_set_state(mGesture, GTK_EVENT_SEQUENCE_CLAIMED);
    grip->Commit();
  }
}

void DragGesture::End(double offsetX, double offsetY) {
  if (const auto grip = std::exchange(mGrip, nullptr)) {
    grip->Lift(ToStage(offsetX, offsetY), GetSeconds());
  }
}

Vector2 DragGesture::ToStage(double offsetX, double offsetY) const {
  const WorldWidget* world = BinType<WorldWidget>::FindNearest(mBody.GetWidget());
  const Space space = world != nullptr ? Space::Of(mBody.GetWidget(), world->GetWidget()) : Space();
  return space.Apply({mStartX + offsetX, mStartY + offsetY}).GetPosition().GetVectorXY();
}

double DragGesture::GetSeconds() const {
  return gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(mGesture)) / 1e3;
}

}  // namespace DaliDynamics::Gtk

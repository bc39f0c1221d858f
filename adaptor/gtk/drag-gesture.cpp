#include "drag-gesture.h"

#include <span>

#include "body-widget.h"

namespace DaliDynamics::Gtk {

DragGesture::DragGesture(BodyWidget& body) : mBody(body), mTarget(body.GetTarget()) {
  const auto connect = [this]<void (DragGesture::*METHOD)()>(const char* signal) {
    void (*forward)(DragGesture*) = [](DragGesture* self) {
      const Reference alive = Keep(self->mBody.GetWidget());
      Guard([self] { (self->*METHOD)(); });
    };
    g_signal_connect_swapped(mGesture, signal, G_CALLBACK(forward), this);
  };
  connect.operator()<&DragGesture::Begin>("drag-begin");
  connect.operator()<&DragGesture::Update>("drag-update");
  connect.operator()<&DragGesture::End>("drag-end");
  connect.operator()<&DragGesture::Interrupt>("cancel");
  gtk_widget_add_controller(mTarget, GTK_EVENT_CONTROLLER(mGesture));
}

DragGesture::~DragGesture() {
  g_signal_handlers_disconnect_by_data(mGesture, this);
  gtk_widget_remove_controller(mTarget, GTK_EVENT_CONTROLLER(mGesture));
}

void DragGesture::Interrupt() {
  if (const auto hold = std::exchange(mHold, nullptr)) {
    hold->Interrupt();
  }
}

// A slot may destroy this object, but in that case it has ended the hold first.
void DragGesture::Begin() {
  WorldWidget* world = mBody.FindWorldToDragIn();
  if (world == nullptr) {
    gtk_gesture_set_state(mGesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  mStart = GetPosition();
  const auto hold = mHold = std::make_shared<Adaptor::PointerHold>(world->GetStage(), mBody.UseDrag());
  hold->Begin({world->NextPointerId(), PointerEvent::DOWN, mStart, GetSeconds()});
}

void DragGesture::Update() {
  const auto hold = mHold;
  if (!hold || !hold->IsOn()) {
    return;
  }
  // GTK sends one motion for each frame. Without the motions in between, from the event's history, a slow frame would
  // look as if the pointer had paused.
  std::vector<std::pair<Vector2, double>> motions;
  GdkEvent* event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(mGesture));
  if (event != nullptr && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY) {
    guint count = 0;
    const std::unique_ptr<GdkTimeCoord, decltype(&g_free)> history(gdk_event_get_history(event, &count), g_free);
    for (const GdkTimeCoord& past : std::span(history.get(), count)) {
      if ((past.flags & GDK_AXIS_FLAG_X) != 0 && (past.flags & GDK_AXIS_FLAG_Y) != 0) {
        motions.emplace_back(ToStage(past.axes[GDK_AXIS_X], past.axes[GDK_AXIS_Y]), past.time / 1e3);
      }
    }
  }
  const Vector2 way = motions.emplace_back(GetPosition(), GetSeconds()).first - mStart;
  if (!hold->IsCommitted() &&
      gtk_drag_check_threshold(mTarget, 0, 0, static_cast<int>(way.x), static_cast<int>(way.y)) != FALSE) {
    gtk_gesture_set_state(mGesture, GTK_EVENT_SEQUENCE_CLAIMED);
    hold->Commit();
  }
  for (const auto& [position, seconds] : motions) {
    hold->Move(position, seconds);
  }
}

void DragGesture::End() {
  const auto hold = std::exchange(mHold, nullptr);
  const Vector2 position = GetPosition();
  const double seconds = GetSeconds();
  // When a button claims the release, this gesture never sees it. Without a reset, GTK would treat the next press as
  // part of the same sequence.
  GdkEventSequence* sequence = gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(mGesture));
  if (gtk_gesture_get_sequence_state(mGesture, sequence) == GTK_EVENT_SEQUENCE_DENIED) {
    gtk_event_controller_reset(GTK_EVENT_CONTROLLER(mGesture));
  }
  if (hold) {
    hold->Lift(position, seconds);
  }
}

Vector2 DragGesture::ToStage(double x, double y) const {
  GtkNative* native = gtk_widget_get_native(mTarget);
  const WorldWidget* world = BinType<WorldWidget>::FindNearest(gtk_widget_get_parent(mTarget));
  if (native == nullptr || world == nullptr) {
    return mStart;
  }
  double left = 0;
  double top = 0;
  gtk_native_get_surface_transform(native, &left, &top);
  return Space::Of(GTK_WIDGET(native), world->GetWidget()).Apply({x - left, y - top}).GetPosition().GetVectorXY();
}

Vector2 DragGesture::GetPosition() const {
  GdkEvent* event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(mGesture));
  if (event == nullptr) {
    event = gtk_gesture_get_last_event(mGesture, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(mGesture)));
  }
  double x = 0;
  double y = 0;
  return event != nullptr && gdk_event_get_position(event, &x, &y) != FALSE ? ToStage(x, y) : mStart;
}

double DragGesture::GetSeconds() const {
  return gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(mGesture)) / 1e3;
}

}  // namespace DaliDynamics::Gtk

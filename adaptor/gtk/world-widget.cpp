#include "world-widget.h"

#include <dali-dynamics/gtk/widgets.h>
#include <dali-dynamics/public-api/limits.h>

#include <algorithm>
#include <cstring>

#include "../common/refusal.h"
#include "body-widget.h"

namespace DaliDynamics::Gtk {
WorldWidget::WorldWidget(GtkWidget* widget) : mWidget(widget) {
  gtk_widget_insert_after(mBox, mWidget, nullptr);
  mDynamics.SetBoundary(mStage.GetRootLayer());
  mDynamics.SignalCollision().Connect(&mConnections, [this](const DynamicsWorld&, const DynamicsCollision& collision) {
    AnnounceCollision(collision);
  });
}

std::vector<Property<WorldWidget>> WorldWidget::ListProperties() {
  const auto gravity = [](const char* name, float initial) {
    return g_param_spec_float(name, nullptr, nullptr, -Limits::GRAVITY, Limits::GRAVITY, initial, WRITABLE);
  };
  return {
      {g_param_spec_enum("orientation", nullptr, nullptr, GTK_TYPE_ORIENTATION, GTK_ORIENTATION_VERTICAL, WRITABLE),
       [](const WorldWidget& self, GValue* value) { g_object_get_property(G_OBJECT(self.mBox), "orientation", value); },
       [](WorldWidget& self, const GValue* value) {
         g_object_set_property(G_OBJECT(self.mBox), "orientation", value);
       }},
      {g_param_spec_int("spacing", nullptr, nullptr, 0, G_MAXINT, 0, WRITABLE),
       [](const WorldWidget& self, GValue* value) { g_object_get_property(G_OBJECT(self.mBox), "spacing", value); },
       [](WorldWidget& self, const GValue* value) { g_object_set_property(G_OBJECT(self.mBox), "spacing", value); }},
      {g_param_spec_boolean("loose", nullptr, nullptr, FALSE, WRITABLE),
       [](const WorldWidget& self, GValue* value) { g_value_set_boolean(value, self.mLoose); },
       [](WorldWidget& self, const GValue* value) { self.SetLoose(g_value_get_boolean(value)); }},
      {g_param_spec_boolean("bounded", nullptr, nullptr, TRUE, WRITABLE),
       [](const WorldWidget& self, GValue* value) { g_value_set_boolean(value, !!self.mDynamics.GetBoundary()); },
       [](WorldWidget& self, const GValue* value) {
         self.mDynamics.SetBoundary(g_value_get_boolean(value) ? self.mStage.GetRootLayer() : Actor());
       }},
      {gravity("gravity-x", 0),
       [](const WorldWidget& self, GValue* value) { g_value_set_float(value, self.mDynamics.GetGravity().x); },
       [](WorldWidget& self, const GValue* value) { self.SetGravity(&Vector3::x, g_value_get_float(value)); }},
      {gravity("gravity-y", 10),
       [](const WorldWidget& self, GValue* value) { g_value_set_float(value, self.mDynamics.GetGravity().y); },
       [](WorldWidget& self, const GValue* value) { self.SetGravity(&Vector3::y, g_value_get_float(value)); }},
      {g_param_spec_boolean("idle", nullptr, nullptr, TRUE, G_PARAM_READABLE),
       [](const WorldWidget& self, GValue* value) { g_value_set_boolean(value, self.IsIdle()); }},
  };
}

void WorldWidget::InitClass(GtkWidgetClass& type) {
  gtk_widget_class_set_css_name(&type, "dynamicsworld");
  for (const char* name : {COLLISION_STARTED, COLLISION_ENDED}) {
    AddSignal(type, name, GTK_TYPE_WIDGET, GTK_TYPE_WIDGET, G_TYPE_DOUBLE);
  }
}

void WorldWidget::Allocate(int width, int height, int baseline) {
  gtk_widget_allocate(mBox, width, height, baseline, nullptr);
  mPicking.Allocate(width, height);
  mAllocated = true;
  if (const Vector2 size(static_cast<float>(width), static_cast<float>(height)); size != mStage.GetSize()) {
    mStage.SetSize(size);
  }
}

void WorldWidget::Map() {
  mSettings = gtk_widget_get_settings(mWidget);
  void (*onSetting)(WorldWidget*) = [](WorldWidget* self) { Guard([self] { self->ReadAnimationSetting(); }); };
  g_signal_connect_swapped(mSettings, "notify::gtk-enable-animations", G_CALLBACK(onSetting), this);
  // Runs after GTK's own layout phase, because GTK may lay out descendants without allocating this widget.
  mClock = gtk_widget_get_frame_clock(mWidget);
  void (*onLayout)(GdkFrameClock*, WorldWidget*) = [](GdkFrameClock*, WorldWidget* self) {
    Guard([self] { self->FollowLayout(); });
  };
  g_signal_connect_after(mClock, "layout", G_CALLBACK(onLayout), this);
  ReadAnimationSetting();
  StartClock();
}

void WorldWidget::Unmap() {
  g_signal_handlers_disconnect_by_data(std::exchange(mSettings, nullptr), this);
  g_signal_handlers_disconnect_by_data(std::exchange(mClock, nullptr), this);
  StopClock();
  AnnounceIdle();
}

void WorldWidget::AddChild(GtkWidget* child, const char* kind) {
  if (kind == nullptr) {
    Append(NAME, child);
  } else if (std::strcmp(kind, "layout") == 0) {
    AppendLayout(NAME, child);
  } else {
    Adaptor::Refuse(NAME, "a child's type is \"", kind, "\", but must be \"layout\" or left out");
  }
}

GtkWidget* WorldWidget::Append(const char* call, GtkWidget* child) {
  RequireOrphan(call, child, mWidget);
  GtkWidget* body = BinType<BodyWidget>::Find(child) != nullptr ? child : NewBody(child);
  gtk_box_append(GTK_BOX(mBox), body);
  return body;
}

void WorldWidget::AppendLayout(const char* call, GtkWidget* layout) {
  RequireOrphan(call, layout, mWidget);
  gtk_box_append(GTK_BOX(mBox), layout);
}

void WorldWidget::Remove(const char* call, GtkWidget* child) {
  GtkWidget* parent = GTK_IS_WIDGET(child) ? gtk_widget_get_parent(child) : nullptr;
  if (BodyWidget* body = BinType<BodyWidget>::Find(parent); body != nullptr && gtk_widget_get_parent(parent) == mBox) {
    body->SetTarget(call, nullptr, BodyWidget::Tie::CHILD);
    gtk_box_remove(GTK_BOX(mBox), parent);
  } else if (parent == mBox) {
    gtk_box_remove(GTK_BOX(mBox), child);
  } else {
    Adaptor::Refuse(call, "child must be one that was appended to this world");
  }
}

void WorldWidget::SetGravity(float Vector3::* axis, float gravity) const {
  Vector3 whole = mDynamics.GetGravity();
  whole.*axis = gravity;
  mDynamics.SetGravity(whole);
}

void WorldWidget::ReadAnimationSetting() const {
  gboolean enabled = TRUE;
  g_object_get(mSettings, "gtk-enable-animations", &enabled, nullptr);
  mStage.SetReducedMotion(enabled == FALSE);
}

void WorldWidget::StartClock() {
  if (mTick != 0 || mClock == nullptr) {
    return;
  }
  g_clear_handle_id(&mAlarm, g_source_remove);
  const auto onTick = [](GtkWidget* widget, GdkFrameClock* clock, gpointer) -> gboolean {
    BinType<WorldWidget>::StateOf(Keep(widget).get()).RunFrame(clock);
    return G_SOURCE_CONTINUE;
  };
  mTick = gtk_widget_add_tick_callback(mWidget, onTick, nullptr, nullptr);
}

void WorldWidget::StopClock() {
  if (mTick != 0) {
    gtk_widget_remove_tick_callback(mWidget, std::exchange(mTick, 0));
  }
  g_clear_handle_id(&mAlarm, g_source_remove);
  mLastFrame.reset();
}

// Stops ticking until a timer fires. mLastFrame is kept, so the next frame's time step includes the sleep.
void WorldWidget::SleepFor(float seconds) {
  constexpr float HOUR = 3600;
  const auto onAlarm = [](gpointer widget) -> gboolean {
    WorldWidget& self = BinType<WorldWidget>::StateOf(GTK_WIDGET(widget));
    self.mAlarm = 0;
    self.StartClock();
    return G_SOURCE_REMOVE;
  };
  gtk_widget_remove_tick_callback(mWidget, std::exchange(mTick, 0));
  mAlarm = g_timeout_add(static_cast<guint>(std::min(seconds, HOUR) * 1000), onAlarm, mWidget);
}

void WorldWidget::RunFrame(GdkFrameClock* clock) {
  if (std::exchange(mInFrame, true)) {
    return;  // a handler runs a main loop of its own
  }
  const gint64 now = gdk_frame_clock_get_frame_time(clock);
  gint64 interval = 0;
  gdk_frame_clock_get_refresh_info(clock, now, &interval, nullptr);
  // The time for which the stage was idle must not be simulated, so the first frame after it is one refresh interval
  // long.
  const gint64 elapsed = now - std::exchange(mLastFrame, now).value_or(now - interval);
  AnnounceIdle();
  Guard([&] {
    mHost.RunFrame(static_cast<float>(std::max<gint64>(elapsed, 0)) / G_USEC_PER_SEC, Adaptor::Layout::PENDING);
  });
  mInFrame = false;
  if (mHost.IsIdle()) {
    StopClock();
    AnnounceIdle();
  } else if (const float wait = mHost.GetSecondsToNextFrame(); wait > 0 && mTick != 0) {
    SleepFor(wait);
  }
}

void WorldWidget::AnnounceIdle() {
  if (std::exchange(mAnnouncedIdle, IsIdle()) != IsIdle()) {
    g_object_notify(G_OBJECT(mWidget), "idle");
  }
}

}  // namespace DaliDynamics::Gtk

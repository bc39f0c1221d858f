#include <dali-dynamics/gtk/dali-dynamics-gtk.h>
#include <dali-dynamics/public-api/limits.h>

#include "../common/rectangle.h"
#include "../common/refusal.h"
#include "body-widget.h"

namespace DaliDynamics::Gtk {
namespace {

constexpr float DEFAULT_ELASTICITY = 0.2F;  // the core's default is too bouncy for widgets

GQuark GetBodyKey() {
  static const GQuark KEY = g_quark_from_static_string("dali-dynamics-body");
  return KEY;
}

// Makes a property whose value is stored and validated by the widget's DynamicsBody.
template <typename Value, Value (DynamicsBodySettings::*GET)() const, void (DynamicsBodySettings::*SET)(Value) const>
Property<BodyWidget> MakeSetting(GParamSpec* spec) {
  return {spec,
          [](const BodyWidget& self, GValue* value) {
            WriteValue(value, std::invoke(GET, static_cast<const DynamicsBodySettings&>(self.GetDynamicsBody())));
          },
          [](BodyWidget& self, const GValue* value) {
            std::invoke(SET, static_cast<const DynamicsBodySettings&>(self.GetDynamicsBody()), ReadValue<Value>(value));
            self.ApplyHome();
          }};
}

}  // namespace

void RequireOrphan(const char* call, GtkWidget* child, GtkWidget* parent) {
  if (!GTK_IS_WIDGET(child) || GTK_IS_ROOT(child) || gtk_widget_get_parent(child) != nullptr) {
    Adaptor::Refuse(call, "child must be a widget that has no parent and is not a window");
  }
  if (parent != nullptr && (parent == child || gtk_widget_is_ancestor(parent, child) != FALSE)) {
    Adaptor::Refuse(call, "child must not be, or hold, the widget that it is added to");
  }
}

BodyWidget::BodyWidget(GtkWidget* widget) : mWidget(widget) { mDynamics.SetElasticity(DEFAULT_ELASTICITY); }

BodyWidget* BodyWidget::Of(GtkWidget* target) {
  return target != nullptr ? static_cast<BodyWidget*>(g_object_get_qdata(G_OBJECT(target), GetBodyKey())) : nullptr;
}

std::vector<Property<BodyWidget>> BodyWidget::ListProperties() {
  using Settings = DynamicsBodySettings;
  const auto number = [](const char* name, float most, float initial) {
    return g_param_spec_float(name, nullptr, nullptr, 0, most, initial, WRITABLE);
  };
  const auto bits = [](const char* name, guint initial) {
    return g_param_spec_uint(name, nullptr, nullptr, 0, G_MAXUINT, initial, WRITABLE);
  };
  const auto flag = [](const char* name, gboolean initial) {
    return g_param_spec_boolean(name, nullptr, nullptr, initial, WRITABLE);
  };
  const auto widget = [](const char* name) {
    return g_param_spec_object(name, nullptr, nullptr, GTK_TYPE_WIDGET, WRITABLE);
  };
  return {
      {widget("child"),
       [](const BodyWidget& self, GValue* value) {
         g_value_set_object(value, gtk_widget_get_first_child(self.mWidget));
       },
       [](BodyWidget& self, const GValue* value) {
         self.SetTarget(NAME, GTK_WIDGET(g_value_get_object(value)), Tie::CHILD);
       }},
      {widget("target"), [](const BodyWidget& self, GValue* value) { g_value_set_object(value, self.mTarget); },
       [](BodyWidget& self, const GValue* value) {
         self.SetTarget(NAME, GTK_WIDGET(g_value_get_object(value)), Tie::ATTACHED);
       }},
      {flag("loose", FALSE), [](const BodyWidget& self, GValue* value) { WriteValue(value, self.mLoose); },
       [](BodyWidget& self, const GValue* value) {
         self.mLoose = ReadValue<bool>(value);
         self.ApplyHome();
       }},
      {flag("draggable", TRUE), [](const BodyWidget& self, GValue* value) { WriteValue(value, self.mDraggable); },
       [](BodyWidget& self, const GValue* value) {
         self.mDraggable = ReadValue<bool>(value);
         self.ApplyHome();
       }},
      {number("corner-radius", Limits::COORDINATE, 0),
       [](const BodyWidget& self, GValue* value) { WriteValue(value, self.mCornerRadius); },
       [](BodyWidget& self, const GValue* value) {
         self.mCornerRadius = ReadValue<float>(value);
         Adaptor::FitRectangle(self.mDynamics, self.mCornerRadius);
       }},
      MakeSetting<float, &Settings::GetMass, &Settings::SetMass>(number("mass", Limits::MASS, 1)),
      MakeSetting<float, &Settings::GetElasticity, &Settings::SetElasticity>(
          number("elasticity", 1, DEFAULT_ELASTICITY)),
      MakeSetting<float, &Settings::GetFriction, &Settings::SetFriction>(number("friction", 1, 0.5F)),
      MakeSetting<guint, &Settings::GetCollisionGroup, &Settings::SetCollisionGroup>(bits("collision-group", 1)),
      MakeSetting<guint, &Settings::GetCollisionMask, &Settings::SetCollisionMask>(bits("collision-mask", G_MAXUINT)),
      MakeSetting<int, &Settings::GetCollisionGroupIndex, &Settings::SetCollisionGroupIndex>(
          g_param_spec_int("collision-group-index", nullptr, nullptr, G_MININT, G_MAXINT, 0, WRITABLE)),
      MakeSetting<bool, &Settings::IsSensor, &Settings::SetSensor>(flag("sensor", FALSE)),
      MakeSetting<guint, &Settings::GetSensorMask, &Settings::SetSensorMask>(bits("sensor-mask", 0)),
      {g_param_spec_boolean("at-home", nullptr, nullptr, TRUE, G_PARAM_READABLE),
       [](const BodyWidget& self, GValue* value) { WriteValue(value, self.IsAtHome()); }},
  };
}

void BodyWidget::InitClass(GtkWidgetClass& type) {
  gtk_widget_class_set_css_name(&type, "dynamicsbody");
  // Only the child takes input, wherever it has been moved to.
  type.contains = [](GtkWidget*, double, double) -> gboolean { return FALSE; };
  AddSignal(type, COLLISION_STARTED, DALI_DYNAMICS_TYPE_HIT | G_SIGNAL_TYPE_STATIC_SCOPE);
  AddSignal(type, COLLISION_ENDED, DALI_DYNAMICS_TYPE_HIT | G_SIGNAL_TYPE_STATIC_SCOPE);
  AddSignal(type, "drag-started");
  AddSignal(type, "drag-ended", G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  AddSignal(type, "dropped", G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  AddSignal(type, "settled");
}

void BodyWidget::AnnounceCollision(const DynamicsCollision& collision, GtkWidget* other, const Vector3& normal) const {
  static const guint STARTED = g_signal_lookup(COLLISION_STARTED, DALI_DYNAMICS_TYPE_BODY);
  static const guint ENDED = g_signal_lookup(COLLISION_ENDED, DALI_DYNAMICS_TYPE_BODY);
  if (const guint signal = collision.IsEnded() ? ENDED : STARTED;
      g_signal_has_handler_pending(mWidget, signal, 0, FALSE) != FALSE) {
    const DaliDynamicsHit hit{other,
                              collision.GetImpactForce(),
                              collision.GetImpulse(),
                              collision.GetImpactSpeed(),
                              {collision.GetPoint().x, collision.GetPoint().y},
                              {normal.x, normal.y},
                              collision.IsSensor() ? TRUE : FALSE};
    const Reference alive(other != nullptr ? g_object_ref(other) : nullptr, g_object_unref);
    g_signal_emit(mWidget, signal, 0, &hit);
  }
}

void BodyWidget::Allocate(int width, int height, int baseline) {
  if (GtkWidget* child = gtk_widget_get_first_child(mWidget)) {
    gtk_widget_allocate(child, width, height, baseline, nullptr);
  }
  if (mWorld != nullptr) {
    mWorld->GetHost().AwaitLayout(*this);
  }
}

void BodyWidget::Snapshot(GtkSnapshot* snapshot) const {
  if (GtkWidget* child = gtk_widget_get_first_child(mWidget)) {
    gtk_widget_snapshot_child(mWidget, child, snapshot);
  }
}

void BodyWidget::AddChild(GtkWidget* child, const char* kind) {
  if (kind != nullptr || mTarget != nullptr) {
    Adaptor::Refuse(NAME, "it must have one child, with no type");
  }
  SetTarget(NAME, child, Tie::CHILD);
}

void BodyWidget::SetTarget(const char* call, GtkWidget* target, Tie tie) {
  if (target == mTarget) {
    return;
  }
  if (target != nullptr && tie == Tie::CHILD) {
    RequireOrphan(call, target, mWidget);
  }
  if (target != nullptr &&
      (!GTK_IS_WIDGET(target) || GTK_IS_NATIVE(target) || Of(target) != nullptr || target == mWidget)) {
    Adaptor::Refuse(call, "the widget must have no body yet, and be no window or popover");
  }

  const Reference alive = Keep(mWidget);
  LeaveWorld();
  if (GtkWidget* old = std::exchange(mTarget, nullptr)) {
    mGesture.reset();
    g_signal_handlers_disconnect_by_data(old, this);
    g_object_set_qdata(G_OBJECT(old), GetBodyKey(), nullptr);
    if (mTie == Tie::CHILD) {
      g_binding_unbind(std::exchange(mVisibility, nullptr));
      gtk_widget_unparent(old);
    } else {
      g_object_unref(mWidget);
    }
  }
  if (target == nullptr) {
    return;
  }

  mTarget = target;
  mTie = tie;
  g_object_set_qdata(G_OBJECT(target), GetBodyKey(), this);
  void (*onMap)(BodyWidget*) = [](BodyWidget* self) { Guard([self] { self->JoinWorld(); }); };
  void (*onUnmap)(BodyWidget*) = [](BodyWidget* self) { Guard([self] { self->LeaveWorld(); }); };
  void (*onDestroy)(BodyWidget*) = [](BodyWidget* self) { Guard([self] { self->Dispose(); }); };
  g_signal_connect_swapped(target, "map", G_CALLBACK(onMap), this);
  g_signal_connect_swapped(target, "unmap", G_CALLBACK(onUnmap), this);
  if (tie == Tie::CHILD) {
    gtk_widget_set_parent(target, mWidget);
    // A box must leave no gap for a hidden child.
    mVisibility = g_object_bind_property(target, "visible", mWidget, "visible", G_BINDING_SYNC_CREATE);
    return;
  }
  g_object_ref(mWidget);
  g_signal_connect_swapped(target, "destroy", G_CALLBACK(onDestroy), this);
  if (gtk_widget_get_mapped(target) != FALSE) {
    JoinWorld();
  }
}

}  // namespace DaliDynamics::Gtk

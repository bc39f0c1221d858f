#include <dali-dynamics/gtk/dali-dynamics-gtk.h>
#include <dali-dynamics/gtk/widgets.h>

#include <span>

#include "../common/refusal.h"
#include "body-widget.h"

namespace Gtk = DaliDynamics::Gtk;

namespace {

Gtk::BodyWidget& RequireBody(const char* call, DaliDynamicsBody* self) {
  Gtk::BodyWidget* body = Gtk::BinType<Gtk::BodyWidget>::Find(reinterpret_cast<GtkWidget*>(self));
  if (body == nullptr) {
    DaliDynamics::Adaptor::Refuse(call, "self must be a DaliDynamicsBody");
  }
  return *body;
}

// Null if the call is refused.
template <typename Result>
Result* GuardResult(const std::function<GtkWidget*()>& call) {
  GtkWidget* widget = nullptr;
  Gtk::Guard([&] { widget = call(); });
  return reinterpret_cast<Result*>(widget);
}

GtkWidget* AsWidget(DaliDynamicsWorld* world) { return reinterpret_cast<GtkWidget*>(world); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): GObject's conventions
GType dali_dynamics_world_get_type() { return Gtk::GetWorldType(); }

GType dali_dynamics_body_get_type() { return Gtk::GetBodyType(); }

GType dali_dynamics_hit_get_type() {
  const auto copy = [](gpointer boxed) -> gpointer {
    auto* hit = new DaliDynamicsHit(*static_cast<DaliDynamicsHit*>(boxed));
    if (hit->other != nullptr) {
      g_object_ref(hit->other);
    }
    return hit;
  };
  const auto free = [](gpointer boxed) {
    const std::unique_ptr<DaliDynamicsHit> hit(static_cast<DaliDynamicsHit*>(boxed));
    g_clear_object(&hit->other);
  };
  static const GType TYPE = g_boxed_type_register_static("DaliDynamicsHit", copy, free);
  return TYPE;
}

void dali_dynamics_init() { Gtk::RegisterTypes(); }

GtkWidget* dali_dynamics_world_new(GtkOrientation orientation, int spacing) {
  return GuardResult<GtkWidget>([&] { return Gtk::NewWorld(orientation, spacing); });
}

DaliDynamicsBody* dali_dynamics_world_append(DaliDynamicsWorld* self, GtkWidget* child) {
  return GuardResult<DaliDynamicsBody>([&] { return Gtk::Append(AsWidget(self), child); });
}

void dali_dynamics_world_append_layout(DaliDynamicsWorld* self, GtkWidget* layout) {
  Gtk::Guard([&] { Gtk::AppendLayout(AsWidget(self), layout); });
}

void dali_dynamics_world_remove(DaliDynamicsWorld* self, GtkWidget* child) {
  Gtk::Guard([&] { Gtk::Remove(AsWidget(self), child); });
}

DaliDynamicsBody* dali_dynamics_body_attach(GtkWidget* widget) {
  return GuardResult<DaliDynamicsBody>([&] { return Gtk::Attach(widget); });
}

void dali_dynamics_body_attach_children(GtkWidget* container) {
  Gtk::Guard([&] { Gtk::AttachChildren(container); });
}

DaliDynamicsBody* dali_dynamics_body_find(GtkWidget* widget) {
  const Gtk::BodyWidget* body = Gtk::BodyWidget::Of(widget);
  return body != nullptr ? DALI_DYNAMICS_BODY(body->GetWidget()) : nullptr;
}

void dali_dynamics_body_apply_impulse(DaliDynamicsBody* self, float x, float y) {
  Gtk::Guard([&] { RequireBody("dali_dynamics_body_apply_impulse", self).GetDynamicsBody().ApplyImpulse({x, y, 0}); });
}

void dali_dynamics_body_apply_impulse_at(DaliDynamicsBody* self, float x, float y, const graphene_point_t* point) {
  g_return_if_fail(point != nullptr);
  Gtk::Guard([&] {
    RequireBody("dali_dynamics_body_apply_impulse_at", self)
        .GetDynamicsBody()
        .ApplyImpulse({x, y, 0}, {point->x, point->y, 0});
  });
}

void dali_dynamics_body_set_snap_points(DaliDynamicsBody* self, const graphene_point_t* points, gsize n_points) {
  g_return_if_fail(points != nullptr || n_points == 0);
  Gtk::Guard([&] {
    std::vector<DaliDynamics::Vector3> places;
    for (const graphene_point_t& point : std::span(points, n_points)) {
      places.emplace_back(point.x, point.y, 0);
    }
    RequireBody("dali_dynamics_body_set_snap_points", self).UseDrag().SetSnapPoints(places);
  });
}

void dali_dynamics_body_fling(DaliDynamicsBody* self, float x, float y) {
  Gtk::Guard([&] { RequireBody("dali_dynamics_body_fling", self).UseDrag().Throw({x, y, 0}); });
}
// NOLINTEND(readability-identifier-naming)

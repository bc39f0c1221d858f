#include "lifted-picking.h"

#include <utility>

namespace DaliDynamics::Gtk {
namespace {

constexpr const char* OWNER = "dali-dynamics-picking";

}  // namespace

GType LiftedPicking::GetProbeType() {
  const auto initClass = [](gpointer created, gpointer) {
    auto* type = static_cast<GtkWidgetClass*>(created);
    gtk_widget_class_set_css_name(type, "dynamicsprobe");
    gtk_widget_class_set_accessible_role(type, GTK_ACCESSIBLE_ROLE_PRESENTATION);
    type->contains = [](GtkWidget* probe, double x, double y) -> gboolean {
      auto* self = static_cast<LiftedPicking*>(g_object_get_data(G_OBJECT(probe), OWNER));
      Guard([&] { self->ClearWayAt({static_cast<float>(x), static_cast<float>(y)}); });
      return FALSE;
    };
  };
  static const GType TYPE = g_type_register_static_simple(GTK_TYPE_WIDGET, "DaliDynamicsProbe", sizeof(GtkWidgetClass),
                                                          initClass, sizeof(GtkWidget), nullptr, G_TYPE_FLAG_FINAL);
  return TYPE;
}

LiftedPicking::LiftedPicking(GtkWidget* world, Finder finder)
    : mWorld(world), mProbe(GTK_WIDGET(g_object_new(GetProbeType(), nullptr))), mFinder(std::move(finder)) {
  g_object_set_data(G_OBJECT(mProbe), OWNER, this);
  gtk_widget_set_parent(mProbe, world);
  GtkEventController* controller = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gboolean (*onEvent)(LiftedPicking*) = [](LiftedPicking* self) -> gboolean {
    self->Restore();
    return FALSE;
  };
  g_signal_connect_swapped(controller, "event", G_CALLBACK(onEvent), this);
  gtk_widget_add_controller(world, controller);
}

bool LiftedPicking::IsAt(GtkWidget* widget, GtkWidget* world, const graphene_point_t& point) {
  graphene_point_t own;
  return gtk_widget_compute_point(world, widget, &point, &own) != FALSE &&
         gtk_widget_pick(widget, own.x, own.y, GTK_PICK_DEFAULT) != nullptr;
}

void LiftedPicking::Allocate(int width, int height) const { gtk_widget_allocate(mProbe, width, height, -1, nullptr); }

void LiftedPicking::ClearWayAt(const graphene_point_t& point) {
  Restore();
  GtkWidget* lifted = mFinder(point);
  for (GtkWidget* step = lifted; step != nullptr && gtk_widget_get_parent(step) != mWorld;
       step = gtk_widget_get_parent(step)) {
    for (GtkWidget* later = step; (later = gtk_widget_get_next_sibling(later)) != nullptr;) {
      if (!GTK_IS_NATIVE(later) && IsAt(later, mWorld, point)) {
        gtk_widget_set_can_target(mCovers.emplace_back(Keep(later)).get(), FALSE);
      }
    }
    if (GtkWidget* parent = gtk_widget_get_parent(step);
        gtk_widget_get_overflow(parent) == GTK_OVERFLOW_HIDDEN && !IsAt(parent, mWorld, point)) {
      gtk_widget_set_overflow(mClips.emplace_back(Keep(parent)).get(), GTK_OVERFLOW_VISIBLE);
    }
  }
  if (!mCovers.empty() || !mClips.empty()) {
    const auto onIdle = [](gpointer self) -> gboolean {
      static_cast<LiftedPicking*>(self)->Restore();
      return G_SOURCE_REMOVE;
    };
    mRestoring = g_idle_add_full(G_PRIORITY_HIGH, onIdle, this, nullptr);
  }
}

void LiftedPicking::Restore() {
  g_clear_handle_id(&mRestoring, g_source_remove);
  for (const Reference& cover : std::exchange(mCovers, {})) {
    gtk_widget_set_can_target(cover.get(), TRUE);
  }
  for (const Reference& clip : std::exchange(mClips, {})) {
    gtk_widget_set_overflow(clip.get(), GTK_OVERFLOW_HIDDEN);
  }
}

}  // namespace DaliDynamics::Gtk

#include <dali-dynamics/gtk/widgets.h>

#include "../common/refusal.h"
#include "body-widget.h"

namespace DaliDynamics::Gtk {
namespace {

WorldWidget& RequireWorld(const char* call, GtkWidget* widget) {
  WorldWidget* world = BinType<WorldWidget>::Find(widget);
  if (world == nullptr) {
    Adaptor::Refuse(call, "world must be a DaliDynamicsWorld");
  }
  return *world;
}

}  // namespace

void RegisterTypes() {
  g_type_ensure(GetWorldType());
  g_type_ensure(GetBodyType());
}

GType GetWorldType() { return BinType<WorldWidget>::Get(); }

GType GetBodyType() { return BinType<BodyWidget>::Get(); }

GtkWidget* NewWorld(GtkOrientation orientation, int spacing) {
  Adaptor::RequireRange("Gtk::NewWorld", "orientation", orientation, GTK_ORIENTATION_HORIZONTAL,
                        GTK_ORIENTATION_VERTICAL);
  Adaptor::RequireRange("Gtk::NewWorld", "spacing", spacing, 0, G_MAXINT);
  return GTK_WIDGET(g_object_new(GetWorldType(), "orientation", orientation, "spacing", spacing, nullptr));
}

GtkWidget* NewBody(GtkWidget* child) {
  RequireOrphan("Gtk::NewBody", child);
  if (BodyWidget::Of(child) != nullptr) {
    Adaptor::Refuse("Gtk::NewBody", "child has a body already");
  }
  GtkWidget* body = GTK_WIDGET(g_object_new(GetBodyType(), nullptr));
  BinType<BodyWidget>::StateOf(body).SetTarget("Gtk::NewBody", child, BodyWidget::Tie::CHILD);
  return body;
}

GtkWidget* Attach(GtkWidget* widget) {
  if (!GTK_IS_WIDGET(widget)) {
    Adaptor::Refuse("Gtk::Attach", "widget must be a widget");
  }
  if (const BodyWidget* known =
          BodyWidget::Of(widget) != nullptr ? BodyWidget::Of(widget) : BinType<BodyWidget>::Find(widget)) {
    return known->GetWidget();
  }
  const Reference body(GTK_WIDGET(g_object_ref_sink(g_object_new(GetBodyType(), nullptr))), g_object_unref);
  BinType<BodyWidget>::StateOf(body.get()).SetTarget("Gtk::Attach", widget, BodyWidget::Tie::ATTACHED);
  return body.get();
}

void AttachChildren(GtkWidget* container) {
  constexpr const char* KEY = "dali-dynamics-children";
  if (!GTK_IS_WIDGET(container)) {
    Adaptor::Refuse("Gtk::AttachChildren", "container must be a widget");
  }
  if (g_object_get_data(G_OBJECT(container), KEY) != nullptr) {
    return;
  }
  void (*attach)(GListModel*, guint, guint, guint) = [](GListModel* children, guint first, guint /*removed*/,
                                                        guint added) {
    for (guint index = first; index < first + added; ++index) {
      const Reference child(GTK_WIDGET(g_list_model_get_item(children, index)), g_object_unref);
      if (!GTK_IS_NATIVE(child.get())) {
        Guard([&] { Attach(child.get()); });
      }
    }
  };
  GListModel* children = gtk_widget_observe_children(container);
  g_object_set_data_full(G_OBJECT(container), KEY, children, g_object_unref);
  g_signal_connect(children, "items-changed", G_CALLBACK(attach), nullptr);
  attach(children, 0, 0, g_list_model_get_n_items(children));
}

GtkWidget* Append(GtkWidget* world, GtkWidget* child) {
  return RequireWorld("Gtk::Append", world).Append("Gtk::Append", child);
}

void AppendLayout(GtkWidget* world, GtkWidget* layout) {
  RequireWorld("Gtk::AppendLayout", world).AppendLayout("Gtk::AppendLayout", layout);
}

void Remove(GtkWidget* world, GtkWidget* child) { RequireWorld("Gtk::Remove", world).Remove("Gtk::Remove", child); }

void SetLoose(GtkWidget* widget, bool loose) {
  if (BinType<WorldWidget>::Find(widget) == nullptr && BinType<BodyWidget>::Find(widget) == nullptr) {
    Adaptor::Refuse("Gtk::SetLoose", "widget must be a DaliDynamicsWorld or a DaliDynamicsBody");
  }
  g_object_set(widget, "loose", static_cast<gboolean>(loose), nullptr);
}

Stage GetStage(GtkWidget* widget) {
  const WorldWidget* world = BinType<WorldWidget>::FindNearest(widget);
  return world != nullptr ? world->GetStage() : Stage();
}

Actor GetActor(GtkWidget* widget) {
  const BodyWidget* body = BodyWidget::FindNearest(widget);
  return body != nullptr ? body->GetActor() : Actor();
}

}  // namespace DaliDynamics::Gtk

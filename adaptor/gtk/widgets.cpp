#include <dali-dynamics/gtk/widgets.h>

#include "../refusal.h"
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

GtkWidget* NewBody(GtkWidget* child) { return BodyWidget::Wrap("Gtk::NewBody", child); }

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
  const BodyWidget* body = BinType<BodyWidget>::FindNearest(widget);
  return body != nullptr ? body->GetActor() : Actor();
}

}  // namespace DaliDynamics::Gtk

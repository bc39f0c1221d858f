#pragma once

#include <dali-dynamics/public-api/stage.h>
#include <gtk/gtk.h>

/// Gives GTK 4 widgets physics. A DaliDynamicsWorld is a box whose children can fall and return. A DaliDynamicsBody
/// holds one widget, at any depth in a world, and is what falls. Their settings are GObject properties.
namespace DaliDynamics::Gtk {

/// Lets GtkBuilder find both types by name. Call it before loading any that uses them.
DALI_DYNAMICS_API void RegisterTypes();
/// The type of a DaliDynamicsWorld.
DALI_DYNAMICS_API GType GetWorldType();
/// The type of a DaliDynamicsBody.
DALI_DYNAMICS_API GType GetBodyType();

/// A world that lays its children out as a GtkBox does. Like any new widget, it has a floating reference.
DALI_DYNAMICS_API GtkWidget* NewWorld(GtkOrientation orientation = GTK_ORIENTATION_VERTICAL, int spacing = 0);
/// A body around a widget that has no parent.
DALI_DYNAMICS_API GtkWidget* NewBody(GtkWidget* child);
/// Adds a widget in a body of its own, unless it is a body, and returns that body.
DALI_DYNAMICS_API GtkWidget* Append(GtkWidget* world, GtkWidget* child);
/// Adds a widget that stays where it is, such as a grid. The bodies inside it take part.
DALI_DYNAMICS_API void AppendLayout(GtkWidget* world, GtkWidget* layout);
/// Removes what Append() or AppendLayout() added.
DALI_DYNAMICS_API void Remove(GtkWidget* world, GtkWidget* child);
/// Sets the property "loose" of a world or of one body: it falls while that is true, and springs home otherwise.
DALI_DYNAMICS_API void SetLoose(GtkWidget* widget, bool loose);

/// The stage of the nearest world at or above a widget; empty if there is none. Its coordinates are the world's. The
/// world updates it, and sets its size.
DALI_DYNAMICS_API Stage GetStage(GtkWidget* widget);
/// The actor of the nearest body at or above a widget; empty if there is none. Leave its size, its scale and its parent
/// to the widget.
DALI_DYNAMICS_API Actor GetActor(GtkWidget* widget);

}  // namespace DaliDynamics::Gtk

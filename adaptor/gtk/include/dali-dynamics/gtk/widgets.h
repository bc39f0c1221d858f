#pragma once

#include <dali-dynamics/public-api/stage.h>
#include <gtk/gtk.h>

/// Gives GTK 4 widgets physics. A DaliDynamicsWorld is a box whose children can fall and return. A DaliDynamicsBody
/// holds one widget or is attached to it, at any depth in a world, and makes it fall. Their settings are GObject
/// properties.
namespace DaliDynamics::Gtk {

/// Lets GtkBuilder find both types by name. Call it before loading a file that uses them.
DALI_DYNAMICS_API void RegisterTypes();
/// The type of a DaliDynamicsWorld.
DALI_DYNAMICS_API GType GetWorldType();
/// The type of a DaliDynamicsBody.
DALI_DYNAMICS_API GType GetBodyType();

/// A world that lays its children out as a GtkBox does. Like any new widget, it has a floating reference.
DALI_DYNAMICS_API GtkWidget* NewWorld(GtkOrientation orientation = GTK_ORIENTATION_VERTICAL, int spacing = 0);
/// A body around a widget that has no parent.
DALI_DYNAMICS_API GtkWidget* NewBody(GtkWidget* child);
/// Gives a widget a body, unless it has one, and returns that. The widget stays where it is, and keeps the body alive.
DALI_DYNAMICS_API GtkWidget* Attach(GtkWidget* widget);
/// Calls Attach() for each child of a container, now and as they are added.
DALI_DYNAMICS_API void AttachChildren(GtkWidget* container);
/// Appends a widget to a world, wrapped in a new body unless it is one already. Returns the body.
DALI_DYNAMICS_API GtkWidget* Append(GtkWidget* world, GtkWidget* child);
/// Appends a widget that does not fall itself, such as a grid. Any bodies inside it are simulated.
DALI_DYNAMICS_API void AppendLayout(GtkWidget* world, GtkWidget* layout);
/// Removes what Append() or AppendLayout() added.
DALI_DYNAMICS_API void Remove(GtkWidget* world, GtkWidget* child);
/// Sets the property "loose" of a world or of one body. A body falls while it or its world is loose, and otherwise
/// springs back to its place in the layout.
DALI_DYNAMICS_API void SetLoose(GtkWidget* widget, bool loose);

/// The stage of the nearest world at or above a widget; empty if there is none. Stage space is the world widget's
/// coordinates. The world calls its Update() and sets its size.
DALI_DYNAMICS_API Stage GetStage(GtkWidget* widget);
/// The actor of the nearest body at or above a widget; empty if there is none. Do not set its size, scale or parent:
/// the widget controls those.
DALI_DYNAMICS_API Actor GetActor(GtkWidget* widget);

}  // namespace DaliDynamics::Gtk

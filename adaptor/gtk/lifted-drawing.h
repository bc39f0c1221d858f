#pragma once

#include <gtk/gtk.h>

#include <span>

namespace DaliDynamics::Gtk {

/// Draws a world's content, and then the lifted widgets in it, in that order and out of reach of any clip. GTK cannot
/// tell a container to leave a child out, so this removes the lifted widgets' render nodes from the content's tree.
void SnapshotWithLifted(GtkWidget* content, std::span<GtkWidget* const> lifted, GtkSnapshot* snapshot);

}  // namespace DaliDynamics::Gtk

// Opens the screen that a GtkBuilder file describes.
#include <dali-dynamics/gtk/widgets.h>

#include <iostream>

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: " << arguments[0] << " settings.ui\n";
    return 2;
  }
  gtk_init();
  DaliDynamics::Gtk::RegisterTypes();
  GtkBuilder* builder = gtk_builder_new_from_file(arguments[1]);
  gtk_window_present(GTK_WINDOW(gtk_builder_get_object(builder, "window")));
  g_object_unref(builder);
  while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0) {
    g_main_context_iteration(nullptr, TRUE);
  }
}

#include <dali-dynamics/gtk/widgets.h>

// A widget would need a display, and a type does not.
int main() {
  DaliDynamics::Gtk::RegisterTypes();
  return g_type_is_a(g_type_from_name("DaliDynamicsWorld"), GTK_TYPE_WIDGET) != FALSE ? 0 : 1;
}

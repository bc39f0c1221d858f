#pragma once

#include <gtk/gtk.h>

#include <exception>
#include <functional>
#include <memory>
#include <vector>

namespace DaliDynamics::Gtk {

/// Runs what GTK has called for. An exception cannot pass through GTK's C, so it becomes a warning.
inline bool Guard(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    g_log("DaliDynamics", G_LOG_LEVEL_WARNING, "%s", error.what());
  } catch (...) {
    g_log("DaliDynamics", G_LOG_LEVEL_WARNING, "a slot threw an exception");
  }
  return false;
}

using Reference = std::unique_ptr<GtkWidget, decltype(&g_object_unref)>;
/// Keeps a widget alive through handlers that may destroy it.
inline Reference Keep(GtkWidget* widget) { return {g_object_ref(widget), g_object_unref}; }

template <typename State>
struct Property {
  GParamSpec* spec;
  void (*read)(const State&, GValue*);
  void (*write)(State&, const GValue*) = nullptr;
};

/// The GObject type of a widget that has the size of its one child, and whose work a C++ object does. `State` has a
/// NAME, ListProperties(), Allocate(), Snapshot(), Map(), Unmap() and AddChild(), and adds the rest in InitClass().
template <typename State>
class BinType {
 public:
  static GType Get() {
    static const GType TYPE = Register();
    return TYPE;
  }
  /// Null if it is not of this type.
  static State* Find(GtkWidget* widget) {
    return G_TYPE_CHECK_INSTANCE_TYPE(widget, Get()) ? &StateOf(widget) : nullptr;
  }
  /// Of the widget itself, or of an ancestor.
  static State* FindNearest(GtkWidget* widget) {
    return GTK_IS_WIDGET(widget) ? Find(gtk_widget_get_ancestor(widget, Get())) : nullptr;
  }
  template <typename Object>
  static State& StateOf(Object* object) {
    return *reinterpret_cast<Instance*>(object)->state;
  }

 private:
  struct Instance {
    GtkWidget widget;
    std::unique_ptr<State> state;
  };

  static GtkWidgetClass& GetBase() { return *GTK_WIDGET_CLASS(g_type_class_peek(GTK_TYPE_WIDGET)); }
  static const std::vector<Property<State>>& GetProperties() {
    static const std::vector<Property<State>> PROPERTIES = State::ListProperties();
    return PROPERTIES;
  }

  static GType Register() {
    const GType type = g_type_register_static_simple(
        GTK_TYPE_WIDGET, State::NAME, sizeof(GtkWidgetClass),
        [](gpointer created, gpointer) {
          InitObject(*static_cast<GObjectClass*>(created));
          InitWidget(*static_cast<GtkWidgetClass*>(created));
          State::InitClass(*static_cast<GtkWidgetClass*>(created));
        },
        sizeof(Instance),
        [](GTypeInstance* created, gpointer) {
          auto* instance = reinterpret_cast<Instance*>(created);
          std::construct_at(&instance->state, std::make_unique<State>(&instance->widget));
        },
        G_TYPE_FLAG_FINAL);
    const GInterfaceInfo buildable{
        [](gpointer table, gpointer) { InitBuildable(*static_cast<GtkBuildableIface*>(table)); }, nullptr, nullptr};
    g_type_add_interface_static(type, GTK_TYPE_BUILDABLE, &buildable);
    return type;
  }

  static void InitObject(GObjectClass& type) {
    type.get_property = [](GObject* object, guint id, GValue* value, GParamSpec*) {
      Guard([&] { GetProperties()[id - 1].read(StateOf(object), value); });
    };
    type.set_property = [](GObject* object, guint id, const GValue* value, GParamSpec*) {
      Guard([&] { GetProperties()[id - 1].write(StateOf(object), value); });
    };
    type.dispose = [](GObject* object) {
      if (GtkWidget* child = gtk_widget_get_first_child(GTK_WIDGET(object))) {
        gtk_widget_unparent(child);
      }
      GetBase().parent_class.dispose(object);
    };
    type.finalize = [](GObject* object) {
      std::destroy_at(&reinterpret_cast<Instance*>(object)->state);
      GetBase().parent_class.finalize(object);
    };
    for (guint id = 1; id <= GetProperties().size(); ++id) {
      g_object_class_install_property(&type, id, GetProperties()[id - 1].spec);
    }
  }

  static void InitWidget(GtkWidgetClass& type) {
    type.measure = [](GtkWidget* widget, GtkOrientation orientation, int across, int* least, int* natural,
                      int* leastBaseline, int* naturalBaseline) {
      if (GtkWidget* child = gtk_widget_get_first_child(widget)) {
        gtk_widget_measure(child, orientation, across, least, natural, leastBaseline, naturalBaseline);
      }
    };
    type.get_request_mode = [](GtkWidget* widget) {
      GtkWidget* child = gtk_widget_get_first_child(widget);
      return child != nullptr ? gtk_widget_get_request_mode(child) : GTK_SIZE_REQUEST_CONSTANT_SIZE;
    };
    type.compute_expand = [](GtkWidget* widget, gboolean* across, gboolean* down) {
      GtkWidget* child = gtk_widget_get_first_child(widget);
      *across = child != nullptr && gtk_widget_compute_expand(child, GTK_ORIENTATION_HORIZONTAL);
      *down = child != nullptr && gtk_widget_compute_expand(child, GTK_ORIENTATION_VERTICAL);
    };
    type.size_allocate = [](GtkWidget* widget, int width, int height, int baseline) {
      Guard([&] { StateOf(widget).Allocate(width, height, baseline); });
    };
    type.snapshot = [](GtkWidget* widget, GtkSnapshot* snapshot) { StateOf(widget).Snapshot(snapshot); };
    type.map = [](GtkWidget* widget) {
      GetBase().map(widget);
      Guard([&] { StateOf(widget).Map(); });
    };
    type.unmap = [](GtkWidget* widget) {
      GetBase().unmap(widget);
      Guard([&] { StateOf(widget).Unmap(); });
    };
  }

  static void InitBuildable(GtkBuildableIface& table) {
    table.add_child = [](GtkBuildable* buildable, GtkBuilder* builder, GObject* child, const char* kind) {
      if (GTK_IS_WIDGET(child)) {
        Guard([&] { StateOf(buildable).AddChild(GTK_WIDGET(child), kind); });
      } else {
        static_cast<GtkBuildableIface*>(g_type_interface_peek(&GetBase(), GTK_TYPE_BUILDABLE))
            ->add_child(buildable, builder, child, kind);
      }
    };
  }
};

}  // namespace DaliDynamics::Gtk

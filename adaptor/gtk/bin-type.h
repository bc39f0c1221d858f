#pragma once

#include <gtk/gtk.h>

#include <exception>
#include <functional>
#include <memory>
#include <vector>

namespace DaliDynamics::Gtk {

/// Runs the body of a GTK callback. An exception cannot pass through GTK's C code, so it becomes a warning.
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

inline constexpr const char* COLLISION_STARTED = "collision-started";
inline constexpr const char* COLLISION_ENDED = "collision-ended";

template <typename... Types>
void AddSignal(GtkWidgetClass& type, const char* name, Types... arguments) {
  g_signal_new(name, G_TYPE_FROM_CLASS(&type), G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr, G_TYPE_NONE,
               sizeof...(arguments), arguments...);
}

inline void WriteValue(GValue* value, bool flag) { g_value_set_boolean(value, flag ? TRUE : FALSE); }
inline void WriteValue(GValue* value, float number) { g_value_set_float(value, number); }
inline void WriteValue(GValue* value, int number) { g_value_set_int(value, number); }
inline void WriteValue(GValue* value, guint bits) { g_value_set_uint(value, bits); }
template <typename Value>
Value ReadValue(const GValue* value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return g_value_get_boolean(value) != FALSE;
  } else if constexpr (std::is_same_v<Value, float>) {
    return g_value_get_float(value);
  } else if constexpr (std::is_signed_v<Value>) {
    return g_value_get_int(value);
  } else {
    return g_value_get_uint(value);
  }
}

/// The flags of a writable property. BinType emits "notify" only when setting the property changes its value.
inline constexpr auto WRITABLE = static_cast<GParamFlags>(G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY);

template <typename State>
struct Property {
  GParamSpec* spec;
  void (*read)(const State&, GValue*);
  void (*write)(State&, const GValue*) = nullptr;
};

/// The GObject type of a widget that has the size of its first child, and whose work a C++ object does. `State` has a
/// NAME, IS_ORIENTABLE, ListProperties(), Allocate(), Snapshot(), Map(), Unmap(), Dispose() and AddChild(), and adds
/// the rest in InitClass().
template <typename State>
class BinType {
 public:
  static GType Get() {
    static const GType TYPE = Register();
    return TYPE;
  }
  /// Null if the widget is not of this type.
  static State* Find(GtkWidget* widget) {
    return G_TYPE_CHECK_INSTANCE_TYPE(widget, Get()) ? &StateOf(widget) : nullptr;
  }
  /// The state of the nearest widget of this type, at or above `widget`; null if there is none.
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
    if constexpr (State::IS_ORIENTABLE) {
      const GInterfaceInfo orientable{};
      g_type_add_interface_static(type, GTK_TYPE_ORIENTABLE, &orientable);
    }
    return type;
  }

  static void InitObject(GObjectClass& type) {
    type.get_property = [](GObject* object, guint id, GValue* value, GParamSpec*) {
      Guard([&] { GetProperties()[id - 1].read(StateOf(object), value); });
    };
    type.set_property = [](GObject* object, guint id, const GValue* value, GParamSpec* spec) {
      const Property<State>& property = GetProperties()[id - 1];
      g_auto(GValue) before = G_VALUE_INIT;
      g_value_init(&before, spec->value_type);
      Guard([&] {
        property.read(StateOf(object), &before);
        if (g_param_values_cmp(spec, &before, value) != 0) {
          property.write(StateOf(object), value);
          g_object_notify_by_pspec(object, spec);
        }
      });
    };
    type.dispose = [](GObject* object) {
      Guard([&] { StateOf(object).Dispose(); });
      while (GtkWidget* child = gtk_widget_get_first_child(GTK_WIDGET(object))) {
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
    gtk_widget_class_set_accessible_role(&type, GTK_ACCESSIBLE_ROLE_GENERIC);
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

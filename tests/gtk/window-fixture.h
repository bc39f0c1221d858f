#pragma once

#include <dali-dynamics/gtk/widgets.h>

#include <future>

#include "../support/scene-fixture.h"
#include "../support/xdotool.h"

namespace DaliDynamics::Testing {

/// A real window with a world in it, and xdotool for a user. A warning of ours fails the test.
struct GtkTest : ::testing::Test {
  GtkTest() {
    g_log_set_default_handler([](const char*, GLogLevelFlags level, const char* message,
                                 gpointer) { EXPECT_GT(level & G_LOG_LEVEL_MASK, G_LOG_LEVEL_WARNING) << message; },
                              nullptr);
  }
  void TearDown() override {
    if (window != nullptr) {
      gtk_window_destroy(window);
    }
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, nullptr);
  }

  /// Of 400 by 300 px.
  void Open() {
    window = GTK_WINDOW(gtk_window_new());
    gtk_window_set_default_size(window, 400, 300);
    gtk_window_set_child(window, world);
    Show();
  }
  void Show() {
    gtk_window_set_title(window, "under-test");
    gtk_window_set_decorated(window, FALSE);
    gtk_window_present(window);
    RunUntil([this] { return gtk_widget_get_width(world) > 0; });
    Settle();
  }

  static GtkWidget* NewBlock(int width, int height, GtkWidget* widget = gtk_drawing_area_new()) {
    gtk_widget_set_size_request(widget, width, height);
    gtk_widget_set_halign(widget, GTK_ALIGN_START);
    return widget;
  }

  static void RunUntil(const std::function<bool()>& condition) {
    for (const gint64 end = g_get_monotonic_time() + 30L * G_USEC_PER_SEC; !condition();) {
      ASSERT_LT(g_get_monotonic_time(), end) << "what was waited for never happened";
      if (g_main_context_iteration(nullptr, FALSE) == FALSE) {
        g_usleep(1000);
      }
    }
  }
  static void RunFor(double seconds) {
    RunUntil(
        [end = g_get_monotonic_time() + static_cast<gint64>(seconds * 1e6)] { return g_get_monotonic_time() > end; });
  }
  /// Lets GTK lay out, and the world come to rest.
  void Settle() const {
    RunFor(0.1);
    RunUntil([this] { return Is(world, "idle"); });
    RunFor(0.05);
  }
  void Act(const std::string& commands) const {
    const auto user = std::async(std::launch::async, [&] { User(commands); });
    RunUntil([&] { return user.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    Settle();
  }

  static bool Is(GtkWidget* widget, const char* property) {
    gboolean value = FALSE;
    g_object_get(widget, property, &value, nullptr);
    return value != FALSE;
  }
  /// Of a point that lies that far from the widget's centre along its own x, in the window.
  Vector2 PlaceOf(GtkWidget* widget, float along = 0) const {
    const graphene_point_t own{static_cast<float>(gtk_widget_get_width(widget)) / 2 + along,
                               static_cast<float>(gtk_widget_get_height(widget)) / 2};
    graphene_point_t point;
    EXPECT_TRUE(gtk_widget_compute_point(widget, GTK_WIDGET(window), &own, &point));
    return {point.x, point.y};
  }
  static std::string Stroke(const Vector2& from, const Vector2& to) {
    const auto whole = [](float number) { return static_cast<int>(std::lround(number)); };
    return MoveTo(whole(from.x), whole(from.y)) + "sleep 0.05 mousedown 1" +
           Glide(whole(from.x), whole(from.y), whole(to.x), whole(to.y));
  }

  /// The window's picture.
  std::vector<guchar> Grab() const {
    GtkWidget* widget = GTK_WIDGET(window);
    const int width = gtk_widget_get_width(widget);
    const int height = gtk_widget_get_height(widget);
    GtkSnapshot* snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
    const std::shared_ptr<GskRenderNode> node(gtk_snapshot_free_to_node(snapshot), gsk_render_node_unref);
    std::vector<guchar> pixels(static_cast<std::size_t>(4 * width) * height);
    const std::shared_ptr<cairo_surface_t> surface(
        cairo_image_surface_create_for_data(pixels.data(), CAIRO_FORMAT_ARGB32, width, height, 4 * width),
        cairo_surface_destroy);
    gsk_render_node_draw(node.get(), std::shared_ptr<cairo_t>(cairo_create(surface.get()), cairo_destroy).get());
    cairo_surface_flush(surface.get());
    return pixels;
  }

  GtkWindow* window = nullptr;
  GtkWidget* world = nullptr;
};

}  // namespace DaliDynamics::Testing

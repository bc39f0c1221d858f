#include <dali-dynamics/gtk/dali-dynamics-gtk.h>

static void count(int* counter) { ++*counter; }

static void keep_hit(DaliDynamicsHit* kept, const DaliDynamicsHit* hit) { *kept = *hit; }

static void run_until(const int* counter) {
  while (*counter == 0) {
    g_main_context_iteration(NULL, TRUE);
  }
}

int main(void) {
  g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  gtk_init();
  GtkWidget* world = dali_dynamics_world_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget* block = gtk_drawing_area_new();
  gtk_widget_set_size_request(block, 40, 40);
  dali_dynamics_body_attach_children(box);
  gtk_box_append(GTK_BOX(box), block);
  dali_dynamics_world_append_layout(DALI_DYNAMICS_WORLD(world), box);
  DaliDynamicsBody* body = dali_dynamics_body_find(block);
  g_assert_true(DALI_DYNAMICS_IS_BODY(body) && gtk_widget_get_parent(block) == box);

  int hits = 0;
  int settled = 0;
  DaliDynamicsHit hit = {0};
  g_signal_connect_swapped(body, "collision-started", G_CALLBACK(count), &hits);
  g_signal_connect_swapped(body, "collision-started", G_CALLBACK(keep_hit), &hit);
  g_signal_connect_swapped(body, "settled", G_CALLBACK(count), &settled);
  gtk_widget_set_margin_start(box, 100);
  gtk_widget_set_margin_top(box, 60);
  g_object_set(world, "loose", TRUE, NULL);
  GtkWindow* window = GTK_WINDOW(gtk_window_new());
  gtk_window_set_decorated(window, FALSE);
  gtk_window_set_default_size(window, 400, 300);
  gtk_window_set_child(window, world);
  gtk_window_present(window);

  /* It falls 200 px at 1,000 px/s². */
  run_until(&hits);
  g_assert_true(hit.other == world && hit.impact_force > 0);
  g_assert_cmpfloat_with_epsilon(hit.impact_speed, 632.5, 6);
  g_assert_cmpfloat_with_epsilon(hit.point.x, 120, 0.5);
  g_assert_cmpfloat_with_epsilon(hit.point.y, 300, 0.5);
  g_assert_cmpfloat_with_epsilon(hit.normal.y, -1, 0.001);

  const graphene_point_t points[] = {{50, 100}, {350, 100}};
  dali_dynamics_body_set_snap_points(body, points, G_N_ELEMENTS(points));
  dali_dynamics_body_fling(body, 600, 0);
  run_until(&settled);
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(block, world, &bounds));
  g_assert_cmpfloat_with_epsilon(bounds.origin.x, 330, 1);
  g_assert_cmpfloat_with_epsilon(bounds.origin.y, 80, 1);

  g_object_add_weak_pointer(G_OBJECT(body), (gpointer*)&body);
  gtk_window_destroy(window);
  g_assert_null(body);
  return 0;
}

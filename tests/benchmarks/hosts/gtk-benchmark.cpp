#include <dali-dynamics/gtk/widgets.h>

#include "host-benchmark.h"

namespace DaliDynamics::Benchmarks {
namespace {

class GtkScreen final : public Screen {
 public:
  explicit GtkScreen(bool hasBodies) : mHasBodies(hasBodies) {
    GtkWidget* outside = gtk_fixed_new();
    gtk_fixed_put(GTK_FIXED(outside), mBystander, 0, 0);
    gtk_fixed_put(GTK_FIXED(outside), mWorld, 300, 0);
    Gtk::AppendLayout(mWorld, mGrid);
    Gtk::SetLoose(mWorld, true);
    GtkWidget* scrolled = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scrolled), GTK_POLICY_EXTERNAL, GTK_POLICY_EXTERNAL);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scrolled), outside);
    gtk_window_set_child(mWindow, scrolled);
    gtk_window_set_default_size(mWindow, 40, 40);
    gtk_window_present(mWindow);
    void (*onPainted)(bool*) = [](bool* drawn) { *drawn = true; };
    g_signal_connect_swapped(gtk_widget_get_frame_clock(mWorld), "after-paint", G_CALLBACK(onPainted), &mDrawn);
  }
  GtkScreen(const GtkScreen&) = delete;
  GtkScreen& operator=(const GtkScreen&) = delete;
  ~GtkScreen() override { gtk_window_destroy(mWindow); }

  void Fill(int count) override {
    gtk_widget_set_size_request(mWorld, static_cast<int>(FindWorldSize(count).x),
                                static_cast<int>(FindWorldSize(count).y));
    for (int index = 0; index < count; ++index) {
      GtkWidget* item = mItems.emplace_back(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
      gtk_widget_set_size_request(item, SIDE, SIDE);
      gtk_fixed_put(GTK_FIXED(mGrid), item, FindCorner(index).x, FindCorner(index).y);
      if (mHasBodies) {
        g_object_set(Gtk::Attach(item), "elasticity", 0.85, nullptr);
      }
    }
  }
  void Empty() override {
    for (GtkWidget* item : std::exchange(mItems, {})) {
      gtk_fixed_remove(GTK_FIXED(mGrid), item);
    }
  }
  void Move(int index, const Vector2& corner, float degrees) override { Place(mItems[index], corner, degrees); }
  void SpinBystander() override { Place(mBystander, {}, ++mDegrees); }
  void DrawFrame() override {
    gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(mWorld), GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    for (mDrawn = false; !mDrawn;) {
      g_main_context_iteration(nullptr, TRUE);
    }
  }
  Actor GetActor(int index) const override { return Gtk::GetActor(mItems[index]); }
  Stage GetStage() const override { return Gtk::GetStage(mWorld); }

 private:
  static void Place(GtkWidget* item, const Vector2& corner, float degrees) {
    const graphene_point_t shift{corner.x, corner.y};
    GskTransform* transform = gsk_transform_rotate(gsk_transform_translate(nullptr, &shift), degrees);
    gtk_fixed_set_child_transform(GTK_FIXED(gtk_widget_get_parent(item)), item, transform);
    gsk_transform_unref(transform);
  }

  GtkWindow* mWindow = GTK_WINDOW(gtk_window_new());
  GtkWidget* mWorld = Gtk::NewWorld();
  GtkWidget* mGrid = gtk_fixed_new();
  GtkWidget* mBystander = gtk_label_new("+");
  std::vector<GtkWidget*> mItems;
  float mDegrees = 0;
  bool mHasBodies;
  bool mDrawn = false;
};

}  // namespace
}  // namespace DaliDynamics::Benchmarks

int main() {
  using namespace DaliDynamics::Benchmarks;
  gtk_init();
  GtkScreen plain(false);
  GtkScreen bodies(true);
  Report("GTK", plain, bodies);
}

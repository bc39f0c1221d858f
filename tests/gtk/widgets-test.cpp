#include "window-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct Widgets : GtkTest {
  GtkWidget* Add(GtkWidget* widget) {
    world = world != nullptr ? world : Gtk::NewWorld(GTK_ORIENTATION_VERTICAL, 10);
    Gtk::Append(world, widget);
    return widget;
  }
  void Drop(bool loose = true) const {
    Gtk::SetLoose(world, loose);
    Settle();
  }
  void ExpectAt(GtkWidget* widget, const Vector2& place, float tolerance = 0.5F) const {
    EXPECT_LE((PlaceOf(widget) - place).Length(), tolerance)
        << Vector3(PlaceOf(widget)) << " is not " << Vector3(place);
  }
};

TEST_F(Widgets, ChildrenAreLaidOutAsInABoxAndFallAndReturn) {
  GtkWidget* upper = Add(NewBlock(100, 40));
  gtk_widget_set_visible(Add(NewBlock(10, 10)), FALSE);
  GtkWidget* lower = Add(NewBlock(100, 20));
  gtk_widget_set_margin_start(lower, 30);
  Open();
  ExpectAt(lower, {80, 60}, 0);
  Drop();
  EXPECT_NEAR(PlaceOf(lower).y, 290, 0.5F);
  EXPECT_NEAR(PlaceOf(upper).y, 260, 0.5F);
  EXPECT_FALSE(Is(gtk_widget_get_parent(upper), "at-home"));
  Drop(false);
  ExpectAt(upper, {50, 20}, 0);
  ExpectAt(lower, {80, 60}, 0);
  EXPECT_TRUE(Is(gtk_widget_get_parent(upper), "at-home"));
}

TEST_F(Widgets, ABodyFollowsItsMeasuredSizeAndTheWallsTheWindow) {
  GtkWidget* block = Add(NewBlock(100, 20));
  Open();
  Drop();
  gtk_widget_set_size_request(block, 100, 60);
  Settle();
  EXPECT_EQ(Gtk::GetActor(block).GetCurrentSize().GetVectorXY(), Vector2(100, 60));
  EXPECT_NEAR(PlaceOf(block).y, 270, 0.5F);
  Act("windowsize %1 400 400");
  EXPECT_NEAR(PlaceOf(block).y, 370, 0.5F);
}

TEST_F(Widgets, AWidgetSpringsAfterTheLayoutUnlessAnimationsAreOff) {
  GtkWidget* upper = Add(NewBlock(100, 20));
  GtkWidget* lower = Add(NewBlock(100, 20));
  Open();
  const auto countPlacesOnTheWay = [&](int height) {
    std::set<float> places;
    gtk_widget_set_size_request(upper, 100, height);
    RunUntil(
        [&] { return *places.insert(PlaceOf(lower).y).first == static_cast<float>(height) + 20 && Is(world, "idle"); });
    return places.size();
  };
  EXPECT_GT(countPlacesOnTheWay(220), 3U);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, nullptr);
  EXPECT_TRUE(Gtk::GetStage(lower).GetReducedMotion());
  EXPECT_LE(countPlacesOnTheWay(20), 3U);
}

TEST_F(Widgets, TheFrameClockStopsWhenItIsIdle) {
  GtkWidget* block = Add(NewBlock(100, 20));
  Open();
  Drop();
  RunFor(0.2);
  const gint64 frames = gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(world));
  RunFor(0.5);
  EXPECT_EQ(gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(world)), frames);
  Gtk::GetActor(block).GetDynamicsBody().SetLinearVelocity({0, -500, 0});
  RunUntil([&] { return PlaceOf(block).y < 250; });
}

TEST_F(Widgets, TheFrameClockSleepsThroughATimer) {
  Add(NewBlock(100, 20));
  Open();
  bool fired = false;
  const Animation timer = Animation::New(Gtk::GetStage(world), 1);
  timer.SignalFinished().Connect([&](const Animation&) { fired = true; });
  const gint64 frames = gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(world));
  timer.Play();
  RunUntil([&] { return fired; });
  EXPECT_LT(gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(world)) - frames, 15);
}

TEST_F(Widgets, AFallenButtonClicksAndCanBeDraggedWithoutClicking) {
  GtkWidget* button = Add(NewBlock(100, 40, gtk_button_new()));
  int clicks = 0;
  void (*count)(int*) = [](int* counter) { ++*counter; };
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(count), &clicks);
  Open();
  Drop();
  Act(MoveTo(50, 20) + "click 1");
  EXPECT_EQ(clicks, 0);
  Act(Stroke({50, 280}, {56, 280}) + "mouseup 1");
  EXPECT_EQ(clicks, 1);
  ExpectAt(button, {50, 280});
  Act(Stroke({50, 280}, {250, 200}) + "sleep 0.5 mouseup 1");
  EXPECT_EQ(clicks, 1);
  ExpectAt(button, {250, 280}, 2);
}

TEST_F(Widgets, AThrowSurvivesSlowFrames) {
  GtkWidget* block = Add(NewBlock(40, 40));
  Open();
  Drop();
  Vector3 thrown;
  DragBehavior::New(Gtk::GetActor(block)).SignalReleased().Connect([&](const DragBehavior&, const Vector3& velocity) {
    thrown = velocity;
  });
  Gtk::GetStage(world).GetDynamicsWorld().SignalTick().Connect(
      [&](const DynamicsWorld&, float) { g_usleep(thrown == Vector3::ZERO ? 14'000 : 0); });
  Act(Stroke({20, 280}, {120, 250}) + Glide(120, 250, 220, 220) + Glide(220, 220, 320, 190) + "mouseup 1");
  EXPECT_GT(thrown.x, 0);
}

TEST_F(Widgets, AFallenSliderSlides) {
  GtkWidget* slider = Add(NewBlock(200, 40, gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 100, 1)));
  Open();
  Drop();
  const Vector2 place = PlaceOf(slider);
  EXPECT_GT(place.y, 250);
  Act(Stroke(PlaceOf(slider, -80), place) + "mouseup 1");
  EXPECT_NEAR(gtk_range_get_value(GTK_RANGE(slider)), 50, 5);
  ExpectAt(slider, place);
}

TEST_F(Widgets, RowsScrollWithTheirWindowAndOnlyThoseInSightFallOutOfIt) {
  world = Gtk::NewWorld();
  GtkWidget* column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  std::vector<GtkWidget*> rows;
  for (int index = 0; index < 10; ++index) {
    gtk_box_append(GTK_BOX(column), Gtk::NewBody(rows.emplace_back(NewBlock(100, 50, gtk_button_new()))));
  }
  GtkWidget* scrolled = NewBlock(200, 100, gtk_scrolled_window_new());
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scrolled), column);
  Gtk::AppendLayout(world, scrolled);
  Open();
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled)), 50);
  RunUntil([&] { return PlaceOf(rows[1]).y != 75; });
  ExpectAt(rows[1], {50, 25}, 0);
  Drop();
  ExpectAt(rows[0], {50, -25}, 0);
  ExpectAt(rows[1], {50, 225}, 1);
  ExpectAt(rows[2], {50, 275}, 1);
  ExpectAt(rows[3], {50, 125}, 0);
  const std::vector<guchar> pixels = Grab();
  const auto opacityAt = [&](std::size_t y) { return pixels[4 * (400 * y + 50) + 3]; };
  EXPECT_EQ(opacityAt(275), 255);
  EXPECT_EQ(opacityAt(125), 0);
}

TEST_F(Widgets, AHandlerOfACollisionMayRemoveTheWidgetOrCloseTheWindow) {
  gtk_widget_set_halign(Add(NewBlock(100, 20)), GTK_ALIGN_CENTER);
  gtk_widget_set_halign(Add(NewBlock(100, 20)), GTK_ALIGN_CENTER);
  Open();
  void (*onHit)(GtkWidget*, GtkWidget*, GtkWidget*, double,
                Widgets*) = [](GtkWidget* sender, GtkWidget* first, GtkWidget* second, double force, Widgets* test) {
    if (second != sender) {
      return;
    }
    EXPECT_GT(force, 0);
    if (gtk_widget_get_prev_sibling(gtk_widget_get_parent(first)) != nullptr) {
      Gtk::Remove(sender, first);
    } else {
      gtk_window_destroy(std::exchange(test->window, nullptr));
    }
  };
  g_signal_connect(world, "collision-started", G_CALLBACK(onHit), this);
  const WeakHandle<Stage> stage(Gtk::GetStage(world));
  Gtk::SetLoose(world, true);
  RunUntil([&] { return !stage.GetHandle(); });
  EXPECT_EQ(window, nullptr);
}

TEST_F(Widgets, BadInputIsRefused) {
  GtkWidget* block = Add(NewBlock(100, 20));
  Open();
  EXPECT_REFUSED(Gtk::Append(world, block), "no parent");
  EXPECT_REFUSED(Gtk::Append(world, nullptr), "must be a widget");
  EXPECT_REFUSED(Gtk::Append(block, block), "DaliDynamicsWorld");
  EXPECT_REFUSED(Gtk::Remove(world, world), "appended");
  EXPECT_REFUSED(Gtk::SetLoose(block, true), "DaliDynamicsBody");
  EXPECT_REFUSED(Gtk::NewWorld(GTK_ORIENTATION_VERTICAL, -1), "spacing");
  EXPECT_FALSE(Gtk::GetStage(nullptr) || Gtk::GetActor(world));
  ExpectAt(block, {50, 10}, 0);
}

TEST_F(Widgets, TheExampleIsBuiltFromItsFileAndReturnsPixelForPixel) {
  const std::shared_ptr<GtkBuilder> builder(gtk_builder_new_from_file(EXAMPLE_FILE), g_object_unref);
  const auto find = [&](const char* name) { return GTK_WIDGET(gtk_builder_get_object(builder.get(), name)); };
  window = GTK_WINDOW(find("window"));
  world = find("world");
  Xdotool("mousemove 1000 900");
  Show();
  RunFor(0.5);  // for the theme's own transitions
  const std::vector<guchar> before = Grab();
  for (const bool loose : {true, false}) {
    gtk_switch_set_active(GTK_SWITCH(find("gravity")), loose);
    Settle();
    EXPECT_EQ(PlaceOf(find("apply")).y > 400, loose);
    EXPECT_EQ(PlaceOf(find("name")).y > 300, loose);
  }
  RunUntil([&] { return Grab() == before; });
}

}  // namespace
}  // namespace DaliDynamics::Testing

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  g_log_set_always_fatal(static_cast<GLogLevelFlags>(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_ERROR));
  gtk_init();
  DaliDynamics::Gtk::RegisterTypes();
  return RUN_ALL_TESTS();
}

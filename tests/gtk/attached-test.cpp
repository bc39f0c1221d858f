#include "window-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct Attached : GtkTest {
  Attached() { world = Gtk::NewWorld(); }

  /// A container for the lower part of the screen.
  static GtkWidget* NewCover(const std::string& kind) {
    GtkWidget* cover = kind == "text"     ? gtk_text_view_new()
                       : kind == "button" ? gtk_button_new()
                                          : gtk_frame_new("Frame");
    gtk_widget_set_vexpand(cover, TRUE);
    return cover;
  }
};

TEST_F(Attached, BodiesChangeNothingOnAScreenOfLinkedButtonsRowsAndAGridAndAllReturn) {
  GtkWidget* linked = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(linked, "linked");
  GtkWidget* list = gtk_list_box_new();
  GtkWidget* grid = gtk_grid_new();
  for (int index = 0; index < 3; ++index) {
    gtk_box_append(GTK_BOX(linked), gtk_button_new_with_label("Linked"));
    gtk_list_box_append(GTK_LIST_BOX(list), gtk_label_new("Row"));
    GtkWidget* cell = gtk_check_button_new_with_label("Cell");
    gtk_widget_set_margin_start(cell, 7 * index);
    gtk_widget_set_valign(cell, index == 0 ? GTK_ALIGN_BASELINE : GTK_ALIGN_END);
    gtk_grid_attach(GTK_GRID(grid), cell, index, index / 2, 1, 1);
  }
  for (GtkWidget* container : {linked, list, grid}) {
    Gtk::AppendLayout(world, container);
  }
  Xdotool("mousemove 1000 900");
  Open();
  RunFor(0.5);  // for the theme's own transitions
  const std::vector<guchar> before = Grab();
  for (GtkWidget* container : {linked, list, grid}) {
    Gtk::AttachChildren(container);
  }
  Settle();
  EXPECT_TRUE(Grab() == before);
  Gtk::SetLoose(world, true);
  Settle();
  for (GtkWidget* container : {linked, list, grid}) {
    EXPECT_GT(PlaceOf(gtk_widget_get_first_child(container)).y, 120);
  }
  Gtk::SetLoose(world, false);
  Settle();
  EXPECT_TRUE(Grab() == before);
}

TEST_F(Attached, AButtonThatFallsOutOfAClipOntoALaterWidgetIsSeenAndClicks) {
  GtkWidget* row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget* button = NewBlock(100, 40, gtk_button_new());
  gtk_box_append(GTK_BOX(row), button);
  gtk_widget_set_overflow(row, GTK_OVERFLOW_HIDDEN);
  Gtk::AppendLayout(world, row);
  Log heard;
  void (*hear)(Log*) = [](Log* log) { log->emplace_back("click"); };
  void (*hearDrag)(Log*) = [](Log* log) { log->emplace_back("drag"); };
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(hear), &heard);
  auto* body = Gtk::Attach(button);
  g_signal_connect_swapped(body, "drag-ended", G_CALLBACK(hearDrag), &heard);
  std::vector<Vector2> drops;
  void (*hearDrop)(std::vector<Vector2>*, double, double) = [](std::vector<Vector2>* points, double x, double y) {
    points->emplace_back(static_cast<float>(x), static_cast<float>(y));
  };
  g_signal_connect_swapped(body, "dropped", G_CALLBACK(hearDrop), &drops);
  Open();
  const auto pixelAt = [this](std::size_t y) { return Grab()[4 * (400 * y + 1)]; };  // on the button's border
  const guchar border = Grab()[4UL * 400 * 20];
  Gtk::SetLoose(world, true);
  for (const char* kind : {"text", "button", "frame"}) {
    SCOPED_TRACE(kind);
    GtkWidget* cover = NewCover(kind);
    Gtk::AppendLayout(world, cover);
    Settle();
    EXPECT_EQ(Grab()[4UL * 400 * 280], border);
    EXPECT_EQ(pixelAt(20), 0);
    heard.clear();
    Act(MoveTo(50, 280) + "sleep 0.05 click 1");
    EXPECT_EQ(std::ranges::count(heard, "click"), 1);
    EXPECT_TRUE(gtk_widget_get_can_target(cover));
    EXPECT_EQ(gtk_widget_get_overflow(row), GTK_OVERFLOW_HIDDEN);
    Gtk::Remove(world, cover);
  }
  heard.clear();
  Act(Stroke({50, 280}, {250, 200}) + "sleep 0.5 mouseup 1");
  EXPECT_EQ(heard, Log{"drag"});
  EXPECT_EQ(drops, std::vector{Vector2(250, 200)});
  EXPECT_NEAR(PlaceOf(button).x, 250, 2);
}

TEST_F(Attached, ABuilderAttachesABodyToAWidgetThatKeepsItsPlaceInAGrid) {
  const std::shared_ptr<GtkBuilder> builder(gtk_builder_new_from_string(R"(<interface>
    <object class="GtkGrid" id="grid"><property name="column-homogeneous">1</property>
      <child><object class="GtkLabel"/></child>
      <child><object class="GtkButton" id="button"><layout><property name="column">1</property></layout></object></child>
    </object>
    <object class="DaliDynamicsBody"><property name="target">button</property><property name="loose">1</property></object>
    </interface>)",
                                                                        -1),
                                            g_object_unref);
  Gtk::AppendLayout(world, GTK_WIDGET(gtk_builder_get_object(builder.get(), "grid")));
  Open();
  const Vector2 place = PlaceOf(GTK_WIDGET(gtk_builder_get_object(builder.get(), "button")));
  EXPECT_NEAR(place.x, 300, 1);
  EXPECT_GT(place.y, 270);
}

TEST_F(Attached, AFallenWidgetIsDrawnOnceAndLeavesAFallingFrame) {
  GtkWidget* frame = NewBlock(200, 100, gtk_frame_new(nullptr));
  GtkWidget* block = NewBlock(40, 40, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  gtk_widget_set_valign(block, GTK_ALIGN_START);
  gtk_widget_set_opacity(block, 0.5);
  gtk_frame_set_child(GTK_FRAME(frame), block);
  Gtk::AppendLayout(world, frame);
  Gtk::Attach(frame);
  Gtk::Attach(block);
  Open();
  const auto alphaAt = [this](std::size_t y) { return Grab()[4 * (400 * y + 20) + 3]; };
  const guchar alpha = alphaAt(20);
  ASSERT_GT(alpha, 0);
  Gtk::SetLoose(Gtk::Attach(frame), true);
  Settle();
  EXPECT_NEAR(PlaceOf(block).y, 221, 1);
  EXPECT_EQ(alphaAt(220), alpha);
  Gtk::SetLoose(Gtk::Attach(block), true);
  Settle();
  EXPECT_EQ(alphaAt(280), alpha);
  EXPECT_EQ(alphaAt(220), 0);
  g_object_set(Gtk::Attach(block), "target", nullptr, nullptr);
  Settle();
  EXPECT_NEAR(PlaceOf(block).y, 221, 1);
  EXPECT_REFUSED(Gtk::Attach(GTK_WIDGET(window)), "no window");
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <dali-dynamics/cairo/text-shape.h>
#include <pango/pangocairo.h>

#include <utility>

#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// In the font of the labels and with their options, so that Cairo shares one face between them.
void DrawTooTallALetter(cairo_t* context, const Actor& /*actor*/) {
  const std::shared_ptr<cairo_font_options_t> options(cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(context, options.get());
  const std::shared_ptr<PangoLayout> layout(pango_cairo_create_layout(context), g_object_unref);
  pango_layout_set_markup(layout.get(), "<span face='DejaVu Sans'>I</span>", -1);
  pango_layout_get_line_count(layout.get());
  cairo_scale(context, 1, 1e5);
  pango_cairo_show_layout(context, layout.get());
}

struct ExtremeLabels : ::testing::Test, Canvas {
  ExtremeLabels() {
    painter.SetFont("DejaVu Sans");
    painter.SetLook(actor, {.labelSize = 20, .labelColor = Color::RED});
    actor.SetLabel("I");
  }

  // In DejaVu Sans, whose em has 2048 units, an I is a bar of 202 by 1493 in the middle of its room.
  static constexpr float BAR_WIDTH = 202 / 2048.0F;
  static constexpr float BAR_HEIGHT = 1493 / 2048.0F;

  // With a new painter, and at a size that no cache holds yet.
  static void ExpectLaterTextToWork() {
    static float size = 100;
    size += 1;
    const Canvas later;
    const Actor plain = later.Panel({100, 100}, {10, 10}, Color::TRANSPARENT);
    plain.SetLabel("I");
    later.painter.SetFont("DejaVu Sans");
    later.painter.SetLook(plain, {.labelSize = size});
    const float area = size * size * BAR_WIDTH * BAR_HEIGHT;
    EXPECT_NEAR(later.Coverage(), area, area / 50);
    EXPECT_NEAR(Cairo::NewTextShape("I", {"DejaVu Sans", size}, 1).GetSize().y, size * BAR_HEIGHT, 0.1F);
  }

  Actor actor = Panel({100, 100}, {30, 30}, Color::TRANSPARENT);
};

TEST_F(ExtremeLabels, AStretchedLabelIsPaintedAndSpoilsNoOther) {
  for (const float scale : {5000.0F, Limits::SCALE}) {
    actor.SetScale(1, scale, 1);
    EXPECT_NEAR(Coverage(), 200 * 20 * BAR_WIDTH, 10) << scale;
    actor.SetScale(scale, 1, 1);
    EXPECT_NEAR(Coverage(), 200 * 20 * BAR_HEIGHT, 20) << scale;
    actor.SetScale(scale);
    EXPECT_EQ(Coverage(), 200 * 200) << scale;
  }
  ExpectLaterTextToWork();
}

TEST_F(ExtremeLabels, AHugeLabelKeepsItsHolesAndItsAlignment) {
  actor.SetLabel("O");
  actor.SetScale(5000);
  EXPECT_EQ(Coverage(), 0);
  // The bar starts 201 units into its room.
  actor.SetLabel("I");
  actor.SetPosition(50 + 5000 * (15 - 20 * 201 / 2048.0F), 100);
  painter.SetLook(actor, {.labelSize = 20, .alignment = Cairo::Alignment::LEFT});
  EXPECT_NEAR(Coverage(), 150 * 200, 200);
}

TEST_F(ExtremeLabels, TheLargestFontAtAnImagesScaleIsPainted) {
  painter.SetLook(actor, {.labelSize = Cairo::Image::MAX_SIDE});
  EXPECT_EQ(Coverage(5), 200 * 200);
  EXPECT_NEAR(Cairo::NewTextShape("I", {"DejaVu Sans", Cairo::Image::MAX_SIDE}, 1).GetSize().x, 8 * 202, 1);
  ExpectLaterTextToWork();
}

TEST_F(ExtremeLabels, TheCallersZoomAndDeviceScaleCount) {
  for (const auto& [zoom, device] : {std::pair(1e4, 1.0), std::pair(1.0, 1e4)}) {
    const Cairo::Image image({200, 200});
    cairo_surface_t* surface = cairo_get_target(image.GetContext());
    cairo_surface_set_device_scale(surface, device, device);
    const std::shared_ptr<cairo_t> context(cairo_create(surface), cairo_destroy);
    cairo_scale(context.get(), zoom, zoom);
    cairo_translate(context.get(), -100, -100);
    painter.Paint(stage, context.get());
    EXPECT_EQ(image.GetPixel(100, 100), Color::RED) << zoom;
  }
  ExpectLaterTextToWork();
}

TEST_F(ExtremeLabels, ALongTurnedLabelIsPaintedWhereItCrossesTheStage) {
  actor.SetLabel(std::string(30001, 'I'));  // longer than the 2²⁴ pixels at which Cairo wraps round
  actor.SetOrientation(Degree(90), Vector3::ZAXIS);
  painter.SetLook(actor, {.labelSize = 2000});
  EXPECT_NEAR(Coverage(), 200 * 2000 * BAR_WIDTH, 200);
}

TEST_F(ExtremeLabels, ScalesThatVanishOrOverflowAreNoError) {
  const Cairo::Image pixels({4000, 2});
  cairo_paint(pixels.GetContext());
  painter.SetLook(actor, {.outlineColor = Color::RED, .image = pixels, .imageFit = Cairo::Fit::STRETCH});
  actor.SetColor(Color::WHITE);
  actor.SetOrientation(Degree(30), Vector3::ZAXIS);
  const auto paint = [&](double x, double y) {
    const Cairo::Image image({200, 200});
    cairo_scale(image.GetContext(), x, y);
    painter.Paint(stage, image.GetContext());
    EXPECT_EQ(cairo_status(image.GetContext()), CAIRO_STATUS_SUCCESS) << x << " " << y;
  };
  for (const float across : {0.0F, 1e-20F, 1e-6F, 1e-3F, -1.0F, 1e3F, Limits::SCALE}) {
    for (const float down : {0.0F, 1e-6F, 1.0F, Limits::SCALE}) {
      SCOPED_TRACE(std::to_string(across) + " " + std::to_string(down));
      actor.SetScale(across, down, 1);
      paint(1, 1);
      paint(1e-9, 1e-9);
      paint(1e-6, 1e6);
    }
  }
  for (int depth = 0; depth < 8; ++depth) {
    const Actor parent = Panel({}, {10, 10});
    parent.SetScale(Limits::SCALE);
    parent.Add(std::exchange(actor, parent));
    paint(1, 1);
  }
  ExpectLaterTextToWork();
}

TEST_F(ExtremeLabels, AFunctionThatBreaksAFontIsReportedAndSpoilsNoLaterLabel) {
  const float before = Coverage();
  const Actor other = Panel({20, 20}, {10, 10});
  painter.SetLook(other, {.draw = DrawTooTallALetter});
  EXPECT_REFUSED(painter.Render(stage), "Look::draw");
  other.Unparent();
  actor.SetScale(2);
  EXPECT_NEAR(Coverage(), 4 * before, before / 5);
  ExpectLaterTextToWork();
}

TEST(CairoErrors, AreNamed) {
  const Canvas canvas;
  const Cairo::Image finished({200, 200});
  cairo_surface_finish(cairo_get_target(finished.GetContext()));
  EXPECT_REFUSED(canvas.painter.Paint(canvas.stage, finished.GetContext()),
                 cairo_status_to_string(CAIRO_STATUS_SURFACE_FINISHED));
  EXPECT_REFUSED(canvas.painter.Paint(canvas.stage, finished.GetContext()),
                 cairo_status_to_string(CAIRO_STATUS_SURFACE_FINISHED));

  const Actor actor = canvas.Panel({100, 100}, {20, 20});
  canvas.painter.SetLook(actor, {.draw = [](cairo_t* context, const Actor&) { cairo_restore(context); }});
  EXPECT_REFUSED(canvas.painter.Render(canvas.stage), cairo_status_to_string(CAIRO_STATUS_INVALID_RESTORE));
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include <functional>

#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// How far a point of the picture lies within what should be painted, in pixels. Negative outside.
using Depth = std::function<double(double x, double y)>;

// Counts the pixels, more than `slack` from the edge, that are not wholly painted or wholly clear as they should be.
int CountWrongPixels(const Cairo::Image& image, const Depth& depthAt, double slack = 1.5) {
  const std::span pixels = image.GetPixels();
  int wrong = 0;
  for (int y = 0; y < image.GetHeight(); ++y) {
    for (int x = 0; x < image.GetWidth(); ++x) {
      const double depth = depthAt(x + 0.5, y + 0.5);
      const std::uint32_t alpha = pixels[y * image.GetWidth() + x] >> 24U;
      wrong += (depth > slack && alpha < 250) || (depth < -slack && alpha > 5) ? 1 : 0;
    }
  }
  return wrong;
}

// From the line through the stage's centre that is tilted by 30°.
double BelowSlope(double x, double y) { return (y - 100) * std::sqrt(0.75) - (x - 100) / 2; }

Depth Band(double width) {
  return [width](double x, double y) { return width / 2 - std::abs(BelowSlope(x, y)); };
}

struct Clipping : ::testing::TestWithParam<bool>, Canvas {
  Clipping() : Canvas(GetParam()) {}

  Actor Slope(const Vector2& size, const Vector4& color = Color::WHITE) const {
    const Actor actor = Panel({100, 100}, size, color);
    actor.SetOrientation(Degree(30), Vector3::ZAXIS);
    return actor;
  }
  int CountWrong(const Depth& depth) const { return CountWrongPixels(painter.Render(stage), depth); }
};
INSTANTIATE_TEST_SUITE_P(, Clipping, ::testing::Bool(), [](const auto& test) { return test.param ? "flat" : "solid"; });

TEST_P(Clipping, ALongTiltedFloorItsOutlineItsImageAndItsClipLieWhereTheyAre) {
  const Cairo::Image tall({8, 4000});
  cairo_paint(tall.GetContext());
  for (const float length : {3e4F, 3e5F, 3e6F, Limits::COORDINATE}) {
    SCOPED_TRACE(length);
    const Actor floor = Slope({length, 10});
    EXPECT_EQ(CountWrong(Band(10)), 0) << "filled";
    painter.SetLook(floor, {.image = tall, .imageFit = Cairo::Fit::STRETCH});
    EXPECT_EQ(CountWrong(Band(10)), 0) << "with an image";

    floor.SetSize(length, 60);
    floor.SetColor(Color::TRANSPARENT);
    painter.SetLook(floor, {.outlineColor = Color::RED, .outlineWidth = 10});
    EXPECT_EQ(CountWrong([](double x, double y) { return 5 - std::abs(Band(60)(x, y)); }), 0) << "outlined";

    painter.SetLook(floor, {});
    floor.SetClipsChildren(true);
    const Actor child = Panel({}, {900, 900});
    child.SetParentOrigin(ParentOrigin::CENTER);
    floor.Add(child);
    EXPECT_EQ(CountWrong(Band(60)), 0) << "clipping";
    floor.Unparent();
  }
}

TEST_P(Clipping, AnActorAtTheLargestSizeAndScaleCoversTheStage) {
  const Actor wall = Slope(Vector2::ONE * Limits::COORDINATE);
  wall.SetScale(Limits::SCALE);
  EXPECT_EQ(Coverage(), 200 * 200);
  const Cairo::Image red({2, 2});
  cairo_set_source_rgb(red.GetContext(), 1, 0, 0);
  cairo_paint(red.GetContext());
  painter.SetLook(wall, {.image = red});
  EXPECT_EQ(At(20, 180), Color::RED);
}

TEST_P(Clipping, TheCallersZoomAndDeviceScaleCount) {
  const Actor floor = Slope({100, 0.004F});
  floor.SetPosition(0, 0);
  for (const bool byDevice : {false, true}) {
    const Cairo::Image image({200, 200});
    cairo_surface_t* surface = cairo_get_target(image.GetContext());
    const double device = byDevice ? 1e4 : 1;
    cairo_surface_set_device_scale(surface, device, device);
    const std::shared_ptr<cairo_t> context(cairo_create(surface), cairo_destroy);
    cairo_translate(context.get(), 100 / device, 100 / device);
    cairo_scale(context.get(), 1e4 / device, 1e4 / device);
    floor.SetColor({1, 1, 1, 0.999F});  // an opaque solid has a hairline round it, which the zoom would widen
    painter.Paint(stage, context.get());
    EXPECT_EQ(CountWrongPixels(image, Band(40)), 0) << byDevice;
  }
}

TEST_P(Clipping, ALongDebugLineKeepsItsSlope) {
  const Actor floor = Box("floor", {100, 100, 0}, {3e6F, 60, 60}, 0);
  floor.SetOrientation(Degree(30), Vector3::ZAXIS);
  floor.SetColor(Color::TRANSPARENT);
  world.SetDebugDrawMode(DynamicsWorld::DEBUG_MODE_WIREFRAME);
  Ticks(1);
  const Cairo::Image image = painter.Render(stage, 8);
  for (const int x : {20, 180}) {
    const double edge = 100 + (30 + (x - 100) / 2.0) / std::sqrt(0.75);
    EXPECT_GT(image.GetPixel(8 * x, static_cast<int>(8 * edge)).a, 0.5F) << x;
    EXPECT_EQ(image.GetPixel(8 * x, static_cast<int>(8 * (edge - 3))).a, 0) << x;
  }
}

TEST(FlatClipping, AFloorOfTheLargestSizeAndScaleKeepsItsEdges) {
  const Canvas canvas;
  const Actor floor = canvas.Panel({100, 100}, {Limits::COORDINATE, 40});
  floor.SetOrientation(Degree(30), Vector3::ZAXIS);
  floor.SetScale(Limits::SCALE, 1, 1);
  EXPECT_EQ(CountWrongPixels(canvas.painter.Render(canvas.stage), Band(40)), 0);
}

TEST(FlatClipping, AnImageThatIsSqueezedOneWayAndStretchedTheOtherIsPainted) {
  const Cairo::Image square({1500, 1500});
  cairo_paint(square.GetContext());
  const Canvas canvas;
  canvas.stage.SetSize({64, 64});
  const Actor strip = canvas.Panel({32, 32}, {20, Limits::COORDINATE});
  canvas.painter.SetLook(strip, {.image = square, .imageFit = Cairo::Fit::STRETCH});
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const Radian angle = Degree(static_cast<float>(degrees));
    strip.SetOrientation(angle, Vector3::ZAXIS);
    const Depth inStrip = [&](double x, double y) {
      return 10 - std::abs((x - 32) * std::cos(angle.radian) + (y - 32) * std::sin(angle.radian));
    };
    EXPECT_EQ(CountWrongPixels(canvas.painter.Render(canvas.stage), inStrip), 0) << degrees;
  }
}

TEST(FlatClipping, ALargeCircleAndAWideOutlineAreRound) {
  for (const float radius : {5e3F, 1e5F, 4e6F}) {
    SCOPED_TRACE(radius);
    const Canvas canvas;
    // Near 19° from an axis, one cubic for a quarter of a circle is at its worst.
    const Vector2 centre(100 + radius * 0.325F, 100 + radius * 0.94571F);
    const Depth inDisc = [&](double x, double y) { return radius - std::hypot(x - centre.x, y - centre.y); };
    const Actor disc = canvas.Panel(centre, Vector2::ONE * 2 * radius);
    canvas.painter.SetLook(disc, {.cornerRadius = radius});
    EXPECT_EQ(CountWrongPixels(canvas.painter.Render(canvas.stage), inDisc, 1), 0) << "filled";

    // Half of the radius is the outline's.
    disc.SetSize(100, 100);
    disc.SetScale(radius / 100);
    disc.SetColor(Color::TRANSPARENT);
    canvas.painter.SetLook(disc, {.cornerRadius = 50, .outlineColor = Color::RED, .outlineWidth = 100});
    EXPECT_EQ(CountWrongPixels(canvas.painter.Render(canvas.stage), inDisc), 0) << "outlined";
  }
}

TEST(PerspectiveClipping, AFloorThatPassesTheEyeReachesTheHorizonAndHidesNothingOnIt) {
  for (const float middle : {0.0F, 5000.0F}) {
    const Canvas canvas(false);
    const Actor block = canvas.Box("block", {100, 130, 0}, {20, 20, 20});
    block.SetColor(Color::RED);
    canvas.Box("floor", {100, 150, middle}, {3e5F, 20, 3e5F}, 0).SetColor(Color::BLUE);
    canvas.painter.SetCamera({.pitch = Degree(5), .distance = 500});
    const double horizon = 100 - 500 * std::tan(5 * std::numbers::pi / 180);
    const Cairo::Image image = canvas.painter.Render(canvas.stage);
    EXPECT_EQ(CountWrongPixels(image, [&](double /*x*/, double y) { return y - horizon; }), 0) << middle;
    EXPECT_GT(image.GetPixel(100, 130).r, 0.8F) << middle;
  }
}

TEST(PerspectiveClipping, ARailThatPassesTheEyePointsAtTheVanishingPoint) {
  const Canvas canvas(false);
  const Actor rail = canvas.Panel({100, 120}, {20, 3e5F});
  rail.SetOrientation(Degree(90), Vector3::XAXIS);
  canvas.painter.SetCamera({.distance = 500});
  // It is as wide as it is far below the eye.
  const Depth wedge = [](double x, double y) { return (y - 100) / 2 - std::abs(x - 100); };
  EXPECT_EQ(CountWrongPixels(canvas.painter.Render(canvas.stage), wedge), 0);
}

}  // namespace
}  // namespace DaliDynamics::Testing

#include "frame/example.h"

namespace Examples {
namespace {

// Cairo::Image::ReadPng() would give a real one.
Cairo::Image PaintLandscape(std::size_t number) {
  const Cairo::Image image({120, 90}, 3);
  cairo_t* pen = image.GetContext();
  const auto fillDisc = [pen](double x, double y, double radius, const Vector4& color) {
    cairo_set_source_rgb(pen, color.r, color.g, color.b);
    cairo_arc(pen, x, y, radius, 0, 7);
    cairo_fill(pen);
  };
  fillDisc(60, 45, 80, Palette::Accent(number));
  fillDisc(25 + 17 * static_cast<double>(number), 26, 11, Palette::PAPER);
  fillDisc(95, 130, 80, Palette::SOLID);
  fillDisc(15, 150, 90, Palette::SURFACE);
  return image;
}

void Build(Scene& scene) {
  const DynamicsWorld world = scene.AddPlanarWorld();
  world.SetGravity({});
  world.SetBoundary(scene.stage.GetRootLayer());
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetLinearDamping(0.95F);
  config.SetAngularDamping(0.95F);
  std::vector<Actor> photos;
  for (const Vector2& place :
       {Vector2(300, 200), Vector2(150, 140), Vector2(450, 240), Vector2(400, 80), Vector2(170, 290)}) {
    const Actor photo = scene.AddActor("photo " + std::to_string(photos.size() + 1), place, {120, 90}, Color::WHITE);
    scene.painter.SetLook(photo, {.outlineColor = Palette::PAPER, .image = PaintLandscape(photos.size())});
    photo.EnableDynamics(config);
    DragBehavior::New(photo).SetPinch(PinchSettings{.minScale = 0.5F, .maxScale = 2.5F});
    photos.push_back(photo);
  }

  scene.script.Wait(0.4F).Pinch(photos[0], {30, 0}, {48, 36}, 1).Wait(0.3F).MoveBy({-60, 0}, 0.5F).Wait(0.2F);
  scene.script.MoveBy({110, -20}, 0.2F, Script::Pace::STEADY).Release();
}

const Registration EXAMPLE({
    .name = "photos",
    .title = "Photos on a table",
    .description = "Two fingers scale and turn a photo, which shoves the others aside. The finger that remains drags "
                   "and throws it. Each is painted with an image.",
    .hint = "Drag or throw a photo. On a touch screen, pinch it.",
    .build = Build,
    .seconds = 3.6F,
});

}  // namespace
}  // namespace Examples

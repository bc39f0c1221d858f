#include "frame/example.h"

namespace Examples {
namespace {

constexpr std::array GENRES{"Jazz", "Rock", "Soul",  "Folk", "Pop",   "Blues", "Punk",
                            "Funk", "Dub",  "House", "Ska",  "Metal", "Opera", "Salsa"};
constexpr Vector3 MIDDLE{320, 200, 0};

void Toggle(const Actor& bubble, bool chosen, const Vector4& color) {
  const Animation animation = Animation::New(0.2F);
  animation.ScaleTo(bubble, chosen ? 1.6F : 1, Spring::FromDuration(0.4F, 0.3F));
  animation.ColorTo(bubble, chosen ? color : Palette::SOLID);
  animation.Play();
}

void Build(Scene& scene) {
  const DynamicsWorld world = scene.AddPlanarWorld();
  world.SetGravity({});
  DynamicsField::NewRadial(world, MIDDLE, 1500).SetCoreRadius(100);
  DynamicsField::NewDrag(world, 5);

  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::SPHERE);
  config.SetElasticity(0);
  config.SetFriction(0);
  config.SetRotationLocked(true);
  std::vector<Actor> bubbles;
  for (std::size_t index = 0; index < GENRES.size(); ++index) {
    const auto number = static_cast<float>(index);
    const Vector3 start = MIDDLE + Quaternion(Degree(number * 137), Vector3::ZAXIS).Rotate({90 + number * 22, 0, 0});
    const float diameter = 60 + static_cast<float>(index % 3) * 8;
    const Actor bubble = scene.AddActor(GENRES[index], start.GetVectorXY(), {diameter, diameter}, Palette::SOLID);
    bubble.SetLabel(GENRES[index]);
    bubble.EnableDynamics(config);
    DragBehavior::New(bubble);
    bubble.SignalTapped().Connect([index, chosen = false](const Actor& tapped, const Vector2& /*position*/) mutable {
      chosen = !chosen;
      Toggle(tapped, chosen, Palette::Accent(index));
    });
    bubbles.push_back(bubble);
  }

  scene.script.Wait(1.4F).Tap(bubbles[0]).Wait(0.7F).Tap(bubbles[2]).Wait(0.7F).Tap(bubbles[7]).Wait(0.7F);
  scene.script.Drag(bubbles[0], {560, 160}, 0.6F);
}

const Registration EXAMPLE({
    .name = "bubble-picker",
    .title = "Bubble picker",
    .description = "A radial field gathers the bubbles. One that is tapped grows and eases the others aside, and "
                   "then they all sleep.",
    .hint = "Tap a bubble, or drag it through the others.",
    .build = Build,
    .seconds = 5.6F,
});

}  // namespace
}  // namespace Examples

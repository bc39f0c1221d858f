#include "frame/example.h"

namespace Examples {
namespace {

constexpr int LINKS = 5;
constexpr float LINK_LENGTH = 26;
constexpr float BEAM_Y = 56;

// Hinges link to link from the beam down, and the sign to the last one.
void AddChain(const Scene& scene, const Actor& beam, const Actor& sign, float x) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::CAPSULE);
  config.SetMass(0.2F);
  config.SetCollisionGroupIndex(-1);  // links of a chain overlap
  Actor above = beam;
  Vector3 pivot(x - beam.GetCurrentPosition().x, 0, 0);
  for (int index = 0; index < LINKS; ++index) {
    const Vector2 center(x, BEAM_Y + LINK_LENGTH * (static_cast<float>(index) + 0.5F));
    const bool edgeOn = index % 2 == 0;
    const Actor link = scene.AddActor("link", center, {edgeOn ? 6.0F : 14.0F, LINK_LENGTH + 8},
                                      edgeOn ? Palette::PAPER : Color::TRANSPARENT);
    scene.painter.SetLook(link, {.outlineColor = edgeOn ? Color::TRANSPARENT : Palette::MUTED, .outlineWidth = 4});
    link.EnableDynamics(config);
    above.AddHingeJoint(link, pivot);
    above = link;
    pivot = {0, LINK_LENGTH / 2, 0};
  }
  above.AddHingeJoint(sign, pivot);
}

void Build(Scene& scene) {
  scene.AddPlanarWorld();
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
  config.SetCornerRadius(18);
  config.SetElasticity(0.2F);
  config.SetMass(2);
  const Actor sign = scene.AddActor("sign", {320, BEAM_Y + LINKS * LINK_LENGTH + 42}, {240, 108}, Palette::CORAL);
  sign.SetLabel("OPEN");
  sign.EnableDynamics(config);
  DragBehavior::New(sign);
  scene.painter.SetLook(sign, {.outlineColor = Palette::PAPER, .outlineWidth = 5, .labelSize = 54, .bold = true});

  config.SetMass(0);
  const Actor beam = scene.AddActor("beam", {320, BEAM_Y}, {380, 20}, Palette::SOLID);
  beam.EnableDynamics(config);
  AddChain(scene, beam, sign, 235);
  AddChain(scene, beam, sign, 405);

  scene.script.Wait(0.2F).Drag({sign, {90, 30}}, {530, 170}, 0.6F);
}

const Registration EXAMPLE({
    .name = "hanging-sign",
    .title = "Hanging sign",
    .description = "A sign on two chains of hinged links swings, settles and falls asleep.",
    .hint = "Pull the sign and let go.",
    .build = Build,
    .seconds = 7,
});

}  // namespace
}  // namespace Examples

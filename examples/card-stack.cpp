#include "frame/example.h"

namespace Examples {
namespace {

constexpr std::array DISHES{"Pho", "Tacos", "Ramen", "Falafel", "Gnocchi"};
constexpr Vector3 STACK{320, 190, 0};
constexpr Vector3 REJECTED{90, 190, 0};
constexpr Vector3 CHOSEN{550, 190, 0};

// Cards slide over each other, so they need no bodies and no world.
void MakeTossable(Scene& scene, const Actor& card) {
  const DragBehavior drag = DragBehavior::New(card);
  drag.SetTurning(true);
  drag.SetSnapPoints({REJECTED, STACK, CHOSEN});
  drag.SetSnapOrientation(Quaternion());
  drag.SetSnapSpring(Spring::FromDuration(0.45F, 0.2F));
  drag.SetDeceleration(Deceleration::MEDIUM);
  drag.SignalStarted().Connect([](const DragBehavior& held) { held.GetActor().RaiseToTop(); });
  drag.SignalReleased().Connect([](const DragBehavior& tossed, const Vector3& /*velocity*/) {
    const Animation shrink = Animation::New(0.3F);
    shrink.ScaleTo(tossed.GetActor(), tossed.GetSnapTarget() == STACK ? 1 : 0.6F, AlphaFunctions::EaseOut);
    shrink.Play();
  });
  drag.SignalSettled().Connect(&scene, [&scene](const DragBehavior& rested) {
    if (rested.GetSnapTarget() != STACK) {
      scene.out << rested.GetActor().GetName() << (rested.GetSnapTarget() == CHOSEN ? ": yes\n" : ": no\n");
    }
  });
}

void Build(Scene& scene) {
  for (const auto& [place, caption] : {std::pair(REJECTED, "No"), {CHOSEN, "Yes"}}) {
    scene.painter.SetLook(scene.AddActor(caption, place.GetVectorXY(), {130, 170}, Palette::SURFACE),
                          {.cornerRadius = 16});
    scene.AddText(caption, {place.x, 300}, 16);
  }
  for (std::size_t index = 0; index < DISHES.size(); ++index) {
    const Actor card = scene.AddActor(DISHES[index], STACK.GetVectorXY(), {180, 250}, Palette::Accent(index));
    card.SetLabel(DISHES[index]);
    card.SetOrientation(Degree(3 * static_cast<float>(index) - 6), Vector3::ZAXIS);
    scene.painter.SetLook(card, {.cornerRadius = 18, .labelSize = 28, .bold = true});
    MakeTossable(scene, card);
  }

  scene.script.Wait(0.4F).Flick({320, 140}, {70, 0}, 0.12F).Wait(0.9F);
  scene.script.Drag({320, 130}, {240, 150}, 0.5F).Wait(0.7F);
  scene.script.Flick({320, 240}, {-70, -10}, 0.12F).Wait(0.9F).Drag({320, 150}, {480, 140}, 0.5F);
}

const Registration EXAMPLE({
    .name = "card-stack",
    .title = "Card stack",
    .description = "A card trails from the finger. A flick or a long pull sends it to a pile, and anything less "
                   "springs it back.",
    .hint = "Toss the cards left or right.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

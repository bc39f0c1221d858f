#include "frame/example.h"

namespace Examples {
namespace {

constexpr Vector3 SMALL{200, 120, 0};
constexpr Vector3 FULL{640, 400, 0};

// No velocity is passed on by hand. Each spring starts with the one that its number has.
void SpringTo(const Actor& card, bool open) {
  const Animation animation = Animation::New(0);
  animation.SetDefaultEasing(Spring::FromDuration(0.5F, 0.15F));
  animation.MoveTo(card, open ? FULL / 2 : Vector3(320, 310, 0));
  animation.Resize(card, open ? FULL : SMALL);
  animation.ColorTo(card, open ? Palette::SURFACE : Palette::VIOLET);
  animation.AnimateTo({card, card.GetPropertyIndex("cornerRadius")}, open ? 0 : 28);
  animation.OpacityTo(card.FindChildByName("story"), open ? 1 : 0);
  animation.Play();
}

void Build(Scene& scene) {
  scene.AddText("Pull the card up", {320, 120});
  const Actor card = scene.AddActor("card", {320, 310}, SMALL.GetVectorXY(), Palette::VIOLET);
  const Property::Index radius = card.RegisterProperty("cornerRadius", 28);  // the painter reads one of this name
  card.SetLabel("Northern lights");
  card.SetClipsChildren(true);
  const Actor story = scene.AddText("Best seen in March, far from any town.", {0, 40});
  story.SetName("story");
  story.SetParentOrigin(ParentOrigin::CENTER);
  story.SetOpacity(0);
  card.Add(story);

  const DragBehavior drag = DragBehavior::New(card);
  drag.SignalMoved().Connect([radius](const DragBehavior& moved) {
    const Actor actor = moved.GetActor();
    if (moved.IsDragging() && actor.FindChildByName("story").GetCurrentOpacity() == 0) {
      const float pull = std::clamp((310 - actor.GetCurrentPosition().y) / 600, 0.0F, 1.0F);
      actor.SetSize(SMALL + (FULL - SMALL) * pull);
      actor.SetProperty(radius, 28 * (1 - pull));
      actor.SetProperty(Property::COLOR_RED, std::lerp(Palette::VIOLET.r, Palette::SURFACE.r, pull));
    }
  });
  drag.SignalReleased().Connect(card, [](const Actor& actor, const DragBehavior& /*drag*/, const Vector3& velocity) {
    SpringTo(actor, actor.GetCurrentPosition().y + velocity.y / 5 < 240);
  });

  scene.script.Wait(0.4F).Drag({320, 310}, {300, 265}, 0.5F).Wait(0.8F).Flick({320, 310}, {30, -110}, 0.25F).Wait(1.4F);
  scene.script.Flick({320, 150}, {0, 110}, 0.2F);
}

const Registration EXAMPLE({
    .name = "growing-card",
    .title = "A card that grows into a page",
    .description = "On release, the card's position, size, colour and corner radius each spring on with the velocity "
                   "that the finger gave them.",
    .hint = "Pull or flick the card up, and the page down.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

#include "frame/example.h"

namespace Examples {
namespace {

void AddConversation(const Scene& scene) {
  const std::array lines{"Lunch at noon?", "Yes! Where?", "The usual place", "See you there"};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const bool mine = index % 2 == 1;
    const Vector2 position(mine ? 370 : 270, 95 + 70 * static_cast<float>(index));
    const Actor line = scene.AddActor("message", position, {190, 46}, mine ? Palette::SOLID : Palette::SURFACE);
    line.SetLabel(lines[index]);
    scene.painter.SetLook(line, {.cornerRadius = 18});
  }
}

Actor AddHead(const Scene& scene, const std::string& name, const Vector2& position, const Vector4& color) {
  Actor head = scene.AddActor(name, position, {64, 64}, color);
  head.SetLabel(name);
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::SPHERE);
  config.SetRotationLocked(true);
  config.SetFriction(0);
  head.EnableDynamics(config);

  const DragBehavior drag = DragBehavior::New(head);
  drag.SetSnapEdges(scene.stage.GetRootLayer(), {.margin = 12});
  drag.SetSnapSpring(Spring::FromDuration(0.5F, 0.25F));
  drag.SetDeceleration(Deceleration::MEDIUM);
  drag.Throw({});  // docks it
  return head;
}

void Build(Scene& scene) {
  AddConversation(scene);
  const DynamicsWorld world = scene.AddPlanarWorld();
  world.SetGravity({});
  world.SetBoundary(scene.stage.GetRootLayer(), {.elasticity = 0.3F});
  const Actor work = AddHead(scene, "Work", {90, 80}, Palette::CORAL);
  const Actor home = AddHead(scene, "Home", {110, 200}, Palette::MINT);
  const Actor club = AddHead(scene, "Club", {540, 300}, Palette::SKY);

  scene.script.Wait(0.7F).Flick(work, {170, 10}, 0.2F).Wait(0.9F);
  scene.script.Drag(home, {260, 310}, 0.6F).Wait(0.8F);
  scene.script.Press(club).MoveTo({580, 130}, 0.6F).MoveBy({-150, 0}, 0.15F, Script::Pace::STEADY).Release();
}

const Registration EXAMPLE({
    .name = "chat-heads",
    .title = "Chat heads",
    .description = "Each head docks at the edge nearest to where its throw would have ended, and nudges the others "
                   "on its way.",
    .hint = "Drag or flick a head, and catch it in flight.",
    .build = Build,
});

}  // namespace
}  // namespace Examples

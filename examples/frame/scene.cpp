#include "scene.h"

namespace Examples {

Scene::Scene(const Vector2& size, std::ostream& output) : out(output) {
  stage.SetSize(size);
  painter.SetBackground(Palette::BACKGROUND);
  painter.SetFont("Inter, sans-serif");
}

DynamicsWorldConfig Scene::NewWorldConfig(bool planar) const {
  DynamicsWorldConfig config = DynamicsWorldConfig::NewInterface();
  config.SetPlanar(planar);
  config.SetTuning(tuning);
  return config;
}

DynamicsWorld Scene::AddPlanarWorld() const { return stage.InitializeDynamics(NewWorldConfig(true)); }

Actor Scene::AddActor(const std::string& name, const Vector2& position, const Vector2& size,
                      const Vector4& color) const {
  Actor actor = Actor::New();
  actor.SetName(name);
  actor.SetPosition(position.x, position.y);
  actor.SetSize(size);
  actor.SetColor(color);
  stage.Add(actor);
  return actor;
}

Actor Scene::AddText(const std::string& text, const Vector2& position, float size, const Vector4& color,
                     Cairo::Alignment alignment) const {
  Actor actor = AddActor("", position, {}, Color::TRANSPARENT);
  actor.SetLabel(text);
  painter.SetLook(actor, {.labelSize = size, .labelColor = color, .alignment = alignment});
  return actor;
}

void Scene::FeedKey(const std::string& key, bool down) {
  if (down ? mKeysDown.insert(key).second : mKeysDown.erase(key) > 0) {
    signalKey.Emit(key, down);
  }
}

}  // namespace Examples

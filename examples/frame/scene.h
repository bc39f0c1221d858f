#pragma once

#include <dali-dynamics/cairo/painter.h>

#include <ostream>
#include <set>

#include "palette.h"
#include "script.h"

namespace Examples {

/// What an example is built on. Its slots can be tied to the scene, as in `Connect(&scene, ...)`.
class Scene : public ConnectionTracker {
 public:
  Scene(const Vector2& size, std::ostream& output);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// DynamicsWorldConfig::NewInterface(), flat or in 3D, with the tuning that was asked for.
  DynamicsWorldConfig NewWorldConfig(bool planar) const;
  /// Gives the stage a planar interface world.
  DynamicsWorld AddPlanarWorld() const;
  /// Puts an actor on the stage, by its centre. `Actor::Add` can move it to another parent.
  Actor AddActor(const std::string& name, const Vector2& position, const Vector2& size, const Vector4& color) const;
  /// Puts text on the stage, by its middle or, if so aligned, by its left or right end.
  Actor AddText(const std::string& text, const Vector2& position, float size = 14,
                const Vector4& color = Palette::MUTED, Cairo::Alignment alignment = Cairo::Alignment::CENTER) const;

  /// Makes an object that lives as long as the scene.
  template <typename T, typename... Arguments>
  T& Keep(Arguments&&... arguments) {
    const auto object = std::make_shared<T>(std::forward<Arguments>(arguments)...);
    mKept.emplace_back(object);
    return *object;
  }

  /// Keys have SDL's names: "Left", "Space", "A".
  bool IsKeyDown(const std::string& key) const { return mKeysDown.contains(key); }
  const std::set<std::string>& GetKeysDown() const { return mKeysDown; }
  void FeedKey(const std::string& key, bool down);

  const Stage stage = Stage::New();
  const Cairo::Painter painter;
  Script script;
  DynamicsWorldConfig::Tuning tuning = DynamicsWorldConfig::TUNED;  ///< set before the example is built
  std::ostream& out;                                                ///< for what the example prints

  /// A real or scripted key went down or up. A held key does not repeat.
  Signal<void(std::string key, bool down)> signalKey;
  /// A real or scripted pointer, in stage coordinates, after the stage has had its turn.
  Signal<void(PointerEvent, bool consumed)> signalPointer;

 private:
  std::set<std::string> mKeysDown;
  std::vector<std::any> mKept;
};

}  // namespace Examples

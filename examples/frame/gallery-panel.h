#pragma once

#include <dali-dynamics/sdl/application.h>

#include "example.h"

namespace Examples {

struct Button {
  std::string label;
  std::string key;  // that does the same; may be empty
  bool lit = false;
  std::function<void()> action;
};

/// What surrounds the scene in the gallery: the list on the left, the controls above, and the log below.
struct GalleryPanel {
  static Sdl::Viewport PlaceScene(const Vector2& window, const Vector2& scene);
  void Paint(const Vector2& scene, cairo_t* context) const;
  /// Runs the action of the button there, if there is one.
  void Click(const Vector2& position) const;

  static constexpr std::size_t LOG_LINES = 6;

  Vector2 window;
  std::vector<Button> examples;
  std::vector<Button> controls;
  std::string hint;
  std::string status;
  std::deque<std::string> log;
};

}  // namespace Examples

#pragma once

#include <map>

#include "scene.h"

namespace Examples {

/// Describes an example to `examples/run`, the gallery, the recordings and the tests.
struct Example {
  std::string name;  ///< that of its file, without ".cpp"
  std::string title;
  std::string description;  ///< a sentence or two on what it shows
  std::string hint{};       ///< what a user can do in the window
  std::function<void(Scene&)> build;
  Vector2 size{640, 400};
  float seconds = 6;     ///< the longest that its recording runs
  bool endless = false;  ///< something in it moves for ever, so that it never goes idle
};

/// Define one constant of this type in the example's file.
struct Registration {
  explicit Registration(const Example& example);
};

/// By name.
const std::map<std::string, Example>& GetExamples();
/// Throws, with the names that there are, if there is none of that name.
const Example& FindExample(const std::string& name);

}  // namespace Examples

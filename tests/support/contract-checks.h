#pragma once

#include "scene-fixture.h"

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace DaliDynamics::Testing {

inline DynamicsBody Body(const Actor& actor) { return actor.GetDynamicsBody(); }
inline float X(const Actor& actor) { return actor.GetCurrentWorldPosition().x; }
inline float Y(const Actor& actor) { return actor.GetCurrentWorldPosition().y; }

inline Actor Kinematic(const Actor& actor) {
  Body(actor).SetKinematic(true);
  return actor;
}
inline Actor Sensor(const Actor& actor) {
  Body(actor).SetSensor(true);
  return actor;
}

inline ::testing::AssertionResult Near(const Vector3& actual, const Vector3& expected, float tolerance = 1e-3F) {
  if ((actual - expected).Length() <= tolerance) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

/// Whether there are events, and each pair in them goes start, end, start, end and finishes ended.
inline ::testing::AssertionResult Paired(const Log& lines) {
  std::set<std::string> open;
  for (const std::string& line : lines) {
    const std::string pair = line.substr(line.find(' '));
    if (line.starts_with("start") ? !open.insert(pair).second : open.erase(pair) == 0) {
      return ::testing::AssertionFailure() << '"' << line << "\" is out of turn";
    }
  }
  if (!open.empty()) {
    return ::testing::AssertionFailure() << "no end came for" << *open.begin();
  }
  return lines.empty() ? ::testing::AssertionFailure() << "there are no events" : ::testing::AssertionSuccess();
}

/// One row of a table of things that a user may do to a scene and one of its actors.
struct Change {
  const char* name;
  void (*apply)(const TestScene& scene, const Actor& actor);
};

/// A floor, and twelve bodies that fall on it and on each other, two of them roped together.
inline std::vector<Actor> AddHeap(const TestScene& scene, const DynamicsShape& sharedShape = {}) {
  std::vector<Actor> actors{scene.Floor()};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 3; ++column) {
      const std::string name = std::to_string(actors.size());
      const Vector3 position(static_cast<float>(column * 30 + row * 7), static_cast<float>(-20 - row * 35), 0);
      actors.push_back((row + column) % 2 == 0 ? scene.Box(name, position) : scene.Ball(name, position));
      Body(actors.back()).SetElasticity(0.5F);
    }
  }
  Body(actors[0]).SetElasticity(1);
  actors[10].AddRopeJoint(actors[11], 35);
  if (sharedShape) {
    Body(actors[5]).SetShape(sharedShape);
  }
  return actors;
}

}  // namespace DaliDynamics::Testing

#pragma once

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

using Lines = std::vector<DebugLine>;

inline Lines LinesOf(const TestScene& scene, int modes, const std::optional<Vector4>& color = {}) {
  scene.world.SetDebugDrawMode(modes);
  Lines lines = scene.world.GetDebugLines();
  std::erase_if(lines, [&color](const DebugLine& line) { return color && line.color != *color; });
  return lines;
}

/// Whether the box around the lines has those corners.
inline ::testing::AssertionResult Spans(const Lines& lines, const Vector3& lower, const Vector3& upper,
                                        float tolerance = 0.01F) {
  Vector3 least = Vector3::ONE * Limits::COORDINATE;
  Vector3 most = -least;
  for (const DebugLine& line : lines) {
    for (const Vector3& end : {line.from, line.to}) {
      least = {std::min(least.x, end.x), std::min(least.y, end.y), std::min(least.z, end.z)};
      most = {std::max(most.x, end.x), std::max(most.y, end.y), std::max(most.z, end.z)};
    }
  }
  return Near(least, lower, tolerance) ? Near(most, upper, tolerance) : Near(least, lower, tolerance);
}

/// Whether one of the lines runs between those points, either way.
inline bool Joins(const Lines& lines, const Vector3& one, const Vector3& other, float tolerance = 0.01F) {
  return std::ranges::any_of(lines, [&](const DebugLine& line) {
    return (Near(line.from, one, tolerance) && Near(line.to, other, tolerance)) ||
           (Near(line.from, other, tolerance) && Near(line.to, one, tolerance));
  });
}

}  // namespace DaliDynamics::Testing

#pragma once

#include "../engines/engine.h"

namespace Benchmarks {

/// How deep two bodies lie in each other in the plane, by their deepest two parts; negative where they are apart.
float PlanarOverlap(const BodySpec& first, const Pose& firstPose, const BodySpec& second, const Pose& secondPose);

}  // namespace Benchmarks

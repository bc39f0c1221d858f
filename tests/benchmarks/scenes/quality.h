#pragma once

#include "../engines/engine.h"

// Measured from poses alone, so that no engine marks its own work.
namespace Benchmarks {

inline constexpr double MILLIMETRES = 1000;  ///< in a metre

/// How deep two bodies lie in each other; not above 0 where they are apart.
float Overlap(const BodySpec& first, const Pose& firstPose, const BodySpec& second, const Pose& secondPose,
              bool planar);
/// The mean depth, over the pairs that overlap, have a dynamic body and share no hinge.
double MeanOverlap(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses, bool planar,
                   const std::vector<HingeSpec>& hinges = {});
/// How far apart the two halves of a hinge have come, on average.
double MeanHingeGap(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses,
                    const std::vector<HingeSpec>& hinges);
/// How many dynamic bodies have their centre outside a box.
double CountEscapes(const std::vector<BodySpec>& bodies, const std::vector<Pose>& poses, const Vector3& low,
                    const Vector3& high);

}  // namespace Benchmarks

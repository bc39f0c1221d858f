#pragma once

#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/public-api/pointer-event.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// Works out how fast a finger was moving when it lifted.
class VelocityTracker {
 public:
  void Add(const PointerEvent& event);
  /// In px/s: zero, or between the slowest and the fastest fling.
  Vector2 GetVelocity(double now) const;

 private:
  struct Sample {
    Vector2 position;
    double seconds;
  };

  /// The oldest sample of the stroke that the finger is making now.
  std::size_t FindStrokeStart(std::size_t oldest) const;
  Vector2 FitFrom(std::size_t first) const;

  boost::container::static_vector<Sample, 20> mSamples;  // enough for a fit, and the oldest go first
  Sample mLastStep{};                                    // how the finger last moved, and when
};

}  // namespace DaliDynamics::Internal

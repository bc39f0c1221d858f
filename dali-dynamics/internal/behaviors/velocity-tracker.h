#pragma once

#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/public-api/pointer-event.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// Works out how fast a finger was moving when it lifted.
class VelocityTracker {
 public:
  void Add(const PointerEvent& event);
  /// In px/s. The result is zero, or has a length between SLOWEST_FLING and FASTEST_FLING.
  Vector2 GetVelocity(double now) const;

 private:
  struct Sample {
    Vector2 position;
    double seconds;
  };

  /// The first sample of the finger's current stroke: skips any tremor from `oldest` on.
  std::size_t FindStrokeStart(std::size_t oldest) const;
  Vector2 FitFrom(std::size_t first) const;

  boost::container::static_vector<Sample, 20> mSamples;  // enough for a fit; the oldest is dropped when it is full
  Sample mLastStep{};                                    // the finger's last nonzero displacement, and its time
};

}  // namespace DaliDynamics::Internal

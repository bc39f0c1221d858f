#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/public-api/easing.h>

#include <cmath>
#include <numbers>

namespace DaliDynamics::AlphaFunctions {

float Linear(float progress) { return progress; }

float EaseIn(float progress) { return progress * progress * progress; }

float EaseOut(float progress) { return 1 - EaseIn(1 - progress); }

float EaseInOut(float progress) { return progress < 0.5F ? 4 * EaseIn(progress) : 1 - 4 * EaseIn(1 - progress); }

float EaseOutBack(float progress) {
  constexpr float PULL = 1.70158F;  // overshoots by a tenth
  const float left = 1 - progress;
  return 1 - left * left * (left - PULL * progress);
}

// The progress is mirrored about 0.5, so that the curve ends at exactly 0.
float Bounce(float progress) {
  return Internal::Elementary::Sin(std::numbers::pi_v<float> * std::fmin(progress, 1 - progress));
}

}  // namespace DaliDynamics::AlphaFunctions

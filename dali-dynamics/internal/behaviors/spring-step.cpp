#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/common/elementary.h>

namespace DaliDynamics::Internal {

SpringStep::SpringStep(const Spring& spring, double seconds) {
  const double stiffness = spring.stiffness;
  const double decay = spring.damping / 2.0;
  const double excess = decay * decay - stiffness;
  const double rate = std::sqrt(std::abs(excess));
  double even = Elementary::Exp(-decay * seconds);
  double odd = even * seconds;
  if (rate * seconds > 1e-6 && excess < 0) {
    odd = even * Elementary::Sin(rate * seconds) / rate;
    even *= Elementary::Cos(rate * seconds);
  } else if (rate * seconds > 1e-6) {
    // Overdamped. The slow root, decay - rate, is written in a form that avoids cancellation.
    const double slow = Elementary::Exp(-stiffness / (decay + rate) * seconds);
    const double fast = Elementary::Exp(-(decay + rate) * seconds);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * rate);
  }
  offsetFromOffset = static_cast<float>(even + decay * odd);
  offsetFromVelocity = static_cast<float>(odd);
  velocityFromOffset = static_cast<float>(-stiffness * odd);
  velocityFromVelocity = static_cast<float>(even - decay * odd);
}

}  // namespace DaliDynamics::Internal

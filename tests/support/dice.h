#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <random>

namespace DaliDynamics::Testing {

/// The arguments of one operation. They depend on its own seed alone, so they stay when shrinking drops others.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : mEngine(seed) { mEngine.discard(2); }

  std::size_t Below(std::size_t count) { return mEngine() / 16 % count; }
  bool OneIn(std::size_t count) { return Below(count) == 0; }
  float Between(float low, float high) { return low + (high - low) * static_cast<float>(Below(1001)) / 1000; }
  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  Vector3 Within(float reach) { return {Between(-reach, reach), Between(-reach, reach), Between(-reach, reach) / 10}; }
  /// In the room, which is small enough that bodies often meet.
  Vector3 Place() { return Vector3(150, 150, 0) + Within(130); }
  Vector3 Size() {
    if (OneIn(20)) {
      return {OneOf({0.0F, 1.0F, 400.0F}), OneOf({0.0F, 4.0F, 30.0F}), 20};
    }
    return OneIn(2) ? Vector3::ONE * Between(10, 70) : Vector3{Between(8, 120), Between(8, 70), Between(30, 70)};
  }
  Quaternion Turn() {
    const Radian angle(Between(-3, 3));
    return {angle, OneIn(4) ? Vector3(1, 2, 3).Normalized() : Vector3::ZAXIS};
  }
  Spring AnySpring() {
    const float seconds = Between(0.05F, 1);
    return Spring::FromDuration(seconds, Between(-0.5F, 0.6F));
  }

 private:
  std::minstd_rand mEngine;
};

}  // namespace DaliDynamics::Testing

#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/public-api/quaternion.h>
#include <dali-dynamics/public-api/vector4.h>

#include <cstdint>

namespace DaliDynamics::Internal {

inline float Blend(float from, float to, float progress) { return from + (to - from) * progress; }

inline Vector3 Blend(const Vector3& from, const Vector3& to, float progress) { return from + (to - from) * progress; }

inline Quaternion Blend(const Quaternion& from, const Quaternion& to, float progress) {
  return Quaternion::Slerp(from, to, progress);
}

inline Vector4 Blend(const Vector4& from, const Vector4& to, float progress) {
  const Vector3 rgb = Blend(Vector3(from.r, from.g, from.b), Vector3(to.r, to.g, to.b), progress);
  return {rgb.x, rgb.y, rgb.z, Blend(from.a, to.a, progress)};
}

/// A frame's time: the tick in which it falls, and the fraction of that tick that has passed. Tick 0 never runs.
struct FrameTime {
  bool operator==(const FrameTime&) const = default;
  std::uint32_t tick = 0;
  float progress = 1;
};

/// A property that also keeps its value from before the last tick, so that frames can interpolate. The interpolation is
/// done when the value is read, so a frame does no work for properties that are not read.
template <typename T>
class Ticked {
 public:
  explicit Ticked(const T& value = {}) : mValue(value) {}

  const T& Get() const { return mValue; }
  bool IsBlending(const FrameTime& time) const { return time.progress < 1 && mTick == time.tick && mTick != 0; }
  T Shown(const FrameTime& time) const { return IsBlending(time) ? Blend(mPrevious, mValue, time.progress) : mValue; }

  /// Sets the value that the property reaches at the end of `tick`, or at once if `tick` is 0. Returns whether anything
  /// changed.
  bool Set(const T& value, std::uint32_t tick, const FrameTime& time) {
    if (value == mValue && (tick != 0 || !IsBlending(time))) {
      return false;
    }
    if (tick != mTick) {
      mPrevious = mValue;
      mTick = tick;
    }
    mValue = value;
    return true;
  }
  void StopBlending() { mTick = 0; }
  /// Adds `change` to both ends of the interpolation.
  void Shift(const T& change) {
    mValue += change;
    mPrevious += change;
  }

  void Serialize(Archive& archive, Key key, Range range) {
    if (archive.Copies(*this)) {
      return;
    }
    const auto serialize = [&](T& value) {
      if constexpr (std::is_same_v<T, Quaternion>) {
        archive.Turn(key, value);
      } else {
        archive.Number(key, value, range);
      }
    };
    serialize(mValue);
    archive.Warm([&] {
      archive.Count(key, mTick);
      if (mTick != 0) {
        serialize(mPrevious);
      }
    });
  }

 private:
  T mValue;
  T mPrevious{};
  std::uint32_t mTick = 0;
};

}  // namespace DaliDynamics::Internal

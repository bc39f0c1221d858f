#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace DaliDynamics::Internal {

/// The compiler's own vectors, which become SSE on x86 and NEON on ARM.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

inline float SumOfThree(const Float4& four) { return four[0] + four[1] + four[2]; }
inline Float4 Abs(const Float4& four) { return Float4(Int4(four) & 0x7FFFFFFF); }
inline Float4 Min(const Float4& a, const Float4& b) { return a < b ? a : b; }
inline Float4 Max(const Float4& a, const Float4& b) { return a > b ? a : b; }
inline float MaxOfAll(const Float4& four) {
  const Float4 two = Max(four, Float4{four[2], four[3], four[0], four[1]});
  return Max(two, Float4{two[1], two[0], two[3], two[2]})[0];
}
inline bool IsAllTrue(const Int4& truths) {
  using Halves = std::int64_t __attribute__((vector_size(16)));
  const Int4 two = truths & Int4{truths[2], truths[3], truths[0], truths[1]};
  return Halves(two)[0] == -1;
}

/// A lane is one element of a SIMD vector. A batch holds this many contacts or joints side by side, one in each lane.
inline constexpr std::size_t LANE_COUNT = 8;

/// One field of a batch, for all its lanes.
template <typename T>
struct alignas(sizeof(T) * LANE_COUNT) Lanes {
  [[gnu::always_inline]] T& operator[](std::size_t lane) { return values[lane]; }
  [[gnu::always_inline]] const T& operator[](std::size_t lane) const { return values[lane]; }

  template <typename Wide>
    requires requires(const Wide& wide, Lanes& lanes) { wide.StoreIn(lanes); }
  [[gnu::always_inline]] Lanes& operator=(const Wide& wide) {
    wide.StoreIn(*this);
    return *this;
  }

  T values[LANE_COUNT];
};

using FloatLanes = Lanes<float>;
using IntLanes = Lanes<std::uint32_t>;

/// A vector of one, two or three components. These may be floats, the fields of a batch, or wide registers.
template <typename T, std::size_t SIZE>
struct Vec {
  /// Gives component `axis` the value `function(axis)`.
  template <typename Function>
  [[gnu::always_inline]] static Vec From(const Function& function) {
    if constexpr (SIZE == 1) {
      return {{function(0)}};
    } else if constexpr (SIZE == 2) {
      return {{function(0), function(1)}};
    } else {
      return {{function(0), function(1), function(2)}};
    }
  }

  [[gnu::always_inline]] T& operator[](std::size_t axis) { return components[axis]; }
  [[gnu::always_inline]] const T& operator[](std::size_t axis) const { return components[axis]; }

  /// Loads a batch's field into registers.
  template <typename Other>
    requires std::is_convertible_v<T, Other>
  [[gnu::always_inline]] explicit(false) operator Vec<Other, SIZE>() const {
    return Vec<Other, SIZE>::From([this](std::size_t axis) { return Other(components[axis]); });
  }

  /// Stores registers in a batch's field.
  template <typename Other>
  [[gnu::always_inline]] Vec& operator=(const Vec<Other, SIZE>& other) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < SIZE; ++axis) {
      components[axis] = other[axis];
    }
    return *this;
  }

  [[gnu::always_inline]] friend Vec operator+(const Vec& a, const Vec& b) {
    return From([&](std::size_t axis) { return a[axis] + b[axis]; });
  }
  [[gnu::always_inline]] friend Vec operator-(const Vec& a, const Vec& b) {
    return From([&](std::size_t axis) { return a[axis] - b[axis]; });
  }
  [[gnu::always_inline]] friend Vec operator-(const Vec& a) {
    return From([&](std::size_t axis) { return -a[axis]; });
  }
  [[gnu::always_inline]] friend Vec operator*(const Vec& a, const T& factor) {
    return From([&](std::size_t axis) { return a[axis] * factor; });
  }
  [[gnu::always_inline]] friend T Dot(const Vec& a, const Vec& b) {
    T sum = a[0] * b[0];
#pragma GCC unroll 3
    for (std::size_t axis = 1; axis < SIZE; ++axis) {
      sum = sum + a[axis] * b[axis];
    }
    return sum;
  }

  T components[SIZE];
};

template <typename T>
[[gnu::always_inline]] inline Vec<T, 3> Cross(const Vec<T, 3>& a, const Vec<T, 3>& b) {
  return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

/// In a plane, an angular velocity or a torque has one component, which is about z.
template <typename T>
[[gnu::always_inline]] inline Vec<T, 1> Cross(const Vec<T, 2>& a, const Vec<T, 2>& b) {
  return {{a[0] * b[1] - a[1] * b[0]}};
}

template <typename T>
[[gnu::always_inline]] inline Vec<T, 2> Cross(const Vec<T, 1>& turn, const Vec<T, 2>& arm) {
  return {{-turn[0] * arm[1], turn[0] * arm[0]}};
}

}  // namespace DaliDynamics::Internal

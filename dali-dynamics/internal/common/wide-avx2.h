#pragma once

#include <dali-dynamics/internal/common/wide.h>

#ifdef __AVX2__
#include <immintrin.h>

namespace DaliDynamics::Internal {

// NOLINTBEGIN(portability-simd-intrinsics): wide-portable.h serves other processors

/// Eight lanes in one register.
struct Avx2Isa {
  using Floats = float __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(32)));

  struct Four {
    Floats x;
    Floats y;
    Floats z;
    Floats w;
  };

  template <typename Function, typename... Arguments>
  static auto Map(const Function& function, const Arguments&... arguments) {
    return function(arguments...);
  }

  static Ints Join(const Int4& low, const Int4& high) { return Ints(_mm256_set_m128i(__m128i(high), __m128i(low))); }
  static Floats Splat(float value) { return _mm256_set1_ps(value); }

  // A float or an int may alias the vector of its own type, so these stores disturb no pointer that a kernel holds.
  static Floats Load(const FloatLanes& lanes) { return *reinterpret_cast<const Floats*>(lanes.values); }
  static Ints Load(const IntLanes& lanes) { return *reinterpret_cast<const Ints*>(lanes.values); }
  static void Store(const Floats& floats, FloatLanes& lanes) { *reinterpret_cast<Floats*>(lanes.values) = floats; }
  static void Store(const Ints& ints, IntLanes& lanes) { *reinterpret_cast<Ints*>(lanes.values) = ints; }

  static Floats Select(const Ints& mask, const Floats& a, const Floats& b) {
    return _mm256_blendv_ps(b, a, Floats(mask));
  }
  static Floats Min(const Floats& a, const Floats& b) { return _mm256_min_ps(a, b); }
  static Floats Max(const Floats& a, const Floats& b) { return _mm256_max_ps(a, b); }
  static Floats Sqrt(const Floats& a) { return _mm256_sqrt_ps(a); }
  static std::uint8_t Bits(const Ints& mask) { return static_cast<std::uint8_t>(_mm256_movemask_ps(Floats(mask))); }

  /// Transposes the low and the high four lanes separately, each as a 4×4 matrix.
  static Four Transpose(const Four& rows) {
    const Floats lowXY = _mm256_unpacklo_ps(rows.x, rows.y);
    const Floats lowZW = _mm256_unpacklo_ps(rows.z, rows.w);
    const Floats highXY = _mm256_unpackhi_ps(rows.x, rows.y);
    const Floats highZW = _mm256_unpackhi_ps(rows.z, rows.w);
    return {_mm256_shuffle_ps(lowXY, lowZW, 0x44), _mm256_shuffle_ps(lowXY, lowZW, 0xEE),
            _mm256_shuffle_ps(highXY, highZW, 0x44), _mm256_shuffle_ps(highXY, highZW, 0xEE)};
  }

  template <typename Read>
  static Four Gather(const Read& read) {
    const auto both = [&read](std::size_t lane) { return Floats(_mm256_set_m128(read(lane + 4), read(lane))); };
    return Transpose({both(0), both(1), both(2), both(3)});
  }

  template <typename Place>
  static void Scatter(const Four& columns, const Place& place) {
    const auto store = [&place](std::size_t lane, const Floats& both) {
      place(lane) = _mm256_castps256_ps128(both);
      place(lane + 4) = _mm256_extractf128_ps(both, 1);
    };
    const Four rows = Transpose(columns);
    store(0, rows.x);
    store(1, rows.y);
    store(2, rows.z);
    store(3, rows.w);
  }
};

// NOLINTEND(portability-simd-intrinsics)

}  // namespace DaliDynamics::Internal
#endif

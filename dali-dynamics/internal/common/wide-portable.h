#pragma once

#include <dali-dynamics/internal/common/wide.h>

#include <cmath>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace DaliDynamics::Internal {

/// Eight lanes as two of the compiler's own vectors, for any processor.
struct PortableIsa {
  template <typename Register>
  struct Halves {
    Register low;
    Register high;
  };
  using Floats = Halves<Float4>;
  using Ints = Halves<Int4>;

  template <typename T>
  struct Four {
    T x;
    T y;
    T z;
    T w;
  };

  template <typename Function, typename... Arguments>
  static auto Map(const Function& function, const Arguments&... arguments) {
    // On a 32-bit target, Clang's comparisons give vectors of `long`.
    using Register = std::conditional_t<std::is_same_v<decltype(function(arguments.low...)), Float4>, Float4, Int4>;
    return Halves<Register>{Register(function(arguments.low...)), Register(function(arguments.high...))};
  }

  static Ints Join(const Int4& low, const Int4& high) { return {low, high}; }
  static Floats Splat(float value) { return {Float4{value, value, value, value}, Float4{value, value, value, value}}; }

  template <typename T>
  static auto Load(const Lanes<T>& lanes) {
    std::conditional_t<std::is_same_v<T, float>, Floats, Ints> halves;
    std::memcpy(&halves.low, &lanes[0], sizeof halves.low);
    std::memcpy(&halves.high, &lanes[LANE_COUNT / 2], sizeof halves.high);
    return halves;
  }

  template <typename Register, typename T>
  static void Store(const Halves<Register>& halves, Lanes<T>& lanes) {
    std::memcpy(&lanes[0], &halves.low, sizeof halves.low);
    std::memcpy(&lanes[LANE_COUNT / 2], &halves.high, sizeof halves.high);
  }

  static Floats Select(const Ints& mask, const Floats& a, const Floats& b) {
    return Map([](Int4 bits, Float4 x, Float4 y) { return Float4((bits & Int4(x)) | (~bits & Int4(y))); }, mask, a, b);
  }
  static Floats Min(const Floats& a, const Floats& b) {
    return Map([](Float4 x, Float4 y) { return x < y ? x : y; }, a, b);
  }
  static Floats Max(const Floats& a, const Floats& b) {
    return Map([](Float4 x, Float4 y) { return x > y ? x : y; }, a, b);
  }
  static Floats Sqrt(const Floats& a) {
    return Map([](Float4 x) { return Float4{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])}; }, a);
  }

  static std::uint8_t Bits(const Ints& mask) {
#ifdef __wasm_simd128__
    return static_cast<std::uint8_t>(wasm_i32x4_bitmask(mask.low) | wasm_i32x4_bitmask(mask.high) << 4U);
#else
    const Int4 bits = (mask.low & Int4{1, 2, 4, 8}) | (mask.high & Int4{16, 32, 64, 128});
    return static_cast<std::uint8_t>(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
  }

  /// Picks four of the eight floats.
  template <int X, int Y, int Z, int W>
  static Float4 Shuffle(const Float4& a, const Float4& b) {
#ifdef __wasm_simd128__
    // Clang would merge plain shuffles into ones for which the browser has no single instruction.
    return Float4(wasm_i32x4_shuffle(v128_t(a), v128_t(b), X, Y, Z, W));
#else
    const auto pick = [&](int lane) { return lane < 4 ? a[lane] : b[lane - 4]; };
    return Float4{pick(X), pick(Y), pick(Z), pick(W)};
#endif
  }

  static Four<Float4> Transpose(const Four<Float4>& rows) {
    const Float4 lowXY = Shuffle<0, 4, 1, 5>(rows.x, rows.y);
    const Float4 lowZW = Shuffle<0, 4, 1, 5>(rows.z, rows.w);
    const Float4 highXY = Shuffle<2, 6, 3, 7>(rows.x, rows.y);
    const Float4 highZW = Shuffle<2, 6, 3, 7>(rows.z, rows.w);
    return {Shuffle<0, 1, 4, 5>(lowXY, lowZW), Shuffle<2, 3, 6, 7>(lowXY, lowZW), Shuffle<0, 1, 4, 5>(highXY, highZW),
            Shuffle<2, 3, 6, 7>(highXY, highZW)};
  }

  template <typename Read>
  static Four<Floats> Gather(const Read& read) {
    const Four<Float4> low = Transpose({read(0), read(1), read(2), read(3)});
    const Four<Float4> high = Transpose({read(4), read(5), read(6), read(7)});
    return {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}, {low.w, high.w}};
  }

  template <typename Place>
  static void Scatter(const Four<Floats>& columns, const Place& place) {
    const auto store = [&place](std::size_t first, const Four<Float4>& rows) {
      place(first) = rows.x;
      place(first + 1) = rows.y;
      place(first + 2) = rows.z;
      place(first + 3) = rows.w;
    };
    store(0, Transpose({columns.x.low, columns.y.low, columns.z.low, columns.w.low}));
    store(4, Transpose({columns.x.high, columns.y.high, columns.z.high, columns.w.high}));
  }
};

}  // namespace DaliDynamics::Internal

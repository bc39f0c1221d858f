#pragma once

#include <dali-dynamics/internal/common/wide.h>

#include <cmath>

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
    return Halves<decltype(function(arguments.low...))>{function(arguments.low...), function(arguments.high...)};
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
    const Int4 bits = (mask.low & Int4{1, 2, 4, 8}) | (mask.high & Int4{16, 32, 64, 128});
    return static_cast<std::uint8_t>(bits[0] | bits[1] | bits[2] | bits[3]);
  }

  static Four<Float4> Transpose(const Four<Float4>& rows) {
    const Float4 lowXY{rows.x[0], rows.y[0], rows.x[1], rows.y[1]};
    const Float4 lowZW{rows.z[0], rows.w[0], rows.z[1], rows.w[1]};
    const Float4 highXY{rows.x[2], rows.y[2], rows.x[3], rows.y[3]};
    const Float4 highZW{rows.z[2], rows.w[2], rows.z[3], rows.w[3]};
    return {Float4{lowXY[0], lowXY[1], lowZW[0], lowZW[1]}, Float4{lowXY[2], lowXY[3], lowZW[2], lowZW[3]},
            Float4{highXY[0], highXY[1], highZW[0], highZW[1]}, Float4{highXY[2], highXY[3], highZW[2], highZW[3]}};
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

#pragma once

#include <dali-dynamics/internal/common/lanes.h>

#include <cstring>

namespace DaliDynamics::Internal {

// Arithmetic on all the lanes of a batch at once. Every operation rounds exactly as IEEE 754 says, so the bits are the
// same with any instruction set.
//
// `Isa` is the instruction set: wide-portable.h or wide-avx2.h. It has the types Floats and Ints for eight lanes;
// Map(), which applies a function to each of their registers; and the operations that have no operator.

/// A truth value, or a set of flags, for each lane.
template <typename Isa>
struct WideMask {
  WideMask() = default;
  explicit WideMask(const typename Isa::Ints& source) : ints(source) {}
  explicit(false) WideMask(const IntLanes& lanes) : ints(Isa::Load(lanes)) {}
  void StoreIn(IntLanes& lanes) const { Isa::Store(ints, lanes); }

  /// `read` gives the flags of a lane.
  template <typename Read>
  static WideMask Gather(const Read& read) {
    return WideMask(Isa::Join(Int4{read(0), read(1), read(2), read(3)}, Int4{read(4), read(5), read(6), read(7)}));
  }

  friend WideMask operator&(const WideMask& a, const WideMask& b) {
    return WideMask(Isa::Map([](auto x, auto y) { return x & y; }, a.ints, b.ints));
  }
  friend WideMask operator|(const WideMask& a, const WideMask& b) {
    return WideMask(Isa::Map([](auto x, auto y) { return x | y; }, a.ints, b.ints));
  }
  friend WideMask operator~(const WideMask& a) {
    return WideMask(Isa::Map([](auto x) { return ~x; }, a.ints));
  }
  friend WideMask Select(const WideMask& mask, const WideMask& a, const WideMask& b) {
    return (mask & a) | (~mask & b);
  }

  /// True in the lanes that have any of `flags`.
  WideMask Has(std::uint32_t flags) const {
    return WideMask(Isa::Map([flags](auto x) { return (x & static_cast<std::int32_t>(flags)) != 0; }, ints));
  }
  /// Clears all bits but `flags`. A true lane has every bit set, so this turns truth values into flags.
  WideMask Only(std::uint32_t flags) const {
    return WideMask(Isa::Map([flags](auto x) { return x & static_cast<std::int32_t>(flags); }, ints));
  }

  /// A bit for each lane that is true.
  std::uint8_t Bits() const { return Isa::Bits(ints); }
  bool Any() const { return Bits() != 0; }

  typename Isa::Ints ints;
};

/// A float for each lane.
template <typename Isa>
struct Wide {
  using Mask = WideMask<Isa>;

  /// The four floats of a Float4, for each lane.
  struct Columns {
    Wide x;
    Wide y;
    Wide z;
    Wide w;
  };

  Wide() = default;
  explicit Wide(const typename Isa::Floats& source) : floats(source) {}
  explicit(false) Wide(float value) : floats(Isa::Splat(value)) {}
  explicit(false) Wide(const FloatLanes& lanes) : floats(Isa::Load(lanes)) {}
  void StoreIn(FloatLanes& lanes) const { Isa::Store(floats, lanes); }

  /// `read` gives the Float4 of a lane.
  template <typename Read>
  static Columns Gather(const Read& read) {
    const auto [x, y, z, w] = Isa::Gather(read);
    return {Wide(x), Wide(y), Wide(z), Wide(w)};
  }

  /// `place` gives a reference to the Float4 of a lane.
  template <typename Place>
  static void Scatter(const Columns& columns, const Place& place) {
    Isa::Scatter({columns.x.floats, columns.y.floats, columns.z.floats, columns.w.floats}, place);
  }

  friend Wide operator+(const Wide& a, const Wide& b) {
    return Wide(Isa::Map([](auto x, auto y) { return x + y; }, a.floats, b.floats));
  }
  friend Wide operator-(const Wide& a, const Wide& b) {
    return Wide(Isa::Map([](auto x, auto y) { return x - y; }, a.floats, b.floats));
  }
  friend Wide operator*(const Wide& a, const Wide& b) {
    return Wide(Isa::Map([](auto x, auto y) { return x * y; }, a.floats, b.floats));
  }
  friend Wide operator/(const Wide& a, const Wide& b) {
    return Wide(Isa::Map([](auto x, auto y) { return x / y; }, a.floats, b.floats));
  }
  friend Wide operator-(const Wide& a) {
    return Wide(Isa::Map([](auto x) { return -x; }, a.floats));
  }

  friend Mask operator<(const Wide& a, const Wide& b) {
    return Mask(Isa::Map([](auto x, auto y) { return x < y; }, a.floats, b.floats));
  }
  friend Mask operator<=(const Wide& a, const Wide& b) {
    return Mask(Isa::Map([](auto x, auto y) { return x <= y; }, a.floats, b.floats));
  }
  friend Mask operator>(const Wide& a, const Wide& b) { return b < a; }
  friend Mask operator>=(const Wide& a, const Wide& b) { return b <= a; }

  friend Wide Select(const Mask& mask, const Wide& a, const Wide& b) {
    return Wide(Isa::Select(mask.ints, a.floats, b.floats));
  }
  /// `a` in the lanes where the mask is true, and 0 in the others.
  friend Wide Where(const Mask& mask, const Wide& a) {
    return Wide(Isa::Map([](auto bits, auto x) { return decltype(x)(bits & decltype(bits)(x)); }, mask.ints, a.floats));
  }

  /// Min() and Max() give `b` in the lanes where either argument is NaN.
  friend Wide Min(const Wide& a, const Wide& b) { return Wide(Isa::Min(a.floats, b.floats)); }
  friend Wide Max(const Wide& a, const Wide& b) { return Wide(Isa::Max(a.floats, b.floats)); }

  friend Wide Clamp(const Wide& a, const Wide& lowest, const Wide& highest) { return Min(Max(a, lowest), highest); }
  friend Wide Abs(const Wide& a) {
    return Wide(Isa::Map([](auto x) { return decltype(x)(decltype(x < x)(x) & 0x7FFFFFFF); }, a.floats));
  }
  /// -1 or 1. Both +0 and -0 give 1.
  friend Wide Sign(const Wide& a) { return Select(a < 0, Wide(-1), Wide(1)); }
  friend Wide Sqrt(const Wide& a) { return Wide(Isa::Sqrt(a.floats)); }

  typename Isa::Floats floats;
};

template <typename Isa, std::size_t SIZE>
Vec<Wide<Isa>, SIZE> Select(const WideMask<Isa>& mask, const Vec<Wide<Isa>, SIZE>& a, const Vec<Wide<Isa>, SIZE>& b) {
  return Vec<Wide<Isa>, SIZE>::From([&](std::size_t axis) { return Select(mask, a[axis], b[axis]); });
}

template <typename Isa, std::size_t SIZE>
Vec<Wide<Isa>, SIZE> Where(const WideMask<Isa>& mask, const Vec<Wide<Isa>, SIZE>& a) {
  return Vec<Wide<Isa>, SIZE>::From([&](std::size_t axis) { return Where(mask, a[axis]); });
}

template <typename Isa, std::size_t SIZE>
Wide<Isa> Length(const Vec<Wide<Isa>, SIZE>& a) {
  if constexpr (SIZE == 1) {
    return Abs(a[0]);
  } else {
    return Sqrt(Dot(a, a));
  }
}

}  // namespace DaliDynamics::Internal

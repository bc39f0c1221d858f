#pragma once

#include <boost/mpl/integral_c.hpp>
#include <boost/version.hpp>
#include <type_traits>

// Before 1.86, Boost's integral_c defines a constant for the value before each enumerator, which Clang rejects. This
// specialisation omits that constant.
#if BOOST_VERSION < 108600
template <typename Enum, Enum VALUE>
  requires std::is_enum_v<Enum>
struct mpl_::integral_c<Enum, VALUE> : std::integral_constant<Enum, VALUE> {
  using type = integral_c;     // NOLINT(readability-identifier-naming): Boost's name
  using tag = integral_c_tag;  // NOLINT(readability-identifier-naming): likewise
};
#endif

#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/finite.h>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

// Each function sums a Taylor series, after reducing the range of its argument as in Cody and Waite (1980).
namespace DaliDynamics::Internal::Elementary {
namespace {

constexpr double ENDLESS_NUMBER = std::numeric_limits<double>::infinity();

// Each constant is split in two. The HIGH part has so few bits that its multiples are exact.
constexpr double QUARTER_TURN_HIGH = 0x1.921fb544p0;
constexpr double QUARTER_TURN_LOW = 6.077100506506192e-11;
constexpr double LN2_HIGH = 0x1.62e42feep-1;
constexpr double LN2_LOW = 1.9082149292705877e-10;

// 1 / first!, 1 / (first + stride)!, and so on.
template <std::size_t COUNT>
constexpr std::array<double, COUNT> InverseFactorials(int first, int stride) {
  std::array<double, COUNT> terms{};
  double factorial = 1;
  for (int number = 1, term = 0; term < static_cast<int>(COUNT); factorial *= number++) {
    if (number - 1 == first + term * stride) {
      terms[term++] = 1 / factorial;
    }
  }
  return terms;
}

// 1, 1/3, 1/5, and so on.
template <std::size_t COUNT>
constexpr std::array<double, COUNT> InverseOddNumbers() {
  std::array<double, COUNT> terms{};
  for (std::size_t term = 0; term < COUNT; ++term) {
    terms[term] = 1 / static_cast<double>(2 * term + 1);
  }
  return terms;
}

// Evaluates a polynomial. The even and odd terms are summed independently, which halves the latency.
template <std::size_t COUNT>
double Sum(const std::array<double, COUNT>& terms, double x) {
  static_assert(COUNT % 2 == 0);
  const double squared = x * x;
  double even = 0;
  double odd = 0;
  for (std::size_t term = COUNT; term > 0; term -= 2) {
    even = even * squared + terms[term - 2];
    odd = odd * squared + terms[term - 1];
  }
  return even + odd * x;
}

std::int64_t Nearest(double number) { return static_cast<std::int64_t>(number + std::copysign(0.5, number)); }

double SineAfterQuarters(double angle, std::int64_t quarters) {
  static constexpr auto SINE = InverseFactorials<8>(1, 2);
  static constexpr auto COSINE = InverseFactorials<10>(0, 2);
  if (!(std::abs(angle) < 1e6)) {
    angle = std::fmod(angle, 2 * std::numbers::pi);
    if (IsNan(angle)) {
      return angle;
    }
  }
  const std::int64_t whole = Nearest(angle * (2 / std::numbers::pi));
  const auto times = static_cast<double>(whole);
  const double rest = whole == 0 ? angle : (angle - times * QUARTER_TURN_HIGH) - times * QUARTER_TURN_LOW;
  const std::int64_t quadrant = (whole + quarters) & 3;
  const double value = quadrant % 2 == 0 ? rest * Sum(SINE, -rest * rest) : Sum(COSINE, -rest * rest);
  return quadrant < 2 ? value : -value;
}

// For |power| up to ln 2 / 2.
double SmallExpm1(double power) {
  static constexpr auto TERMS = InverseFactorials<12>(1, 1);
  return power * Sum(TERMS, power);
}

// For a tangent from 0 to 1.
double SmallAtan(double tangent) {
  static constexpr auto TERMS = InverseOddNumbers<8>();
  // The arctangents of 0, 1/4, 1/2, 3/4 and 1.
  static constexpr std::array KNOWN{0.0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                    std::numbers::pi / 4};
  const std::int64_t nearest = Nearest(4 * tangent);
  const double known = static_cast<double>(nearest) / 4;
  const double rest = (tangent - known) / (1 + tangent * known);
  return KNOWN[nearest] + rest * Sum(TERMS, -rest * rest);
}

}  // namespace

double Sin(double angle) { return SineAfterQuarters(angle, 0); }

double Cos(double angle) { return SineAfterQuarters(angle, 1); }

double Atan2(double y, double x) {
  if (IsNan(x) || IsNan(y)) {
    return x + y;
  }
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = up == 0 ? 0 : std::numbers::pi / 4;
  if (up != across) {
    angle = up < across ? SmallAtan(up / across) : std::numbers::pi / 2 - SmallAtan(across / up);
  }
  return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

double Exp(double power) {
  constexpr double LARGEST = 708;  // beyond which a double is not normal
  if (!(std::abs(power) <= LARGEST)) {
    return power < 0 ? 0 : power * ENDLESS_NUMBER;
  }
  const std::int64_t doublings = Nearest(power * std::numbers::log2e);
  const auto times = static_cast<double>(doublings);
  const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(doublings + 1023) << 52U);
  return (1 + SmallExpm1((power - times * LN2_HIGH) - times * LN2_LOW)) * scale;
}

double Expm1(double power) { return std::abs(power) < std::numbers::ln2 / 2 ? SmallExpm1(power) : Exp(power) - 1; }

double Log(double number) {
  static constexpr auto TERMS = InverseOddNumbers<10>();
  if (!(number > 0 && number < ENDLESS_NUMBER)) {
    return number == 0 ? -ENDLESS_NUMBER : number < 0 ? std::numeric_limits<double>::quiet_NaN() : number;
  }
  int doublings = 0;
  double rest = std::frexp(number, &doublings);
  if (rest < std::numbers::sqrt2 / 2) {
    rest *= 2;
    --doublings;
  }
  const double ratio = (rest - 1) / (rest + 1);
  return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * ratio * Sum(TERMS, ratio * ratio));
}

double Pow(double base, double exponent) {
  if (exponent == 0 || exponent == 1 || exponent == 2) {
    return exponent == 0 ? 1 : exponent == 1 ? base : base * base;
  }
  return Exp(exponent * Log(base));
}

}  // namespace DaliDynamics::Internal::Elementary

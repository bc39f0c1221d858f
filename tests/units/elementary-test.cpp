#include <dali-dynamics/internal/common/elementary.h>
#include <gtest/gtest.h>

#include <limits>
#include <numbers>

namespace DaliDynamics::Internal {
namespace {

TEST(ElementaryFunctions, AgreeWithLibm) {
  const auto expectClose = [](double ours, double theirs, double scale) { ASSERT_NEAR(ours, theirs, 1e-14 * scale); };
  for (int step = -4000; step <= 4000; ++step) {
    const double x = step * 0.00731;
    const double share = step / 4000.0;
    expectClose(Elementary::Sin(x), std::sin(x), 1);
    expectClose(Elementary::Cos(x * 1000), std::cos(x * 1000), 1);
    expectClose(Elementary::Atan2(x, 3 - x * x), std::atan2(x, 3 - x * x), 1);
    expectClose(Elementary::Asin(share), std::asin(share), 1);
    expectClose(Elementary::Acos(share), std::acos(share), 1);
    expectClose(Elementary::Exp(x * 20), std::exp(x * 20), std::exp(x * 20));
    expectClose(Elementary::Expm1(share * 1e-6), std::expm1(share * 1e-6), std::abs(share * 1e-6));
    expectClose(Elementary::Log(std::exp(x)), x, 1 + std::abs(x));
    expectClose(Elementary::Pow(1.5 + share, x), std::pow(1.5 + share, x), 4 * std::pow(1.5 + share, x));
  }
}

TEST(ElementaryFunctions, AreRightAtTheEdges) {
  constexpr double ENDLESS = std::numeric_limits<double>::infinity();
  EXPECT_EQ(Elementary::Sin(0.0), 0);
  EXPECT_EQ(Elementary::Cos(0.0), 1);
  EXPECT_LE(std::abs(Elementary::Sin(1e300)), 1);
  EXPECT_TRUE(std::isnan(Elementary::Cos(ENDLESS)));
  EXPECT_EQ(Elementary::Atan2(0.0, 0.0), 0);
  EXPECT_EQ(Elementary::Atan2(-0.0, -1.0), -std::numbers::pi);
  EXPECT_EQ(Elementary::Exp(-ENDLESS), 0);
  EXPECT_EQ(Elementary::Exp(1000.0), ENDLESS);
  EXPECT_EQ(Elementary::Log(0.0), -ENDLESS);
  EXPECT_EQ(Elementary::Pow(0.0, 0.5), 0);
  EXPECT_EQ(Elementary::Pow(1.0, 0.3), 1);
}

}  // namespace
}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/solver/sparse-ldl.h>
#include <gtest/gtest.h>

#include <cmath>

namespace DaliDynamics::Internal {
namespace {

// Unit springs between neighbours, and from each node to the ground. The last is tied to the first if it is a ring.
struct Springs {
  bool AreTied(std::uint32_t row, std::uint32_t column) const {
    return row == column + 1 || (ring && column == 0 && row == count - 1);
  }
  double operator()(std::uint32_t row, std::uint32_t column) const {
    return row == column ? 3 : (AreTied(std::max(row, column), std::min(row, column)) ? -1 : 0);
  }

  std::uint32_t count;
  bool ring;
};

TEST(SparseLdl, ItSolvesAChainWithoutFillAndARingWithOneMoreEntryAColumn) {
  for (const bool ring : {false, true}) {
    const Springs springs{50, ring};
    SparseLdl factors;
    std::vector<double> values(springs.count);
    for (std::uint32_t column = 0; column < springs.count; ++column) {
      std::vector<std::uint32_t> rows;
      for (std::uint32_t row = 0; row < springs.count; ++row) {
        values[row] += springs(row, column) * std::sin(column);
        if (springs.AreTied(row, column)) {
          rows.push_back(row);
        }
      }
      EXPECT_EQ(factors.AddColumn(rows), std::min(ring ? 2U : 1U, springs.count - 1 - column));
    }
    factors.Factor({0, springs.count}, springs, [](std::uint32_t) { return 0.0; });
    factors.Solve({0, springs.count}, values);
    for (std::uint32_t row = 0; row < springs.count; ++row) {
      EXPECT_NEAR(values[row], std::sin(row), 1e-12) << ring;
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Internal

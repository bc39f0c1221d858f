#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/solver/sparse-ldl.h>

namespace DaliDynamics::Internal {

void SparseLdl::Truncate(std::uint32_t size) {
  if (size < Size()) {
    mElements.resize(mColumns[size].first);
    mColumns.resize(size);
  }
  mFirstChildren.resize(size, NO_COLUMN);
}

std::size_t SparseLdl::AddColumn(std::span<const std::uint32_t> rows) {
  const std::uint32_t own = Size();
  mRows.assign(rows.begin(), rows.end());
  for (std::uint32_t child = own < mFirstChildren.size() ? mFirstChildren[own] : NO_COLUMN; child != NO_COLUMN;
       child = mColumns[child].nextSibling) {
    for (const Element& element : ElementsOf(mColumns[child]).subspan(1)) {
      mRows.push_back(element.row);
    }
  }
  Sort(mRows);
  mRows.erase(std::unique(mRows.begin(), mRows.end()), mRows.end());
  mColumns.push_back(
      {static_cast<std::uint32_t>(mElements.size()), static_cast<std::uint32_t>(mRows.size()), NO_COLUMN, 0});
  for (const std::uint32_t row : mRows) {
    mElements.push_back({row, 0});
  }
  if (!mRows.empty()) {
    while (mFirstChildren.size() <= mRows[0]) {
      mFirstChildren.push_back(NO_COLUMN);
    }
    mColumns.back().nextSibling = mFirstChildren[mRows[0]];
    mFirstChildren[mRows[0]] = own;
  }
  return mRows.size();
}

void SparseLdl::Solve(const Range& range, std::span<double> values) const {
  for (std::uint32_t at = range.first; at < range.end; ++at) {
    const double value = values[at];
    for (const Element& element : ElementsOf(mColumns[at])) {
      values[element.row] -= element.value * value;
    }
  }
  for (std::uint32_t at = range.end; at-- > range.first;) {
    double value = values[at] * mColumns[at].pivot;
    for (const Element& element : ElementsOf(mColumns[at])) {
      value -= element.value * values[element.row];
    }
    values[at] = value;
  }
}

}  // namespace DaliDynamics::Internal

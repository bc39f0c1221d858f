#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// The LDLᵀ factors of a sparse, symmetric, positive definite matrix, eliminated in the order of its columns (Davis,
/// Direct Methods for Sparse Linear Systems, 2006). Ranges of columns that share no entry are factored on their own.
class SparseLdl {
 public:
  struct Range {
    std::uint32_t first;
    std::uint32_t end;
  };

  std::uint32_t Size() const { return static_cast<std::uint32_t>(mColumns.size()); }
  /// Drops the columns from `size` on. No earlier column may have an entry in their rows.
  void Truncate(std::uint32_t size);
  /// `rows` lists the entries below the diagonal that may be nonzero, in any order and with repeats. Returns how many
  /// there are with the fill-in from elimination.
  std::size_t AddColumn(std::span<const std::uint32_t> rows);

  /// `entry(row, column)` gives the matrix, and `leastPivot(column)` a lower bound on the pivot, against rounding.
  template <typename Entry, typename LeastPivot>
  void Factor(const Range& range, const Entry& entry, const LeastPivot& leastPivot) {
    for (std::uint32_t at = range.first; at < range.end; ++at) {
      Column& column = mColumns[at];
      column.pivot = entry(at, at);
      for (Element& element : ElementsOf(column)) {
        element.value = entry(element.row, at);
      }
    }
    for (std::uint32_t at = range.first; at < range.end; ++at) {
      Eliminate(mColumns[at], leastPivot(at));
    }
  }

  /// Replaces that range of the right-hand side by the solution.
  void Solve(const Range& range, std::span<double> values) const;

 private:
  static constexpr std::uint32_t NO_COLUMN = 0xFFFFFFFF;

  struct Element {
    std::uint32_t row;
    double value;
  };
  struct Column {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t nextSibling;  // in the elimination tree
    double pivot;               // holds its inverse once the column is eliminated
  };

  std::span<Element> ElementsOf(const Column& column) { return {mElements.data() + column.first, column.count}; }
  std::span<const Element> ElementsOf(const Column& column) const {
    return {mElements.data() + column.first, column.count};
  }

  void Eliminate(Column& column, double leastPivot) {
    column.pivot = 1 / std::max(column.pivot, leastPivot);
    const std::span<Element> elements = ElementsOf(column);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      Column& later = mColumns[elements[i].row];
      const double share = elements[i].value * column.pivot;
      later.pivot -= share * elements[i].value;
      // The later column has all the rows that follow in this one.
      Element* target = mElements.data() + later.first;
      for (const Element& element : elements.subspan(i + 1)) {
        while (target->row != element.row) {
          ++target;
        }
        target->value -= share * element.value;
      }
      elements[i].value = share;
    }
  }

  std::vector<Column> mColumns;
  std::vector<Element> mElements;
  std::vector<std::uint32_t> mFirstChildren;  // of columns, also of those that are still to be added
  std::vector<std::uint32_t> mRows;
};

}  // namespace DaliDynamics::Internal

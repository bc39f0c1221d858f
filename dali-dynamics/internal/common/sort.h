#pragma once

#include <dali-dynamics/internal/common/slim.h>

#include <algorithm>
#include <functional>

namespace DaliDynamics::Internal {

/// std::ranges::sort. The browser's build uses heap sort, since each instance of the other adds 2.5 KB of code.
/// Items that compare equal end in an order that differs between builds, so keys must be unique for a run to replay.
template <typename Range, typename Less = std::ranges::less, typename Key = std::identity>
void Sort(Range&& range, Less less = {}, Key key = {}) {
  if constexpr (IS_SLIM) {
    std::ranges::partial_sort(range, std::ranges::end(range), less, key);
  } else {
    std::ranges::sort(range, less, key);
  }
}

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/internal/common/slim.h>

#include <algorithm>
#include <functional>

namespace DaliDynamics::Internal {

/// Like std::ranges::sort. The browser's build uses heap sort, since each instantiation of std::ranges::sort adds 2.5
/// KB of code. The order of equal items differs between builds, so keys must be unique for a run to replay.
template <typename Range, typename Less = std::ranges::less, typename Key = std::identity>
void Sort(Range&& range, Less less = {}, Key key = {}) {
  if constexpr (IS_SLIM) {
    std::ranges::partial_sort(range, std::ranges::end(range), less, key);
  } else {
    std::ranges::sort(range, less, key);
  }
}

}  // namespace DaliDynamics::Internal

#include "clip-tree.h"

#include <utility>

namespace DaliDynamics::Cairo {

std::size_t ClipTree::Add(Contour contour, std::size_t outer) {
  Bounds bounds;
  bounds.Add(contour);
  const auto [least, most] = mClips[outer].bounds;
  bounds = {{std::max(bounds.least.x, least.x), std::max(bounds.least.y, least.y)},
            {std::min(bounds.most.x, most.x), std::min(bounds.most.y, most.y)}};
  mClips.push_back({std::move(contour), bounds, outer});
  return mClips.size() - 1;
}

void ClipTree::Append(Drawing& marks, std::size_t clip, Drawing& drawing) {
  std::vector<std::size_t> entered;
  for (std::size_t shared = clip; shared != mOpen;) {
    if (shared > mOpen) {
      entered.push_back(std::exchange(shared, mClips[shared].outer));
    } else {
      drawing.emplace_back(ClipEnd{});
      mOpen = mClips[mOpen].outer;
    }
  }
  for (; !entered.empty(); entered.pop_back()) {
    drawing.emplace_back(ClipStart{{mClips[entered.back()].contour}});
  }
  mOpen = clip;
  std::ranges::move(marks, std::back_inserter(drawing));
  marks.clear();
}

}  // namespace DaliDynamics::Cairo

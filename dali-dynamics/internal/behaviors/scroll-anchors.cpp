#include <dali-dynamics/internal/behaviors/scroll-anchors.h>
#include <dali-dynamics/internal/behaviors/tuning.h>

#include <algorithm>
#include <cmath>

namespace DaliDynamics::Internal {
namespace {

float FindPageStart(const ScrollRange& range, double page, float size) {
  return static_cast<float>(range.lower + page * size);
}

bool IsAt(float position, float anchor) { return std::abs(position - anchor) <= UNSEEN_DISTANCE; }

}  // namespace

std::optional<float> ScrollAnchors::Choose(const ScrollRange& range, float position, float velocity) const {
  std::optional<float> before;
  std::optional<float> after;
  const auto consider = [&](float anchor) {
    anchor = std::clamp(anchor, range.lower, range.upper);
    // One that it stands at is behind it.
    if (velocity < 0 ? anchor < position : anchor <= position) {
      before = std::max(before.value_or(anchor), anchor);
    } else {
      after = std::min(after.value_or(anchor), anchor);
    }
  };
  std::ranges::for_each(listed, consider);
  if (pageSize > 0) {
    const double page = std::round((position - range.lower) / double{pageSize});
    for (const double near : {page - 1, page, page + 1}) {
      consider(FindPageStart(range, near, pageSize));
    }
  }
  if (!before || !after) {
    return before ? before : after;
  }
  const bool onward = std::abs(velocity) > PAGING_SPEED ? velocity > 0 : *after - position < position - *before;
  return onward ? after : before;
}

bool ScrollAnchors::Has(const ScrollRange& range, float position) const {
  const std::optional<float> nearest = Choose({range.lower, INFINITY}, position, 0);
  return nearest && IsAt(position, *nearest);
}

ScrollAnchors::Seat ScrollAnchors::FindSeat(const ScrollRange& range, float position) const {
  Seat seat{position, pageSize, listed.size()};
  if (pageSize > 0) {
    const double pages = (position - range.lower) / double{pageSize};
    if (IsAt(position, FindPageStart(range, std::round(pages), pageSize))) {
      seat.page = std::round(pages);
    } else if (position == range.upper) {
      seat.page = std::ceil(pages);
    }
  }
  const auto found = std::ranges::find_if(listed, [position](float anchor) { return IsAt(position, anchor); });
  if (found != listed.end()) {
    seat.listed = static_cast<std::size_t>(found - listed.begin());
  }
  return seat;
}

std::optional<float> ScrollAnchors::FindMoved(const ScrollRange& range, const Seat& seat) const {
  if (seat.page && pageSize > 0 && pageSize != seat.pageSize) {
    return FindPageStart(range, *seat.page, pageSize);
  }
  if (seat.listed && listed.size() == seat.count &&
      std::ranges::none_of(listed, [&seat](float anchor) { return IsAt(seat.position, anchor); })) {
    return listed[*seat.listed];
  }
  return std::nullopt;
}

}  // namespace DaliDynamics::Internal

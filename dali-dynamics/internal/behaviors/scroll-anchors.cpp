#include <dali-dynamics/internal/behaviors/scroll-anchors.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/finite.h>

#include <algorithm>
#include <climits>
#include <cmath>

namespace DaliDynamics::Internal {
namespace {

float FindPageStart(const ScrollRange& range, double page, float size) {
  return static_cast<float>(range.lower + page * size);
}

bool IsAt(float position, float anchor) { return std::abs(position - anchor) <= UNSEEN_DISTANCE; }

}  // namespace

ScrollRange ScrollTrack::GetEnds() const {
  return GetPeriod() > 0 ? ScrollRange{-UNBOUNDED, UNBOUNDED}
                         : ScrollRange{range.lower - insets.before, range.upper + insets.after};
}

float ScrollTrack::GetWrapShift(float position) const {
  const double period = GetPeriod();
  return period > 0 ? static_cast<float>(-std::floor((double{position} - range.lower) / period) * period) : 0;
}

auto ScrollAnchors::FindNeighbours(const ScrollTrack& track, float position, bool backward) const
    -> std::pair<std::optional<Anchor>, std::optional<Anchor>> {
  const float period = track.GetPeriod();
  const ScrollRange ends = period > 0 ? track.range : track.GetEnds();
  std::optional<Anchor> before;
  std::optional<Anchor> after;
  const auto consider = [&](float own, double index, float shift) {
    const Anchor anchor{std::clamp(own, ends.lower, ends.upper) + shift,
                        static_cast<int>(std::min<double>(index, INT_MAX))};
    if (backward ? anchor.position < position : anchor.position <= position) {
      before = before && before->position >= anchor.position ? before : anchor;
    } else {
      after = after && after->position <= anchor.position ? after : anchor;
    }
  };
  for (int turn = period > 0 ? -1 : 0; turn <= (period > 0 ? 1 : 0); ++turn) {
    const float shift = static_cast<float>(turn) * period - track.GetWrapShift(position);
    for (std::size_t index = 0; index < listed.size(); ++index) {
      consider(listed[index], static_cast<double>(index), shift);
    }
    if (pageSize == 0) {
      continue;
    }
    // On a circle, the page at the upper end is the first page of the next turn.
    const double pages = std::ceil((double{track.range.upper} - track.range.lower - UNSEEN_DISTANCE) / pageSize);
    const double last = std::max(0.0, period > 0 ? pages - 1 : pages);
    const double page =
        std::round((std::clamp(position - shift, ends.lower, ends.upper) - track.range.lower) / double{pageSize});
    for (const double near : {page - 1, page, page + 1}) {
      const double number = std::clamp(near, 0.0, last);
      consider(FindPageStart(track.range, period > 0 ? number : near, pageSize), number, shift);
    }
  }
  return {before, after};
}

std::optional<float> ScrollAnchors::Choose(const ScrollTrack& track, float position, float velocity) const {
  const auto [before, after] = FindNeighbours(track, position, velocity < 0);
  if (!before || !after) {
    return before || after ? std::optional((before ? before : after)->position) : std::nullopt;
  }
  const bool onward =
      std::abs(velocity) > PAGING_SPEED ? velocity > 0 : after->position - position < position - before->position;
  return (onward ? after : before)->position;
}

void ScrollAnchors::ListReached(const ScrollTrack& track, float from, float to, bool jumps,
                                std::vector<int>& indices) const {
  constexpr std::size_t MOST = 1024;  // per move; more could not be played as separate clicks anyway
  const auto round = [&](float position) {
    const std::optional<float> nearest = Choose(track, position, 0);
    return nearest && std::abs(*nearest - position) <= VISIBLE_DISTANCE / 2 ? *nearest : position;
  };
  const float end = round(to);
  float at = round(from);
  const bool backward = end < at;
  if (jumps && at != end) {
    at = std::nextafter(end, at);
  }
  while (at != end && indices.size() < MOST) {
    const auto [before, after] = FindNeighbours(track, at, backward);
    const std::optional<Anchor>& next = backward ? before : after;
    if (!next || (backward ? next->position < end : next->position > end)) {
      break;
    }
    indices.push_back(next->index);
    at = next->position;
  }
}

bool ScrollAnchors::Has(const ScrollRange& range, float position) const {
  const std::optional<float> nearest = Choose({{range.lower, INFINITY}}, position, 0);
  return nearest && IsAt(position, *nearest);
}

ScrollAnchors::Bookmark ScrollAnchors::Mark(const ScrollRange& range, float position, std::size_t before) const {
  Bookmark mark{position, pageSize, listed.size()};
  if (pageSize > 0) {
    const double pages = (position - range.lower) / double{pageSize};
    if (IsAt(position, FindPageStart(range, std::round(pages), pageSize))) {
      mark.page = std::round(pages);
    } else if (position == range.upper) {
      mark.page = std::ceil(pages);
    }
  }
  const auto found = std::ranges::find_if(listed, [position](float anchor) { return IsAt(position, anchor); });
  if (before < listed.size() && IsAt(position, listed[before])) {
    mark.listed = before;
  } else if (found != listed.end()) {
    mark.listed = static_cast<std::size_t>(found - listed.begin());
  }
  return mark;
}

std::optional<float> ScrollAnchors::FindMoved(const ScrollRange& range, const Bookmark& mark) const {
  if (mark.page && pageSize > 0 && pageSize != mark.pageSize) {
    return FindPageStart(range, *mark.page, pageSize);
  }
  if (mark.listed && listed.size() == mark.count) {
    return listed[*mark.listed];
  }
  return std::nullopt;
}

void ScrollAnchors::Bookmark::Serialize(Archive& archive) {
  archive.Number("position", position);
  archive.Number("pageSize", pageSize, Ranges::LENGTH);
  archive.Count("anchors", count);
  archive.OptionalNumber("page", page);
  archive.Optional("anchor", listed, [&archive](std::size_t& anchor) { archive.Count("value", anchor); });
  archive.Require(!listed || *listed < count, "anchor", "is none of the anchors");
}

}  // namespace DaliDynamics::Internal

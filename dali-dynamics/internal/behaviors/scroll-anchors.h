#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/public-api/scroller.h>

namespace DaliDynamics::Internal {

/// The positions that a scroller can rest at: a range with insets, or a circle if the scroller wraps.
struct ScrollTrack {
  bool operator==(const ScrollTrack&) const = default;

  /// The length of the circle, or 0 if the track does not wrap.
  float GetPeriod() const { return wraps ? range.upper - range.lower : 0; }
  ScrollRange GetEnds() const;
  /// The multiple of the period that must be added to a position to bring it into the range.
  float GetWrapShift(float position) const;

  ScrollRange range;
  ScrollInsets insets{};
  bool wraps = false;
};

/// The positions that a scroller's flings end at: page starts, and listed positions. An anchor outside the track counts
/// as lying at the track's end.
struct ScrollAnchors {
  struct Anchor {
    float position;
    int index;  // the index in `listed`, or the page number
  };
  /// Records which anchor a position is at, so that the same anchor can be found after the layout has changed.
  struct Bookmark {
    void Serialize(Archive& archive);

    float position;
    float pageSize;
    std::size_t count;
    std::optional<double> page{};
    std::optional<std::size_t> listed{};
  };

  bool Empty() const { return pageSize == 0 && listed.empty(); }
  /// The nearest anchors below and above the position. An anchor exactly at the position counts as already passed.
  std::pair<std::optional<Anchor>, std::optional<Anchor>> FindNeighbours(const ScrollTrack& track, float position,
                                                                         bool backward) const;
  /// Above PAGING_SPEED, returns the next anchor in the direction of travel, and otherwise the nearest anchor. Returns
  /// nothing if there are no anchors.
  std::optional<float> Choose(const ScrollTrack& track, float position, float velocity) const;
  /// Appends the indices of the anchors that a move reaches, in order. A position within half a pixel of an anchor
  /// counts as being at it. With `jumps`, only an anchor at the end of the move counts.
  void ListReached(const ScrollTrack& track, float from, float to, bool jumps, std::vector<int>& indices) const;

  bool Has(const ScrollRange& range, float position) const;
  /// If several listed anchors lie at the position, the bookmark prefers the index `before`.
  Bookmark Mark(const ScrollRange& range, float position, std::size_t before) const;
  /// Where the bookmarked anchor lies in the current layout. Returns nothing if there is no new position to follow.
  std::optional<float> FindMoved(const ScrollRange& range, const Bookmark& mark) const;

  float pageSize = 0;
  std::vector<float> listed;
};

}  // namespace DaliDynamics::Internal

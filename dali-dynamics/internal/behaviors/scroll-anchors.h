#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/public-api/scroller.h>

namespace DaliDynamics::Internal {

/// The positions that a scroller can rest at: a range with insets, or a circle.
struct ScrollTrack {
  bool operator==(const ScrollTrack&) const = default;

  /// 0 unless it is a circle.
  float GetPeriod() const { return wraps ? range.upper - range.lower : 0; }
  ScrollRange GetEnds() const;
  /// What whole turns of a circle must be added to a position to bring it into the range.
  float GetWrapShift(float position) const;

  ScrollRange range;
  ScrollInsets insets{};
  bool wraps = false;
};

/// The positions that a scroller's flings end at. One outside the track counts as lying at its end.
struct ScrollAnchors {
  struct Anchor {
    float position;
    int index;  // in the list, or the number of its page
  };
  /// Which of them a position is, so that it can be found again among others.
  struct Bookmark {
    void Serialize(Archive& archive);

    float position;
    float pageSize;
    std::size_t count;
    std::optional<double> page{};
    std::optional<std::size_t> listed{};
  };

  bool Empty() const { return pageSize == 0 && listed.empty(); }
  /// The nearest on either side. One that the position stands at is behind it.
  std::pair<std::optional<Anchor>, std::optional<Anchor>> FindNeighbours(const ScrollTrack& track, float position,
                                                                         bool backward) const;
  /// Above the paging speed the next, and otherwise the nearer. None if there are no anchors.
  std::optional<float> Choose(const ScrollTrack& track, float position, float velocity) const;
  /// Appends the indices of those that a move comes to, in that order. Within half a pixel of one counts as there.
  void ListReached(const ScrollTrack& track, float from, float to, bool jumps, std::vector<int>& indices) const;

  bool Has(const ScrollRange& range, float position) const;
  /// Of listed anchors on one position, it takes the one that it had before.
  Bookmark Mark(const ScrollRange& range, float position, std::size_t before) const;
  /// Where that anchor is now, if it has moved.
  std::optional<float> FindMoved(const ScrollRange& range, const Bookmark& mark) const;

  float pageSize = 0;
  std::vector<float> listed;
};

}  // namespace DaliDynamics::Internal

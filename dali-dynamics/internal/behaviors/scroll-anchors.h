#pragma once

#include <dali-dynamics/public-api/scroller.h>

namespace DaliDynamics::Internal {

/// The positions that a scroller's flings end at. One outside the range counts as lying at its end.
struct ScrollAnchors {
  /// Which of them a position is, so that it can be found again among others.
  struct Seat {
    float position;
    float pageSize;
    std::size_t count;
    std::optional<double> page{};
    std::optional<std::size_t> listed{};
  };

  bool operator==(const ScrollAnchors&) const = default;

  /// Above the paging speed the next, and otherwise the nearer. None if there are no anchors.
  std::optional<float> Choose(const ScrollRange& range, float position, float velocity) const;
  bool Has(const ScrollRange& range, float position) const;
  Seat FindSeat(const ScrollRange& range, float position) const;
  /// Where that anchor is now, if it has moved.
  std::optional<float> FindMoved(const ScrollRange& range, const Seat& seat) const;

  float pageSize = 0;
  std::vector<float> listed;
};

}  // namespace DaliDynamics::Internal

#pragma once

#include <dali-dynamics/public-api/deceleration.h>
#include <dali-dynamics/public-api/stage.h>

#include <optional>
#include <vector>

namespace DaliDynamics {

/// The positions that a scroller can rest at, in px.
struct ScrollRange {
  /// Exact equality.
  constexpr bool operator==(const ScrollRange&) const = default;

  float lower = 0;  ///< the first
  float upper = 0;  ///< the last
};

/// See Scroller::SetInsets().
struct ScrollInsets {
  /// Exact equality.
  constexpr bool operator==(const ScrollInsets&) const = default;

  float before = 0;  ///< px below the range
  float after = 0;   ///< px above it
};

/// The physics of a scroll view along one axis: fling, rubber band, spring back and paging. Its position is the scroll
/// offset in px, which grows as the content moves up or left. It needs no world, and moves the same at any tick rate.
class DALI_DYNAMICS_API Scroller : public BaseHandle {
 public:
  /// The way in which it moves its content.
  enum Axis {
    HORIZONTAL,  ///< along x
    VERTICAL     ///< along y
  };
  /// Which of two nested scrollers moves first.
  enum HandOff {
    INNER_FIRST,  ///< this one scrolls to its end, and then the outer one
    SHEET         ///< for a bottom sheet: the outer one first while the position grows, this one while it falls
  };
  /// Which anchor (snap position) a fling ends at.
  enum AnchorMode {
    NEXT,      ///< the next in its direction, or the nearest if it is no faster than 125 px/s
    PROJECTED  ///< the one nearest to where it would stop, which may skip some; it never speeds up on the way
  };
  /// Where it takes presses and the wheel.
  enum TouchArea {
    VIEWPORT,  ///< anywhere on the viewport
    CONTENT    ///< only on the content, so that the rest is left to what lies behind
  };

  /// Scrolls `content`, which must be a child of `viewport`, as fingers drag on the viewport. Position 0 is where the
  /// content is now. The viewport keeps the scroller alive, and can have only one.
  static Scroller New(Actor viewport, Actor content, Axis axis = VERTICAL);
  /// A scroller without actors or input, to drive anything else. Move it with Hold(), DragBy() and Fling(), and keep
  /// its handle.
  static Scroller New(Stage stage);
  /// The scroller of a viewport; empty if it has none.
  static Scroller Find(Actor viewport);
  /// For DALi's pointer spelling.
  const Scroller* operator->() const { return this; }
  /// Makes it empty.
  Scroller& operator=(std::nullptr_t /*null*/) { return *this = Scroller(); }

  /// VERTICAL for one without actors.
  Axis GetAxis() const;
  /// Whether it follows fingers and the wheel. Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// Default: VIEWPORT.
  void SetTouchArea(TouchArea area) const;
  /// See SetTouchArea().
  TouchArea GetTouchArea() const;
  /// Nests it in another scroller on the same axis: while that one is enabled, the two share drags and the wheel. A
  /// fling passes on too, but not to an outer one that is a sheet or has anchors. It does not keep the other alive. An
  /// empty handle ends the nesting.
  void SetOuter(Scroller outer, HandOff handOff = INNER_FIRST) const;
  /// Empty if it has none.
  Scroller GetOuter() const;
  /// See SetOuter().
  HandOff GetHandOff() const;
  /// The positions that it can rest at. Default: none, which means from 0 to the content's length minus the viewport's,
  /// kept up to date as they are resized.
  void SetRange(const std::optional<ScrollRange>& range) const;
  /// The range in use.
  ScrollRange GetRange() const;
  /// Extends the range at each end, in px, to make room for a refresh spinner, for example. A scroller that rests at or
  /// beyond an end springs to the new end. Default: none.
  void SetInsets(float before, float after) const;
  /// See SetInsets().
  ScrollInsets GetInsets() const;
  /// Whether the range is a circle, as in a date picker or an endless carousel. Its upper end is then its lower one
  /// again, and ScrollTo() goes the shorter way round. Default: false.
  void SetWrapping(bool wrapping) const;
  /// See SetWrapping().
  bool IsWrapping() const;
  /// The limit of the rubber band, in px past an end; 0 makes the ends hard stops. Default: none, which means the
  /// viewport's length, or 0 without a viewport.
  void SetStretchLimit(std::optional<float> limit) const;
  /// The limit in use.
  float GetStretchLimit() const;
  /// How fast a fling slows, in 1/s. Default: Deceleration::NORMAL.
  void SetDeceleration(float deceleration) const;
  /// See SetDeceleration().
  float GetDeceleration() const;
  /// For springing back, paging and ScrollTo(). Default: Spring::FromDuration(0.5F).
  void SetSpring(Spring spring) const;
  /// See SetSpring().
  Spring GetSpring() const;
  /// Turns on paging: puts an anchor (snap position) every `size` px from the start of the range, and one at its end. A
  /// scroller that rests on a page stays on that page when the size changes. Default: 0, no paging.
  void SetPageSize(float size) const;
  /// See SetPageSize().
  float GetPageSize() const;
  /// Sets anchors at any positions, besides those of the pages. If it rests on an anchor and the new list is as long as
  /// the old, it moves with that anchor. Default: none.
  void SetAnchors(std::vector<float> positions) const;
  /// See SetAnchors().
  std::vector<float> GetAnchors() const;
  /// Default: NEXT.
  void SetAnchorMode(AnchorMode mode) const;
  /// See SetAnchorMode().
  AnchorMode GetAnchorMode() const;

  /// Jumps there, within the range, and stops.
  void SetPosition(float position) const;
  /// At the frame's time. It is outside the range while the rubber band is stretched.
  float GetCurrentPosition() const;
  /// In px/s, at the last tick; 0 while it is held.
  float GetCurrentVelocity() const;
  /// Where it will come to rest, unless it is held.
  float GetTargetPosition() const;
  /// Whether it is held or on its way to rest.
  bool IsScrolling() const;
  /// Whether a finger or a touchpad is dragging it: from SignalDragStarted() until SignalReleased().
  bool IsDragging() const;
  /// Adds to both the position and the target, without disturbing a drag or a fling. Use it when rows are inserted
  /// above the visible ones.
  void ShiftBy(float distance) const;
  /// Springs there, within the range, and keeps its velocity.
  void ScrollTo(float position) const;
  /// Stops it where it is, as a finger does, until Fling().
  void Hold() const;
  /// Holds it and moves it by that many px. Past an end, the rubber band reduces the distance.
  void DragBy(float distance) const;
  /// Lets it go at that many px/s.
  void Fling(float velocity) const;

  /// Each time that the position changes: after a tick, or a finger's event, or in the frame after a call.
  Signal<void(Scroller, float position)>& SignalScrolled() const;
  /// A finger or a touchpad has moved 10 px along it.
  Signal<void(Scroller)>& SignalDragStarted() const;
  /// Once for each start, with the velocity in px/s, which is 0 if the drag was cancelled. It comes before the fling is
  /// planned, so that a slot may change the range or call ScrollTo().
  Signal<void(Scroller, float velocity)>& SignalReleased() const;
  /// For each anchor that it reaches or passes: the moment for a tick of sound or haptics. The index is that in
  /// SetAnchors(), or the number of the page.
  Signal<void(Scroller, int index)>& SignalAnchorReached() const;
  /// It came to rest after a fling or ScrollTo(), unless it was caught first.
  Signal<void(Scroller)>& SignalSettled() const;
};

}  // namespace DaliDynamics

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

/// One number that moves as a scroll view does: fling, rubber band, spring back and paging. It follows closed forms,
/// so it is the same at any tick rate, and it needs no world. The position grows as the content moves up or left.
class DALI_DYNAMICS_API Scroller : public BaseHandle {
 public:
  /// The way in which it moves its content.
  enum Axis {
    HORIZONTAL,  ///< along x
    VERTICAL     ///< along y
  };
  /// Which of two nested scrollers moves first.
  enum HandOff {
    INNER_FIRST,  ///< the outer gets what this one cannot use
    SHEET         ///< going forward the outer moves first, until it is at its end; going back this one does
  };
  /// Which anchor a fling ends at.
  enum AnchorMode {
    NEXT,      ///< above 125 px/s the next, and otherwise the nearer
    PROJECTED  ///< the one nearest to where it would stop
  };
  /// Where it takes presses and the wheel.
  enum TouchArea {
    VIEWPORT,  ///< anywhere on the viewport
    CONTENT    ///< only on the content, so that the rest is left to what lies behind
  };

  /// Moves a child of the viewport from where it is now, and follows fingers on the viewport, which keeps it alive.
  /// A viewport has one scroller.
  static Scroller New(Actor viewport, Actor content, Axis axis = VERTICAL);
  /// One that moves no actor and follows no finger. Drive it with Hold(), DragBy() and Fling().
  static Scroller New(Stage stage);
  /// Empty if the actor is no viewport.
  static Scroller Find(Actor viewport);
  /// For DALi's pointer spelling.
  const Scroller* operator->() const { return this; }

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
  /// Drags, flings and the wheel pass from this one to another on the same axis, while that is enabled. It does not
  /// keep the other alive. An empty handle ends it.
  void SetOuter(Scroller outer, HandOff handOff = INNER_FIRST) const;
  /// Empty if it has none.
  Scroller GetOuter() const;
  /// See SetOuter().
  HandOff GetHandOff() const;
  /// Default: none, which means from 0 to the content's length less the viewport's, as those change.
  void SetRange(const std::optional<ScrollRange>& range) const;
  /// The range in use.
  ScrollRange GetRange() const;
  /// The px that the rubber band approaches but never reaches; 0 makes the ends hard stops. Default: none, which means
  /// the viewport's length.
  void SetStretchLimit(std::optional<float> limit) const;
  /// The limit in use.
  float GetStretchLimit() const;
  /// In 1/s. Default: Deceleration::NORMAL.
  void SetDeceleration(float deceleration) const;
  /// See SetDeceleration().
  float GetDeceleration() const;
  /// For springing back, paging and ScrollTo(). Default: Spring::FromDuration(0.5F).
  void SetSpring(Spring spring) const;
  /// See SetSpring().
  Spring GetSpring() const;
  /// Puts an anchor every so many px from the start of the range, and at its end; 0 puts none. If it is on a page, it
  /// stays on that page. Default: 0.
  void SetPageSize(float size) const;
  /// See SetPageSize().
  float GetPageSize() const;
  /// Anchors at any positions, besides those of the pages. If the one that it is on moves, and their number stays
  /// the same, it moves along. Default: none.
  void SetAnchors(std::vector<float> positions) const;
  /// See SetAnchors().
  std::vector<float> GetAnchors() const;
  /// Default: NEXT.
  void SetAnchorMode(AnchorMode mode) const;
  /// See SetAnchorMode().
  AnchorMode GetAnchorMode() const;

  /// Jumps there, within the range, and stops.
  void SetPosition(float position) const;
  /// At the frame's time. It is outside the range while the band is stretched.
  float GetCurrentPosition() const;
  /// In px/s, at the last tick; 0 while it is held.
  float GetCurrentVelocity() const;
  /// Where it will come to rest, unless it is held.
  float GetTargetPosition() const;
  /// Whether it is held or on its way to rest.
  bool IsScrolling() const;
  /// Springs there, within the range, and keeps its velocity.
  void ScrollTo(float position) const;
  /// Stops it where it is, as a finger does, until Fling().
  void Hold() const;
  /// Holds it and moves it by that many px, or past an end by what the rubber band gives.
  void DragBy(float distance) const;
  /// Lets it go at that many px/s.
  void Fling(float velocity) const;

  /// Each time that the position changes: after a tick, or a finger's event, or in the frame after a call.
  Signal<void(Scroller, float position)>& SignalScrolled() const;
  /// It came to rest after a fling or ScrollTo(), unless it was caught first.
  Signal<void(Scroller)>& SignalSettled() const;
};

}  // namespace DaliDynamics

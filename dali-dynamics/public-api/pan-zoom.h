#pragma once

#include <dali-dynamics/public-api/actor.h>

namespace DaliDynamics {

/// The zooms that a PanZoom can rest at.
struct ZoomRange {
  /// Exact equality.
  constexpr bool operator==(const ZoomRange&) const = default;

  float least = 1;  ///< the smallest scale of the content
  float most = 4;   ///< the largest
};

/// A map or a photo: content that is panned on two axes and zoomed in a viewport. Its bounds follow the zoom, and both
/// have a fling and a rubber band. It takes pinches, double taps and the wheel, and passes the swipes that it cannot
/// use to an enclosing scroller. It needs no world.
class DALI_DYNAMICS_API PanZoom : public BaseHandle {
 public:
  /// From now on it sets the position and the scale of `content`, which must be a child of `viewport`. It starts from
  /// those that the content has. The viewport keeps it alive, and can have only one.
  static PanZoom New(Actor viewport, Actor content);
  /// The PanZoom of a viewport; empty if it has none.
  static PanZoom Find(Actor viewport);
  /// For DALi's pointer spelling.
  const PanZoom* operator->() const { return this; }
  /// Makes it empty.
  PanZoom& operator=(std::nullptr_t /*null*/) { return *this = PanZoom(); }

  /// Whether it follows fingers and the wheel. Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// A zoom outside the new range is brought into it at once. Default: 1 to 4.
  void SetZoomRange(float least, float most) const;
  /// See SetZoomRange().
  ZoomRange GetZoomRange() const;

  /// The content's scale, at the frame's time.
  float GetCurrentZoom() const;
  /// The point of the content in the viewport's middle, in px from its top left corner, before zooming.
  Vector2 GetCurrentCenter() const;
  /// Springs to that zoom and centre, or as near as its range and its bounds allow.
  void ZoomTo(float zoom, const Vector2& center) const;

  /// It came to rest after a gesture or ZoomTo(), unless it was caught first.
  Signal<void(PanZoom)>& SignalSettled() const;
};

}  // namespace DaliDynamics

#pragma once

#include <dali-dynamics/internal/behaviors/scroll-physics.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>
#include <dali-dynamics/public-api/pan-zoom.h>

namespace DaliDynamics::Internal {

/// The object behind a PanZoom. It is enlisted while it is held or moves, and for the tick after its actors were
/// resized.
///
/// Each axis is a ScrollPhysics, whose position is the distance from the zoomed content's top left corner to the
/// viewport's middle. While a point of the content stays fixed on screen, that position is linear in the zoom. So using
/// the same spring for both axes and the zoom keeps that point under the mouse throughout a zoom.
class PanZoomState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::PAN_ZOOM;

  /// A zoom, with the positions of both axes.
  struct View {
    float zoom = 1;
    Vector2 offset{};
  };

  PanZoomState() : Gesture(KIND) {}

  // The view's motion: pan-zoom-state.cpp.
  /// Called once this object is attached to the viewport. The view starts from the content's position and scale.
  void Adopt(Node& content);
  void SetZoomRange(const ZoomRange& range);
  const ZoomRange& GetZoomRange() const { return mRange; }
  View GetShownView() const;
  /// Springs to that zoom and centre. A finger that holds the view loses it.
  void SpringTo(float zoom, const Vector2& centre);

  void Drive(float seconds) override;
  bool NeedsFrames() const override { return IsMoving() || mResized; }
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnResized() override;
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  void Serialize(StageArchive& archive) override;

  // Fingers and the wheel: pan-zoom-gesture.cpp.
  bool Suits(const Vector2& way) override;
  Eagerness GetEagerness() const override { return Eagerness::IF_ALONE; }
  Leftovers GetLeftovers() const override { return Leftovers::TAKES; }
  bool IsInFlight() const override { return mZooming || SwallowsPress(); }
  bool SwallowsPress() const override;
  bool Pinches() const override { return true; }
  void Grab(const PointerEvent& event) override;
  void Engage() override { mInterrupted.reset(); }
  void Follow(const PointerEvent& event) override;
  void Drop(const std::optional<Vector2>& velocity) override;
  Admission Admit(const PointerEvent& other) override;
  void FollowOther(const PointerEvent& other) override;
  void PassTo(const PointerEvent& other) override;
  WheelUse RateWheel(const Vector2& distance, bool isStep) override;
  void TakeStep(const WheelEvent& event, WheelTurn& turn) override;
  void TakeDoubleTap(const Vector2& position);

  Signal<void(PanZoom)> signalSettled;

 private:
  /// The state of a pinch, since the second finger came down.
  struct Spread {
    PointerEvent other;
    float zoomByLength;  // the zoom before the rubber band is applied, divided by the distance between the fingers
    VelocityTracker moves{};
    VelocityTracker zooms{};  // tracks the logarithm of the zoom as x, scaled to px of wheel travel
  };
  /// How the last pinch ended.
  struct SpreadEnd {
    Vector2 middle;    // in the viewport's own space
    Vector2 velocity;  // of the fingers' midpoint, in stage coordinates
    float zoomRate;    // the rate of change of the zoom's logarithm, in 1/s
    double seconds;
  };

  std::shared_ptr<Node> FindContent() const;
  /// The positions that an axis can rest at, at that zoom. Content that is smaller than the viewport is centred.
  ScrollRange MeasureRange(std::size_t axis, float zoom) const;
  /// Gives both axes their ranges for that zoom, and their stretch limits.
  void FitAxes(float zoom);
  View GetView() const { return {mZoomTarget + mZoomOffset, {mAxes[0].GetPosition(), mAxes[1].GetPosition()}}; }
  View GetTargetView() const;
  /// Returns the view at another zoom, such that `focus`, a point in the viewport's own space, stays where it is.
  static View ZoomAbout(const View& view, float zoom, const Vector2& focus);
  float ClampZoom(float zoom) const { return std::clamp(zoom, mRange.least, mRange.most); }
  RubberBand GetZoomBand() const;
  bool IsMoving() const { return mZooming || mAxes[0].IsInFlight() || mAxes[1].IsInFlight(); }
  void HoldAt(const View& view);
  /// The zoom and both axes keep their current velocities.
  void SpringTo(const View& view);
  void Publish(Timing timing);

  Vector2 ToViewport(const Vector2& point) const;
  Vector2 ToViewportWay(const Vector2& way) const;
  void FollowSpread(PointerEvent& finger, const PointerEvent& event);
  void EndSpread();

  std::weak_ptr<Node> mContent;
  ZoomRange mRange;
  std::array<ScrollPhysics, 2> mAxes;
  float mZoomTarget = 1;
  float mZoomOffset = 0;
  float mZoomVelocity = 0;
  bool mZooming = false;
  bool mThrown = false;  // a finger started this flight, so reduced motion does not skip it
  bool mResized = false;
  bool mPublishing = false;
  Ticked<Vector3> mShown;  // the offset, and the zoom in z

  PointerEvent mFinger;
  std::optional<Spread> mSpread;
  std::optional<SpreadEnd> mSpreadEnd;
  std::optional<View> mInterrupted;  // the target of a zoom that a grab stopped; it resumes unless Engage() is called
};

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/pan-zoom-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/common/elementary.h>

#include <numbers>

namespace DaliDynamics::Internal {
namespace {

constexpr float LOG_ZOOM_PER_PIXEL = std::numbers::ln2_v<float> / WHEEL_DOUBLING;

// Real fingers cannot be closer than TOUCH_SLOP. A shorter distance is a device fault, and would zoom without bound.
float MeasureDistance(const PointerEvent& one, const PointerEvent& two) {
  return std::max((one.position - two.position).Length(), TOUCH_SLOP);
}

}  // namespace

Vector2 PanZoomState::ToViewport(const Vector2& point) const {
  return GetPointUnder(point, GetNode()->GetWorldTransform({}), 0).GetVectorXY();
}

Vector2 PanZoomState::ToViewportWay(const Vector2& way) const {
  return GetWayUnder(way, GetNode()->GetWorldTransform({})).GetVectorXY();
}

// The rubber band works on the logarithm of the zoom. It stretches to twice the largest zoom, and half the smallest.
RubberBand PanZoomState::GetZoomBand() const {
  return {Elementary::Log(mRange.least), Elementary::Log(mRange.most), std::numbers::ln2_v<float>};
}

bool PanZoomState::Suits(const Vector2& way) {
  const Vector2 own = ToViewportWay(way);
  const std::size_t axis = std::abs(own.x) >= std::abs(own.y) ? 0 : 1;
  const ScrollRange range = MeasureRange(axis, mZoomTarget);
  const float position = mAxes[axis].GetPosition();
  return ((axis == 0 ? own.x : own.y) < 0 ? range.upper - position : position - range.lower) > VISIBLE_DISTANCE;
}

bool PanZoomState::SwallowsPress() const {
  return !mZooming && std::ranges::any_of(mAxes, [](const ScrollPhysics& axis) {
    return axis.IsVisiblyInFlight() && axis.IsCoasting();
  });
}

void PanZoomState::Grab(const PointerEvent& event) {
  mInterrupted = mZooming ? std::optional(GetTargetView()) : std::nullopt;
  mFinger = event;
  mSpread.reset();
  mSpreadEnd.reset();
  HoldAt(GetShownView());
  Publish(Timing::AT_ONCE);
  Enlist(*GetScene());
}

void PanZoomState::Follow(const PointerEvent& event) {
  if (mSpread) {
    FollowSpread(mFinger, event);
    return;
  }
  const Vector2 way = ToViewportWay(event.position - std::exchange(mFinger, event).position);
  for (const auto& [axis, distance] : {std::pair(&mAxes[0], way.x), std::pair(&mAxes[1], way.y)}) {
    // Content that fits the viewport along an axis cannot be dragged along that axis.
    if (const ScrollRange& range = axis->GetTrack().range; range.upper > range.lower || axis->IsStretched()) {
      axis->DragBy(-distance);
    }
  }
  Publish(Timing::AT_ONCE);
}

Gesture::Admission PanZoomState::Admit(const PointerEvent& other) {
  if (mSpread) {
    return Admission::REFUSED;
  }
  const float pulled = Elementary::Exp(
      std::min(GetZoomBand().Unstretch(Elementary::Log(GetView().zoom)), 2 * Elementary::Log(Limits::ZOOM)));
  mSpread = Spread{other, std::max(pulled, 1 / (Limits::ZOOM * Limits::ZOOM)) / MeasureDistance(mFinger, other)};
  FollowSpread(mSpread->other, other);
  return Admission::PINCHES;
}

void PanZoomState::FollowSpread(PointerEvent& finger, const PointerEvent& event) {
  const auto getMiddle = [this] { return (mFinger.position + mSpread->other.position) / 2; };
  const Vector2 before = ToViewport(getMiddle());
  finger = event;
  const float logZoom =
      GetZoomBand().Stretch(Elementary::Log(mSpread->zoomByLength * MeasureDistance(mFinger, mSpread->other)));
  View view = ZoomAbout(GetView(), Elementary::Exp(logZoom), before);
  view.offset -= ToViewport(getMiddle()) - before;
  HoldAt(view);
  Publish(Timing::AT_ONCE);
  mSpread->moves.Add({0, event.state, getMiddle(), event.seconds});
  mSpread->zooms.Add({0, event.state, {logZoom / LOG_ZOOM_PER_PIXEL, 0}, event.seconds});
}

void PanZoomState::EndSpread() {
  const double now = std::max(mFinger.seconds, mSpread->other.seconds);
  mSpreadEnd = {ToViewport((mFinger.position + mSpread->other.position) / 2), mSpread->moves.GetVelocity(now),
                mSpread->zooms.GetVelocity(now).x * LOG_ZOOM_PER_PIXEL, now};
  mSpread.reset();
}

void PanZoomState::FollowOther(const PointerEvent& other) {
  if (other.state != PointerEvent::INTERRUPTED) {
    FollowSpread(mSpread->other, other);
  }
  if (other.state != PointerEvent::MOTION) {
    EndSpread();
  }
}

void PanZoomState::PassTo(const PointerEvent& other) {
  EndSpread();
  mFinger = other;
}

void PanZoomState::Drop(const std::optional<Vector2>& velocity) {
  mSpread.reset();
  if (const std::optional<View> target = std::exchange(mInterrupted, std::nullopt)) {
    SpringTo(*target);
    return;
  }
  // Two fingers never lift at the same instant, and the last finger's own velocity comes mostly from the pinch. So a
  // release just after a pinch uses the velocity of the fingers' midpoint.
  const bool together = velocity && mSpreadEnd && mFinger.seconds - mSpreadEnd->seconds <= FIT_HORIZON;
  const Vector2 pan = -ToViewportWay(together ? mSpreadEnd->velocity : velocity.value_or(Vector2()));
  const View view = GetView();
  const float rate = together ? GetZoomBand().Slow(Elementary::Log(view.zoom), mSpreadEnd->zoomRate) : 0;
  const float zoom = ClampZoom(view.zoom * Elementary::Exp(rate / Deceleration::FAST));
  if (zoom == view.zoom) {
    for (const auto& [axis, speed] : {std::pair(&mAxes[0], pan.x), std::pair(&mAxes[1], pan.y)}) {
      axis->Fling(axis->GetTrack().range.upper > axis->GetTrack().range.lower ? speed : 0);
    }
    Activate();
  } else {
    const Vector2 focus = mSpreadEnd ? mSpreadEnd->middle : Vector2();
    View target = ZoomAbout(view, zoom, focus);
    target.offset += pan / Deceleration::FAST;
    SpringTo(target);
    const Vector3 speed = ClampedFinite(Vector3(pan + (view.offset + focus) * rate), Limits::SPEED);
    mAxes[0].SetVelocity(speed.x);
    mAxes[1].SetVelocity(speed.y);
    mZoomVelocity = view.zoom * rate;
  }
  mThrown = pan != Vector2() || rate != 0;
}

// A wheel zooms, and a touchpad pans.
Gesture::WheelUse PanZoomState::RateWheel(const Vector2& distance, bool isStep) {
  if (!isStep) {
    return Suits(-distance) ? WheelUse::FREE : WheelUse::SPENT;
  }
  if (std::abs(distance.x) > std::abs(distance.y)) {
    return WheelUse::NONE;
  }
  return (distance.y < 0 ? mZoomTarget < mRange.most : mZoomTarget > mRange.least) ? WheelUse::FREE : WheelUse::SPENT;
}

void PanZoomState::TakeStep(const WheelEvent& event, WheelTurn& /*turn*/) {
  const float factor = Elementary::Exp(std::clamp(-event.distance.y * LOG_ZOOM_PER_PIXEL, -20.0F, 20.0F));
  if (const float zoom = ClampZoom(mZoomTarget * factor); zoom != mZoomTarget) {
    SpringTo(ZoomAbout(GetView(), zoom, ToViewport(event.position)));
  }
}

// A double tap doubles the zoom. At the largest zoom it goes back to the smallest.
void PanZoomState::TakeDoubleTap(const Vector2& position) {
  if (holder == 0) {
    const float zoom = mZoomTarget < mRange.most * 0.99F ? ClampZoom(2 * mZoomTarget) : mRange.least;
    SpringTo(ZoomAbout(GetView(), zoom, ToViewport(position)));
  }
}

}  // namespace DaliDynamics::Internal

#include <dali-dynamics/internal/behaviors/pinch.h>
#include <dali-dynamics/internal/common/elementary.h>

namespace DaliDynamics::Internal {
namespace {

// Real fingers cannot be closer than TOUCH_SLOP. A shorter distance is a device fault, and would scale without bound.
float MeasureSpread(const PointerEvent& first, const PointerEvent& second) {
  return std::max((second.position - first.position).Length(), TOUCH_SLOP);
}

}  // namespace

Pinch::Pinch(const Node& node, const PinchSettings& settings, const Quaternion& orientation, const PointerEvent& first,
             const PointerEvent& second)
    : mSettings(settings),
      mFingers{first, second},
      mSpan(MeasureSpan(node)),
      mStartLength(MeasureSpread(first, second)),
      mStartScale(node.Scale().Get()),
      mStartOrientation(orientation) {
  Follow(node, second);
}

Vector3 Pinch::MeasureSpan(const Node& node) const {
  return GetWayUnder(mFingers[1].position - mFingers[0].position, GetWorkingToStage(node));
}

void Pinch::Follow(const Node& node, const PointerEvent& event) {
  mFingers[event.id == mFingers[0].id ? 0 : 1] = event;
  mMiddle = {mFingers[0].id, event.state, (mFingers[0].position + mFingers[1].position) / 2, event.seconds};
  const Vector3 before = std::exchange(mSpan, MeasureSpan(node));
  mAngle += mSettings.rotates ? Elementary::Atan2(before.Cross(mSpan).z, before.Dot(mSpan)) : 0;
  // An actor whose scale starts outside the limits does not jump into them.
  const float start = std::max(std::abs(mStartScale.x), 1 / Limits::SCALE);
  const float factor =
      std::clamp(MeasureSpread(mFingers[0], mFingers[1]) / mStartLength, std::min(mSettings.minScale / start, 1.0F),
                 std::max(mSettings.maxScale / start, 1.0F));
  mScale = ClampedFinite(mStartScale * factor, Limits::SCALE);
  mMoves.Add(mMiddle);
  mTurns.Add({0, event.state, {mAngle * SPIN_RADIUS, 0}, event.seconds});
}

Vector3 Pinch::GetReach(const Node& node, int id) const {
  const Transform own{{}, GetOrientation(), GetParentSpace(node).scale * mScale};
  return WithinLimits(GetPointUnder(mSpan.GetVectorXY() * (id == mFingers[0].id ? -0.5F : 0.5F), own, 0));
}

Pinch::Motion Pinch::GetMotion() const {
  const double now = mMiddle.seconds;
  return {mMoves.GetVelocity(now), {0, 0, mTurns.GetVelocity(now).x / SPIN_RADIUS}, now};
}

}  // namespace DaliDynamics::Internal

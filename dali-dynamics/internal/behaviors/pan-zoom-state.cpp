#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pan-zoom-state.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

float GetAlong(std::size_t axis, const Vector3& vector) { return axis == 0 ? vector.x : vector.y; }

}  // namespace

std::shared_ptr<Node> PanZoomState::FindContent() const {
  const auto content = mContent.lock();
  return content && GetNode() != nullptr && content->GetParent() == GetNode() ? content : nullptr;
}

ScrollRange PanZoomState::MeasureRange(std::size_t axis, float zoom) const {
  const auto content = FindContent();
  if (!content) {
    return mAxes[axis].GetTrack().range;
  }
  const float length = std::min(GetAlong(axis, content->Size().Get()) * zoom, Limits::COORDINATE);
  const float margin = std::min(GetAlong(axis, GetNode()->Size().Get()), length) / 2;
  return {margin, length - margin};
}

void PanZoomState::FitAxes(float zoom) {
  for (std::size_t axis = 0; axis < mAxes.size(); ++axis) {
    // While springing to another zoom, an axis may be far outside its range for that zoom, and must not be clamped.
    const float length = GetNode() != nullptr ? GetAlong(axis, GetNode()->Size().Get()) : 0;
    mAxes[axis].stretchLimit = mZooming ? 2 * Limits::COORDINATE : length;
    mAxes[axis].SetRange(MeasureRange(axis, zoom));
  }
}

void PanZoomState::Adopt(Node& content) {
  mContent = Share(content);
  const Transform place = content.GetLocalTransform({});
  const float scale = std::max(std::abs(place.scale.x), 1 / Limits::ZOOM);
  const View view{scale, WithinLimits(content.Size().Get() * (scale / 2) - place.position).GetVectorXY()};
  HoldAt(view);
  SetZoomRange(mRange);
}

void PanZoomState::SetZoomRange(const ZoomRange& range) {
  mRange = range;
  if (holder != 0) {
    return;
  }
  if (IsMoving()) {
    if (const View target = GetTargetView(); ClampZoom(target.zoom) != target.zoom) {
      SpringTo(ZoomAbout(target, ClampZoom(target.zoom), {}));
    }
    return;
  }
  HoldAt(ZoomAbout(GetView(), ClampZoom(GetView().zoom), {}));
  for (ScrollPhysics& axis : mAxes) {
    axis.JumpTo(axis.GetPosition());
  }
  Publish(Timing::AT_ONCE);
}

PanZoomState::View PanZoomState::GetShownView() const {
  const Vector3 shown = mShown.Shown(GetNode() != nullptr ? GetNode()->GetTime() : FrameTime());
  return {shown.z, shown.GetVectorXY()};
}

PanZoomState::View PanZoomState::GetTargetView() const {
  return mZooming ? View{mZoomTarget, {mAxes[0].GetTarget(), mAxes[1].GetTarget()}} : GetView();
}

PanZoomState::View PanZoomState::ZoomAbout(const View& view, float zoom, const Vector2& focus) {
  return {zoom, zoom == view.zoom
                    ? view.offset
                    : WithinLimits(Vector3((view.offset + focus) * (zoom / view.zoom) - focus)).GetVectorXY()};
}

void PanZoomState::HoldAt(const View& view) {
  mZoomTarget = view.zoom;
  mZoomOffset = mZoomVelocity = 0;
  mZooming = false;
  FitAxes(view.zoom);
  mAxes[0].HoldAt(view.offset.x);
  mAxes[1].HoldAt(view.offset.y);
}

void PanZoomState::SpringTo(const View& view) {
  mZoomOffset += mZoomTarget - view.zoom;
  mZoomTarget = view.zoom;
  mZooming = true;
  mThrown = false;
  // The axes must be springing before they get their new ranges, since a resting axis would jump into its range.
  for (ScrollPhysics& axis : mAxes) {
    axis.SpringTo(axis.GetPosition());
  }
  FitAxes(view.zoom);
  mAxes[0].SpringTo(view.offset.x);
  mAxes[1].SpringTo(view.offset.y);
  Activate();
}

void PanZoomState::SpringTo(float zoom, const Vector2& centre) {
  holder = 0;
  mSpread.reset();
  SpringTo({ClampZoom(zoom), WithinLimits(Vector3(centre * ClampZoom(zoom))).GetVectorXY()});
}

void PanZoomState::Publish(Timing timing) {
  const View view = GetView();
  const FrameTime time = GetNode() != nullptr ? GetNode()->GetTime() : FrameTime();
  mShown.Set({view.offset.x, view.offset.y, view.zoom}, timing == Timing::AT_ONCE ? 0 : time.tick, time);
  const auto content = FindContent();
  if (!content) {
    return;
  }
  const Vector3 origin = (content->GetParentOrigin() - ParentOrigin::CENTER) * GetNode()->Size().Get();
  const Vector3 position =
      content->GetAnchorPoint() * content->Size().Get() * view.zoom - Vector3(view.offset) - origin;
  mPublishing = true;
  content->Measure(PropertyGroup::SCALE, [&] { content->SetScale(Vector3::ONE * view.zoom, timing); });
  content->Measure(PropertyGroup::POSITION, [&] {
    content->SetPosition(WithinLimits(Select(Z_AXIS, content->Position().Get(), position)), timing);
  });
  mPublishing = false;
}

void PanZoomState::Drive(float seconds) {
  const bool moved = IsMoving();
  const bool atOnce = GetScene()->reducedMotion && !mThrown;
  if (std::exchange(mResized, false)) {
    FitAxes(mZoomTarget);
  } else if (!moved) {
    if (holder == 0) {
      Delist();
    }
    return;
  }
  if (mZooming) {
    const Spring& spring = mAxes[0].spring;
    SpringStep(spring, seconds).Advance(mZoomOffset, mZoomVelocity);
    mZoomOffset = std::clamp(mZoomOffset, 1 / (2 * Limits::ZOOM) - mZoomTarget, 2 * Limits::ZOOM);
    // The zoom comes to rest once its remaining motion would be invisible even at the viewport's corners.
    const float reach = std::max(GetNode()->Size().Get().GetVectorXY().Length() / 2, 1.0F) / mZoomTarget;
    if (atOnce || GetAmplitude(spring, mZoomOffset, mZoomVelocity) * reach <= UNSEEN_DISTANCE) {
      mZoomOffset = mZoomVelocity = 0;
    }
  }
  for (ScrollPhysics& axis : mAxes) {
    axis.Advance(seconds);
    if (atOnce && axis.IsInFlight()) {
      axis.JumpTo(axis.GetTarget());
    }
  }
  mZooming = mZooming && (mZoomOffset != 0 || mZoomVelocity != 0 || mAxes[0].IsInFlight() || mAxes[1].IsInFlight());
  Publish(moved && !atOnce ? Timing::OVER_THE_TICK : Timing::AT_ONCE);
  if (moved && !IsMoving()) {
    Post(*GetScene(), {shared_from_this(), EmitHandle<PanZoom, PanZoomState, &PanZoomState::signalSettled>});
  }
}

void PanZoomState::ListAwakeActors(std::vector<Actor>& actors) const {
  if (const auto content = FindContent()) {
    actors.push_back(content->Handle());
  }
}

void PanZoomState::OnResized() {
  if (!mPublishing) {
    mResized = true;
    Activate();
  }
}

void PanZoomState::OnMembershipChanged() {
  if (GetEnlistedScene() == GetScene()) {
    return;
  }
  if (std::exchange(holder, 0) != 0) {
    SpringTo(ZoomAbout(GetView(), ClampZoom(GetView().zoom), {}));
  }
  mShown.StopBlending();
  Delist();
  Activate();
}

void PanZoomState::OnStageDestroyed() {
  holder = 0;
  signalSettled.DisconnectAll();
}

void PanZoomState::Serialize(StageArchive& archive) {
  constexpr Range ZOOMS{1 / (2.0 * Limits::ZOOM), 2.0 * Limits::ZOOM};  // allows for the rubber band's stretch
  Gesture::Serialize(archive);
  archive.ActorLink("content", mContent);
  archive.Number("leastZoom", mRange.least, {1 / Limits::ZOOM, Limits::ZOOM});
  archive.Number("mostZoom", mRange.most, {mRange.least, Limits::ZOOM});
  archive.Record("x", mAxes[0], [&] { mAxes[0].Serialize(archive); });
  archive.Record("y", mAxes[1], [&] { mAxes[1].Serialize(archive); });
  archive.Number("zoomTarget", mZoomTarget, ZOOMS);
  archive.Number("zoomOffset", mZoomOffset, {ZOOMS.lowest / 2 - mZoomTarget, ZOOMS.highest});
  archive.Number("zoomVelocity", mZoomVelocity, Ranges::SPEED);
  archive.Flag("zooming", mZooming);
  archive.Flag("thrown", mThrown);
  archive.Flag("resized", mResized);
  mShown.Serialize(archive, "shown", Ranges::FINITE);
  archive.Require(mShown.Get().z > 0, "shown", "has no zoom");
  if (archive.IsLoading()) {
    mSpread.reset();
    mSpreadEnd.reset();
    mInterrupted.reset();
  }
}

}  // namespace DaliDynamics::Internal

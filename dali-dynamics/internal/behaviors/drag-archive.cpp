#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

void DragState::Serialize(StageArchive& archive) {
  Gesture::Serialize(archive);
  archive.Choice("axis", axis, {"both", "horizontal", "vertical"});
  archive.Choice("space", space, {"simulation", "parent"});
  archive.Number("holdDelay", holdDelay, Ranges::UpTo(Limits::HOLD_DELAY));
  Internal::Serialize(archive, "bounds", bounds);
  archive.Optional("pinch", pinchSettings, [&](PinchSettings& pinch) {
    archive.Number("minScale", pinch.minScale, {1 / Limits::SCALE, Limits::SCALE});
    archive.Number("maxScale", pinch.maxScale, {pinch.minScale, Limits::SCALE});
    archive.Flag("rotates", pinch.rotates);
  });
  archive.Flag("turning", turning);
  archive.Number("deceleration", deceleration, Ranges::DECELERATION);
  archive.Items("snapPoints", snapPoints, [&](Vector3& point) { archive.Number(ITEM, point, Ranges::POINT); });
  archive.ActorLink("snapArea", snapArea);
  archive.Record("snapEdges", snapEdges, [&] {
    archive.Flag("left", snapEdges.left);
    archive.Flag("right", snapEdges.right);
    archive.Flag("top", snapEdges.top);
    archive.Flag("bottom", snapEdges.bottom);
    archive.Number("margin", snapEdges.margin, Ranges::POINT);
  });
  Internal::Serialize(archive, "snapSpring", snapSpring);
  Internal::Serialize(archive, "snapOrientation", snapOrientation);
  mMover.Serialize(archive);
  archive.Number("heldPoint", mHeldPoint);
  archive.Turn("upright", mUpright);
  Internal::Serialize(archive, "lastPose", mLastPose);
  archive.Number("lastScale", mLastScale, Ranges::SCALE);
  archive.Number("dockedEdge", mDockedEdge, Ranges::UNIT);
  archive.Count("dockedSnap", mDockedSnap);
  archive.Count("thrownSnap", mThrownSnap);
  archive.Optional("interruptedSnap", mInterruptedSnap, [&](SnapState::Target& target) { target.Serialize(archive); });
  archive.Flag("inFlight", mInFlight);
  archive.Flag("coasting", mCoasting);
  archive.Flag("autoScroll", autoScroll);
  archive.Flag("otherAxisMoved", mOtherAxisMoved);
  archive.Warm([&] { archive.Number("lastPosition", mLastPosition); });
  if (!archive.IsFile()) {
    archive.Copies(snapChooser);
  } else if (snapChooser) {
    archive.Omit("the snap chooser of actor \"" + GetNode()->name + "\"");
  }
  if (archive.IsLoading()) {
    mLastPosition = archive.HasWarm() ? mLastPosition : GetNode()->Position().Get();
    mStrayed = false;
    mParent = nullptr;
    mPinch.reset();
    mPinchMotion.reset();
    mWantedScale.reset();
    mSampledFinger = mFinger.position;
  }
}

}  // namespace DaliDynamics::Internal

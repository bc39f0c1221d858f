#include <dali-dynamics/internal/behaviors/scroll-physics.h>
#include <dali-dynamics/internal/common/serialize-values.h>

#include <algorithm>

// The parts of ScrollPhysics that respond to a change of range or anchors, and that save and load it.
namespace DaliDynamics::Internal {

void ScrollPhysics::EndLayout(bool placed) {
  mBookmark.reset();
  mPlaced = placed;
}

void ScrollPhysics::MarkAnchor() {
  if (!mBookmark && (mPhase == Phase::RESTING || mPhase == Phase::SPRINGING)) {
    mBookmark = mAnchors.Mark(mTrack.range, mTarget, mLastListed);
    mLastListed = mBookmark->listed.value_or(mLastListed);
  }
}

void ScrollPhysics::ReturnToAnchor() {
  // The program may already have put the scroller on an anchor of the new layout.
  if (!mBookmark || (mPlaced && mAnchors.Has(mTrack.range, mBookmark->position))) {
    return;
  }
  if (const std::optional<float> moved = mAnchors.FindMoved(mTrack.range, *mBookmark)) {
    mTarget = Clamp(*moved);
  }
}

void ScrollPhysics::SetAnchors(ScrollAnchors next) {
  MarkAnchor();
  if (mBookmark && mBookmark->listed && next.listed != mAnchors.listed &&
      std::ranges::is_permutation(next.listed, mAnchors.listed)) {
    mBookmark->listed.reset();
  }
  mAnchors = std::move(next);
  ReturnToAnchor();
}

void ScrollPhysics::Replan() {
  if (mPhase == Phase::RESTING) {
    JumpTo(mTarget);
  } else if (mPhase == Phase::HELD) {
    mPulled = GetBand().Unstretch(mTarget);
  } else if (mPhase == Phase::COASTING) {
    Fling(mVelocity);
  } else if (Clamp(mTarget) != mTarget) {
    SpringTo(mTarget);
  }
}

void ScrollPhysics::SetRange(const ScrollRange& next) {
  if (mTrack.range != next) {
    MarkAnchor();
    mTrack.range = next;
    ReturnToAnchor();
    Replan();
  } else if (mPhase != Phase::COASTING && mPhase != Phase::HELD && Clamp(mTarget) != mTarget) {
    Replan();  // ShiftBy() has moved the target out of the range
  }
}

void ScrollPhysics::SetInsets(const ScrollInsets& insets) {
  const ScrollInsets before = std::exchange(mTrack.insets, insets);
  if (before == insets || mTrack.GetPeriod() > 0) {
    return;
  }
  if (mPhase == Phase::HELD || mPhase == Phase::COASTING) {
    Replan();
  } else if (before.before != insets.before && mTarget <= mTrack.range.lower) {
    SpringTo(mTrack.GetEnds().lower);
  } else if (before.after != insets.after && mTarget >= mTrack.range.upper) {
    SpringTo(mTrack.GetEnds().upper);
  }
}

void ScrollPhysics::SetWrapping(bool wraps) {
  if (std::exchange(mTrack.wraps, wraps) != wraps) {
    Replan();
  }
}

void Serialize(Archive& archive, ScrollRange& range) {
  archive.Number("lower", range.lower, Ranges::POINT);
  archive.Number("upper", range.upper, {range.lower, Limits::COORDINATE});
}

void ScrollPhysics::Serialize(Archive& archive) {
  archive.Number("stretchLimit", stretchLimit, Ranges::UpTo(2.0 * Limits::COORDINATE));
  archive.Number("deceleration", deceleration, Ranges::DECELERATION);
  Internal::Serialize(archive, "spring", spring);
  archive.Group("range", [&] { Internal::Serialize(archive, mTrack.range); });
  archive.Number("insetBefore", mTrack.insets.before, Ranges::LENGTH);
  archive.Number("insetAfter", mTrack.insets.after, Ranges::LENGTH);
  archive.Flag("wraps", mTrack.wraps);
  archive.Choice("anchorMode", anchorMode, {"next", "projected"});
  archive.Number("pageSize", mAnchors.pageSize, Ranges::LENGTH);
  archive.Items("anchors", mAnchors.listed, [&](float& anchor) { archive.Number(ITEM, anchor, Ranges::POINT); });
  archive.Optional("seat", mBookmark, [&](ScrollAnchors::Bookmark& mark) { mark.Serialize(archive); });
  archive.Count("lastAnchor", mLastListed);
  archive.Choice("phase", mPhase, {"resting", "held", "coasting", "springing"});
  archive.Flag("handsOver", handsOver);
  archive.Flag("placed", mPlaced);
  archive.Number("target", mTarget);
  archive.Number("offset", mOffset);
  archive.Number("velocity", mVelocity);
  archive.Number("pulled", mPulled);
  archive.OptionalNumber("caughtTarget", mCaughtTarget);
  std::optional<float> pace = mPace != 1 ? std::optional(mPace) : std::nullopt;
  archive.OptionalNumber("pace", pace, {1e-9, 1});
  mPace = pace.value_or(1);
}

}  // namespace DaliDynamics::Internal

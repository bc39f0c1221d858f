#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

void KeepRangeParts(Archive& archive, ScrollRange& range) {
  archive.Number("lower", range.lower, Ranges::POINT);
  archive.Number("upper", range.upper, {range.lower, Limits::COORDINATE});
}

bool LeadsTo(std::shared_ptr<ScrollerState> from, const ScrollerState& scroller) {
  while (from && from.get() != &scroller) {
    from = from->outer.lock();
  }
  return from != nullptr;
}

}  // namespace

void Keeper::Pass::KeepScrollPhysics(ScrollPhysics& physics) {
  mArchive.Number("stretchLimit", physics.stretchLimit, Ranges::UpTo(2.0 * Limits::COORDINATE));
  mArchive.Number("deceleration", physics.deceleration, Ranges::DECELERATION);
  Keep(mArchive, "spring", physics.spring);
  mArchive.Group("range", [&] { KeepRangeParts(mArchive, physics.mRange); });
  mArchive.Choice("anchorMode", physics.anchorMode, {"next", "projected"});
  mArchive.Number("pageSize", physics.mAnchors.pageSize, Ranges::LENGTH);
  mArchive.Items("anchors", physics.mAnchors.listed,
                 [this](float& anchor) { mArchive.Number(ITEM, anchor, Ranges::POINT); });
  mArchive.Optional("seat", physics.mSeat, [this](ScrollAnchors::Seat& seat) {
    mArchive.Number("position", seat.position);
    mArchive.Number("pageSize", seat.pageSize, Ranges::LENGTH);
    mArchive.Count("anchors", seat.count);
    mArchive.OptionalNumber("page", seat.page);
    mArchive.Optional("anchor", seat.listed, [this](std::size_t& anchor) { mArchive.Count("value", anchor); });
    mArchive.Require(!seat.listed || *seat.listed < seat.count, "anchor", "is none of the anchors");
  });
  mArchive.Choice("phase", physics.mPhase, {"resting", "held", "coasting", "springing"});
  mArchive.Flag("handsOver", physics.handsOver);
  mArchive.Flag("placed", physics.mPlaced);
  mArchive.Number("target", physics.mTarget);
  mArchive.Number("offset", physics.mOffset);
  mArchive.Number("velocity", physics.mVelocity);
  mArchive.Number("pulled", physics.mPulled);
}

void Keeper::Pass::KeepScroller(ScrollerState& scroller) {
  KeepGesture(scroller);
  KeepActorLink("content", scroller.mContent);
  if (scroller.GetNode() != nullptr) {
    Scroller::Axis axis = scroller.GetAxis();
    mArchive.Choice("axis", axis, {"horizontal", "vertical"});
    scroller.mDirection = axis == Scroller::HORIZONTAL ? Vector3::XAXIS : Vector3::YAXIS;
    scroller.mOwnStage.reset();
  } else if (mArchive.IsReadingFile()) {
    mArchive.Require(scroller.mContent.expired(), "content", "has no viewport");
    mScene.Use<BehaviorService>().Remember(scroller);
  }
  mArchive.Number("origin", scroller.mOrigin, Ranges::PLACE);
  mArchive.Optional("range", scroller.range, [this](ScrollRange& range) { KeepRangeParts(mArchive, range); });
  mArchive.OptionalNumber("stretchLimit", scroller.stretchLimit, Ranges::LENGTH);
  mArchive.Choice("touchArea", scroller.touchArea, {"viewport", "content"});
  mArchive.Choice("handOff", scroller.handOff, {"innerFirst", "sheet"});
  std::weak_ptr<ScrollerState> outer = scroller.outer;
  mArchive.Link("outer", outer);
  if (mArchive.IsLoading() && !LeadsTo(outer.lock(), scroller)) {
    scroller.outer = outer;
  }
  mArchive.Require(outer.expired() || !scroller.outer.expired(), "outer", "closes a ring");
  mArchive.Links("heirs", scroller.mHeirs);
  mArchive.Record("motion", scroller.physics, [&] { KeepScrollPhysics(scroller.physics); });
  KeepTicked("shown", scroller.mShown, Ranges::FINITE);
  mArchive.Count("flownInTick", scroller.mFlownInTick);
  mArchive.Count("laidOutInTick", scroller.mLaidOutInTick);
}

}  // namespace DaliDynamics::Internal

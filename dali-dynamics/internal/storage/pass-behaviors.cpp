#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

void KeepTarget(Archive& archive, Key key, std::optional<SnapState::Target>& kept) {
  archive.Optional(key, kept, [&archive](SnapState::Target& target) {
    archive.Number("center", target.centre, Ranges::PLACE);
    Keep(archive, "orientation", target.orientation);
    Keep(archive, "spring", target.spring);
    archive.Flag("holds", target.holds);
    archive.Flag("inParent", target.inParent);
    Keep(archive, "bounds", target.bounds);
    archive.Flag("fromSnapTo", target.fromSnapTo);
  });
}

}  // namespace

void Keeper::Pass::KeepBehaviors() {
  auto& service = mScene.Use<BehaviorService>();
  for (const Roster::BehaviorEntry& entry : mRoster.behaviors) {
    if (mArchive.IsLoading() && entry.kind == Roster::BehaviorKind::SCROLLER) {
      entry.As<ScrollerState>().outer.reset();  // or the new links could close a ring with the old
    }
  }
  mArchive.ForEach("behaviors", mRoster.behaviors, [this](const Roster::BehaviorEntry& entry) { KeepBehavior(entry); });
  mArchive.Flag("fieldsInUse", service.fields.mInUse);

  std::vector<std::weak_ptr<Behavior>> enlisted;
  service.enlisted.ForEach([&enlisted](Behavior& behavior) { enlisted.emplace_back(Share(behavior)); });
  mArchive.Links("running", enlisted);
  // A slot that takes a snapshot has some of the messages behind it.
  std::vector<Message> messages;
  std::ranges::copy_if(service.mMessages, std::back_inserter(messages),
                       [](const Message& message) { return message.sender != nullptr; });
  mArchive.Copies(messages);
  if (!mArchive.IsLoading()) {
    return;
  }
  service.ForEachEnlisted([](Behavior& behavior) { behavior.Delist(); });
  for (const auto& link : enlisted) {
    if (const auto behavior = link.lock()) {
      behavior->Enlist(mScene);
    }
  }
  for (Gesture* gesture : mHeld) {
    gesture->Drop(std::nullopt);
  }
  std::swap(service.mMessages, messages);
  mArchive.Discard(messages);
}

void Keeper::Pass::KeepBehavior(const Roster::BehaviorEntry& entry) {
  using enum Roster::BehaviorKind;
  switch (entry.kind) {
    case DRAG:
      KeepDrag(entry.As<DragState>());
      break;
    case SNAP:
      KeepSnap(entry.As<SnapState>());
      break;
    case HOME:
      KeepHome(entry.As<HomeState>());
      break;
    case DOCK:
      KeepDock(entry.As<Dock>());
      break;
    case SCROLLER:
      KeepScroller(entry.As<ScrollerState>());
      break;
    case ANIMATION:
      KeepAnimation(entry.As<AnimationState>());
      break;
    case FIELD:
      KeepField(entry.As<FieldState>());
      break;
    case MONITOR:
      KeepMonitor(entry.As<MonitorState>());
      break;
  }
}

// The finger is not kept, so what it held is let go.
void Keeper::Pass::KeepGesture(Gesture& gesture) {
  bool held = gesture.holder != 0;
  mArchive.Flag("enabled", gesture.mEnabled);
  mArchive.Flag("held", held);
  mArchive.Require(!held || gesture.GetNode() != nullptr, "held", "is true without an actor");
  if (mArchive.IsLoading()) {
    gesture.holder = 0;
    if (held) {
      mHeld.push_back(&gesture);
    }
  }
}

void Keeper::Pass::KeepDrag(DragState& drag) {
  KeepGesture(drag);
  mArchive.Choice("axis", drag.axis, {"both", "horizontal", "vertical"});
  mArchive.Choice("space", drag.space, {"simulation", "parent"});
  mArchive.Number("holdDelay", drag.holdDelay, Ranges::UpTo(Limits::HOLD_DELAY));
  Keep(mArchive, "bounds", drag.bounds);
  mArchive.Optional("pinch", drag.pinchSettings, [this](PinchSettings& pinch) {
    mArchive.Number("minScale", pinch.minScale, {1 / Limits::SCALE, Limits::SCALE});
    mArchive.Number("maxScale", pinch.maxScale, {pinch.minScale, Limits::SCALE});
    mArchive.Flag("rotates", pinch.rotates);
  });
  mArchive.Flag("turning", drag.turning);
  mArchive.Number("deceleration", drag.deceleration, Ranges::DECELERATION);
  mArchive.Items("snapPoints", drag.snapPoints,
                 [this](Vector3& point) { mArchive.Number(ITEM, point, Ranges::POINT); });
  KeepActorLink("snapArea", drag.snapArea);
  mArchive.Record("snapEdges", drag.snapEdges, [&] {
    mArchive.Flag("left", drag.snapEdges.left);
    mArchive.Flag("right", drag.snapEdges.right);
    mArchive.Flag("top", drag.snapEdges.top);
    mArchive.Flag("bottom", drag.snapEdges.bottom);
    mArchive.Number("margin", drag.snapEdges.margin, Ranges::POINT);
  });
  Keep(mArchive, "snapSpring", drag.snapSpring);
  Keep(mArchive, "snapOrientation", drag.snapOrientation);
  mArchive.Link("movedBody", drag.mMover.mBody);
  mArchive.Number("heldPoint", drag.mHeldPoint);
  mArchive.Turn("upright", drag.mUpright);
  Serialize(mArchive, "lastPose", drag.mLastPose);
  mArchive.Number("lastScale", drag.mLastScale, Ranges::SCALE);
  mArchive.Number("dockedEdge", drag.mDockedEdge, Ranges::UNIT);
  mArchive.Count("dockedSnap", drag.mDockedSnap);
  mArchive.Count("thrownSnap", drag.mThrownSnap);
  KeepTarget(mArchive, "interruptedSnap", drag.mInterruptedSnap);
  mArchive.Flag("inFlight", drag.mInFlight);
  mArchive.Flag("coasting", drag.mCoasting);
  if (mArchive.IsLoading()) {
    drag.mPinch.reset();
    drag.mPinchMotion.reset();
    drag.mWantedScale.reset();
    drag.mSampledFinger = drag.mFinger.position;
  }
}

void Keeper::Pass::KeepSnap(SnapState& snap) {
  KeepTarget(mArchive, "target", snap.mTarget);
  mArchive.Optional("startedWith", snap.mStartedWith,
                    [this](std::weak_ptr<BodyState>& body) { mArchive.Link("body", body); });
  mArchive.Link("movedBody", snap.mMover.mBody);
  mArchive.Number("offset", snap.mOffset, Ranges::PLACE);
  mArchive.Number("velocity", snap.mVelocity);
  mArchive.Number("spin", snap.mSpin);
  mArchive.OptionalNumber("blockedAt", snap.mBlockedAt, Ranges::PLACE);
  mArchive.Number("widestSwing", snap.mWidestSwing, Ranges::NOT_NEGATIVE);
  mArchive.Count("starts", snap.mSerial);
  mArchive.Flag("arrived", snap.mArrived);
  snap.mStepping = snap.mStepping && !mArchive.IsLoading();
}

void Keeper::Pass::KeepHome(HomeState& home) {
  mArchive.Link("body", home.mBody);
  mArchive.Number("position", home.mPlace.position, Ranges::PLACE);
  mArchive.Turn("orientation", home.mPlace.orientation);
  std::optional<Spring> spring = home.mSpring != Spring() ? std::optional(home.mSpring) : std::nullopt;
  Keep(mArchive, "spring", spring);
  home.mSpring = spring.value_or(Spring());
  mArchive.Require(spring || HomeState::FindActive(home.GetNode()) == nullptr, "spring", "is missing");
  mArchive.Number("offset", home.mOffset);
  mArchive.Number("velocity", home.mVelocity);
  mArchive.Number("spin", home.mSpin);
  mArchive.Flag("arrived", home.mArrived);
}

void Keeper::Pass::KeepDock(Dock& dock) {
  mArchive.Links("docked", dock.mDocked);
  mArchive.Optional("seen", dock.mSeen, [this](Dock::Measures& seen) {
    mArchive.Number("center", seen[0], Ranges::POINT);
    mArchive.Number("half", seen[1], Ranges::POINT);
    mArchive.Number("centerOnStage", seen[2], Ranges::POINT);
    mArchive.Number("halfOnStage", seen[3], Ranges::POINT);
  });
}

}  // namespace DaliDynamics::Internal

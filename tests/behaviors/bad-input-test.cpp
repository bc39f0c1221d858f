#include "../input/refusals.h"

namespace DaliDynamics::Testing {
namespace {

// One of each behaviour on the subjects' stage, which stays idle.
struct Behaviors {
  explicit Behaviors(const Subjects& s)
      : drag(DragBehavior::New(s.actor)),
        scroller(Scroller::New(s.actor, s.child)),
        field(DynamicsField::NewDrag(s.world, 1)),
        monitor(RegionMonitor::New(s.world, {})) {
    const Actor photo = Actor::New();
    s.other.Add(photo);
    view = PanZoom::New(s.other, photo);
    EXPECT_TRUE(s.Settle());
  }

  std::string Snapshot() const {
    std::ostringstream text;
    const auto put = [&text](const auto&... values) { ((text << values << ' '), ...); };
    put(drag.GetAxis(), drag.GetDeceleration(), drag.GetSnapPoints().size(), !drag.GetSnapArea(),
        drag.GetSnapEdges().margin, drag.GetSnapSpring().stiffness, !drag.GetSnapOrientation(), !drag.GetSnapTarget());
    put(drag.GetHoldDelay(), !drag.GetBounds(), !drag.GetPinch());
    put(animation.GetDuration(), animation.GetLoopCount(), !animation.GetDefaultEasing().spring);
    put(scroller.GetRange().lower, scroller.GetRange().upper, scroller.GetStretchLimit(), scroller.GetDeceleration(),
        scroller.GetSpring().damping, scroller.GetPageSize(), scroller.GetAnchors().size(), scroller.IsScrolling());
    put(field.GetStrength(), field.GetPosition(), field.GetFalloff(), field.GetCoreRadius(), field.GetRegion().shape,
        monitor.GetRegion().shape);
    put(scroller.GetInsets().before, view.GetZoomRange().least, view.GetZoomRange().most, view.GetCurrentZoom());
    return text.str();
  }

  DragBehavior drag;
  Animation animation = Animation::New(0);
  Scroller scroller;
  DynamicsField field;
  RegionMonitor monitor;
  PanZoom view;
};

struct BadUse {
  const char* text;
  void (*run)(const Subjects& s, const Behaviors& b, float bad);
};

#define USE(...)                                                                              \
  BadUse {                                                                                    \
    #__VA_ARGS__, []([[maybe_unused]] const Subjects& s, [[maybe_unused]] const Behaviors& b, \
                     [[maybe_unused]] float bad) { __VA_ARGS__; }                             \
  }

void ExpectRefusalSaying(const std::string& words, const std::function<void()>& call) {
  try {
    call();
    ADD_FAILURE() << "it was accepted";
  } catch (const DaliException& refusal) {
    EXPECT_NE(std::string(refusal.what()).find(words), std::string::npos) << refusal.what();
  }
}

void ExpectUsesRefused(const std::vector<float>& values, std::initializer_list<BadUse> uses) {
  const Subjects subjects;
  const Behaviors behaviors(subjects);
  const std::string before = subjects.Snapshot() + behaviors.Snapshot();
  for (const BadUse& use : uses) {
    for (const float bad : values) {
      SCOPED_TRACE(::testing::Message() << use.text << " with bad = " << bad);
      ExpectRefusalSaying(BadCall{use.text, nullptr}.Name(), [&] { use.run(subjects, behaviors, bad); });
      EXPECT_EQ(subjects.Snapshot() + behaviors.Snapshot(), before);
    }
  }
  behaviors.animation.MoveBy(subjects.child, {});
  behaviors.animation.Play();
  EXPECT_FALSE(subjects.stage.Update(TICK));
  EXPECT_EQ(subjects.Snapshot() + behaviors.Snapshot(), before);
}

TEST(BadBehaviorInput, NumbersThatAreNotFiniteOrPastALimit) {
  ExpectUsesRefused({NAN, INFINITY, -INFINITY, 1e20F, -1e20F},
                    {USE(s.stage.FeedPointer({0, PointerEvent::DOWN, {bad, 0}, 0})),
                     USE(s.body.SnapTo({0, bad, 0})),
                     USE(s.body.SnapTo({}, Quaternion(bad, 0, 0, 0))),
                     USE(b.drag.SetSnapPoints({{}, {bad, 0, 0}})),
                     USE(b.drag.SetSnapEdges(s.other, {.margin = bad})),
                     USE(b.drag.SetSnapOrientation(Quaternion(0, bad, 0, 0))),
                     USE(b.drag.Throw({bad, 0, 0})),
                     USE(b.drag.SetBounds({bad, 0}, {})),
                     USE(s.body.SetHome({bad, 0, 0})),
                     USE(s.body.SetHome({}, Quaternion(bad, 0, 0, 0))),
                     USE(s.stage.FeedWheel({WheelEvent::STEP, {}, {0, bad}})),
                     USE(s.stage.FeedWheel({WheelEvent::MOTION, {bad, 0}, {}})),
                     USE(DynamicsField::NewManyBody(s.world, bad)),
                     USE(b.animation.MoveTo(s.actor, {bad, 0, 0})),
                     USE(b.animation.MoveBy(s.actor, {0, 0, bad})),
                     USE(b.animation.RotateTo(s.actor, Quaternion(bad, 0, 0, 0))),
                     USE(b.animation.RotateBy(s.actor, Radian(bad), Vector3::ZAXIS)),
                     USE(b.animation.ScaleTo(s.actor, bad)),
                     USE(b.scroller.SetRange(ScrollRange{bad, 0})),
                     USE(b.scroller.SetAnchors({0, bad})),
                     USE(b.scroller.SetPosition(bad)),
                     USE(b.scroller.ScrollTo(bad)),
                     USE(b.scroller.DragBy(bad)),
                     USE(b.scroller.ShiftBy(bad)),
                     USE(b.animation.AnimateTo({s.actor, Property::POSITION_X}, bad)),
                     USE(b.animation.AnimateBetween({s.actor, Property::POSITION_X}, {{1, bad}})),
                     USE(s.actor.SetProperty(Property::POSITION_Y, bad)),
                     USE(s.actor.SetPropertyVelocity(Property::POSITION_Y, bad)),
                     USE(s.actor.RegisterProperty("glow", bad)),
                     USE(b.view.ZoomTo(1, {bad, 0})),
                     USE(b.scroller.Fling(bad)),
                     USE(DynamicsField::NewSpring(s.world, {bad, 0, 0}, Spring::QUICK)),
                     USE(DynamicsField::NewRadial(s.world, {}, bad)),
                     USE(DynamicsField::NewLinear(s.world, {0, bad, 0})),
                     USE(DynamicsField::NewNoise(s.world, bad)),
                     USE(DynamicsField::NewTurbulence(s.world, bad)),
                     USE(b.field.SetStrength(bad)),
                     USE(b.field.SetPosition({bad, 0, 0})),
                     USE(b.monitor.SetRegion(Region::Rectangle({}, {bad, 0})))});
  ExpectUsesRefused({NAN, INFINITY}, {USE(s.stage.FeedPointer({0, PointerEvent::DOWN, {10, 20}, bad})),
                                      USE(b.animation.ColorTo(s.actor, {0, 0, 0, bad})),
                                      USE(b.animation.OpacityTo(s.actor, bad)), USE(s.actor.SetOpacity(bad))});
}

TEST(BadBehaviorInput, NumbersThatMustNotBeNegative) {
  ExpectUsesRefused({NAN, INFINITY, 1e20F, -1},
                    {USE(s.body.SnapTo({}, Spring{bad, 1})),
                     USE(b.drag.SetDeceleration(bad)),
                     USE(b.drag.SetHoldDelay(bad)),
                     USE(b.drag.SetBounds({}, {0, bad})),
                     USE(b.drag.SetBounds({}, {}, bad)),
                     USE(b.drag.SetPinch(PinchSettings{.minScale = bad})),
                     USE(b.drag.SetPinch(PinchSettings{.maxScale = bad})),
                     USE(s.body.GoHome({1, bad})),
                     USE(Animation::New(s.stage, bad)),
                     USE(b.drag.SetSnapSpring({1, bad})),
                     USE(Animation::New(bad)),
                     USE(b.animation.SetDuration(bad)),
                     USE(b.animation.SetDefaultEasing(Spring{bad, 1})),
                     USE(b.animation.Resize(s.actor, bad, 1)),
                     USE(b.animation.MoveTo(s.actor, {}, Spring{1, bad})),
                     USE(b.animation.MoveTo(s.actor, {}, {}, {bad})),
                     USE(b.animation.ColorTo(s.actor, {}, {}, {0, bad})),
                     USE(b.scroller.SetRange(ScrollRange{0, bad})),
                     USE(b.scroller.SetStretchLimit(bad)),
                     USE(b.scroller.SetDeceleration(bad)),
                     USE(b.scroller.SetSpring({1, bad})),
                     USE(b.scroller.SetPageSize(bad)),
                     USE(b.scroller.SetInsets(bad, 0)),
                     USE(b.view.SetZoomRange(bad, 4)),
                     USE(b.view.SetZoomRange(1, bad)),
                     USE(b.view.ZoomTo(bad, {})),
                     USE(s.stage.SetTickRate(bad)),
                     USE(s.actor.SetProperty(Property::WIDTH, bad)),
                     USE(b.animation.AnimateBetween({s.actor, Property::WIDTH}, {{bad, 1}})),
                     USE(DynamicsField::NewDrag(s.world, bad)),
                     USE(DynamicsField::NewSpring(s.world, {}, {bad, 1})),
                     USE(DynamicsField::NewNoise(s.world, 1, bad)),
                     USE(DynamicsField::NewTurbulence(s.world, 1, 1, bad)),
                     USE(b.field.SetFalloff(bad)),
                     USE(b.field.SetCoreRadius(bad)),
                     USE(b.field.SetRegion(Region::Circle({}, bad))),
                     USE(RegionMonitor::New(s.world, Region::Of(s.actor, bad)))});
}

TEST(BadBehaviorInput, ArgumentsThatMakeNoSense) {
  ExpectUsesRefused({0}, {USE(PanZoom::New(s.actor, s.other)),
                          USE(PanZoom().ZoomTo(1, {})),
                          USE(b.view.SetZoomRange(3, 2)),
                          USE(s.actor.SetProperty(99, 1)),
                          USE(s.actor.GetCurrentProperty(Property::INVALID_INDEX)),
                          USE(Actor().SetOpacity(1)),
                          USE(b.animation.AnimateBetween({s.actor, Property::WIDTH}, {})),
                          USE(b.animation.AnimateBetween({s.actor, Property::WIDTH}, {{1, 1}, {0, 2}})),
                          USE(DragBehavior::New({})),
                          USE(b.drag.SetSnapEdges(s.child)),
                          USE(b.animation.SetLoopCount(-1)),
                          USE(b.animation.MoveTo({}, {})),
                          USE(b.animation.RotateBy(s.actor, Degree(1), {})),
                          USE(Scroller::New(Stage())),
                          USE(Scroller::New(s.other, {})),
                          USE(Scroller::New(s.other, s.child)),
                          USE(Scroller::New(s.actor, s.child)),
                          USE(DynamicsField::NewDrag({}, 1)),
                          USE(DynamicsField::NewCustom(s.world, {})),
                          USE(b.field.SetCoreRadius(0)),
                          USE(b.field.SetRegion(Region::Of({}))),
                          USE(RegionMonitor::New({}, {})),
                          USE(s.body.GoHome({100, 0})),
                          USE(Animation::New(Stage(), 1))});
  EXPECT_THROW(DragBehavior::New(Actor::New()).Throw({}), DaliException);
}

template <typename Handle, typename Result, typename... Arguments>
void ExpectEmptyRefused(Result (Handle::*method)(Arguments...) const) {
  ExpectRefusalSaying("empty", [&] { (Handle().*method)(std::remove_cvref_t<Arguments>()...); });
}

template <typename... Methods>
void ExpectAllRefusedWhenEmpty(Methods... methods) {
  (ExpectEmptyRefused(methods), ...);
}

TEST(BadBehaviorInput, EmptyHandles) {
  ExpectAllRefusedWhenEmpty(&Stage::FeedPointer, &Actor::SignalTouched, &Actor::SignalTapped,
                            &DynamicsBody::ReleaseSnap, &DynamicsBody::GetSnapTarget, &DynamicsBody::SignalSnapped);
  using B = DynamicsBody;
  ExpectAllRefusedWhenEmpty(&Stage::FeedWheel, &Actor::SignalLongPressed, &Actor::SetClipsChildren,
                            &Actor::GetClipsChildren, &Actor::SetUserData, &Actor::GetUserData, &B::SetHome,
                            &B::GetHomePosition, &B::GetHomeOrientation, &B::GoHome, &B::LeaveHome, &B::IsHome,
                            &B::SignalSnapBlocked);
  using D = DragBehavior;
  ExpectAllRefusedWhenEmpty(&D::GetActor, &D::SetEnabled, &D::IsEnabled, &D::SetAxis, &D::GetAxis, &D::SetTurning,
                            &D::IsTurning, &D::GetDeceleration, &D::SetSnapPoints, &D::GetSnapPoints, &D::SetSnapEdges,
                            &D::GetSnapArea, &D::GetSnapEdges, &D::GetSnapSpring, &D::SetSnapOrientation,
                            &D::GetSnapOrientation, &D::Throw, &D::IsDragging, &D::GetSnapTarget, &D::SignalStarted,
                            &D::SignalMoved, &D::SignalReleased, &D::SignalSettled, &D::SetSpace, &D::GetSpace,
                            &D::SetHoldDelay, &D::GetHoldDelay, &D::SetBounds, &D::ClearBounds, &D::GetBounds,
                            &D::SetPinch, &D::GetPinch, &D::GetDropPoint);
  using A = Animation;
  ExpectAllRefusedWhenEmpty(&A::SetDuration, &A::GetDuration, &A::SetDefaultEasing, &A::GetDefaultEasing,
                            &A::SetLoopCount, &A::GetLoopCount, &A::SetAutoReverse, &A::GetAutoReverse, &A::MoveTo,
                            &A::MoveBy, &A::RotateTo, &A::ColorTo, &A::OpacityTo, &A::Play, &A::Pause, &A::Stop,
                            &A::Clear, &A::GetState, &A::GetCurrentProgress, &A::SignalFinished);
  using S = Scroller;
  ExpectAllRefusedWhenEmpty(&S::SetEnabled, &S::IsEnabled, &S::SetRange, &S::GetRange, &S::SetStretchLimit,
                            &S::GetStretchLimit, &S::GetDeceleration, &S::GetSpring, &S::SetPageSize, &S::GetPageSize,
                            &S::SetAnchors, &S::GetAnchors, &S::SetPosition, &S::GetCurrentPosition,
                            &S::GetCurrentVelocity, &S::GetTargetPosition, &S::IsScrolling, &S::ScrollTo, &S::Hold,
                            &S::DragBy, &S::Fling, &S::SignalScrolled, &S::SignalSettled, &S::GetAxis, &S::SetTouchArea,
                            &S::GetTouchArea, &S::SetOuter, &S::GetOuter, &S::GetHandOff, &S::SetAnchorMode,
                            &S::GetAnchorMode);
  using F = DynamicsField;
  ExpectAllRefusedWhenEmpty(&F::Remove, &F::SetEnabled, &F::IsEnabled, &F::SetStrength, &F::GetStrength,
                            &F::SetPosition, &F::GetPosition, &F::SetRegion, &F::GetRegion, &F::SetFalloff,
                            &F::GetFalloff, &F::SetCoreRadius, &F::GetCoreRadius, &F::SetGroupMask, &F::GetGroupMask,
                            &F::SetSteady, &F::IsSteady);
  using M = RegionMonitor;
  ExpectAllRefusedWhenEmpty(&M::Remove, &M::SetRegion, &M::GetRegion, &M::SetGroupMask, &M::GetGroupMask,
                            &M::SetRemoving, &M::IsRemoving, &M::SignalLeft);
  EXPECT_THROW(DynamicsBody().SnapTo({}), DaliException);
  EXPECT_THROW(Animation().ScaleTo(Actor::New(), 1), DaliException);
  EXPECT_THROW(Animation().Resize(Actor::New(), 1, 1), DaliException);
  EXPECT_THROW(Animation().RotateBy(Actor::New(), Degree(1), Vector3::ZAXIS), DaliException);
  EXPECT_THROW(DragBehavior().SetDeceleration(1), DaliException);
  EXPECT_THROW(DragBehavior().SetSnapSpring(Spring::QUICK), DaliException);
  EXPECT_THROW(Scroller().SetDeceleration(1), DaliException);
  EXPECT_THROW(Scroller().SetSpring(Spring::QUICK), DaliException);
}

}  // namespace
}  // namespace DaliDynamics::Testing

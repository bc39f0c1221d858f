#pragma once

#include "finger.h"

namespace DaliDynamics::Testing {

/// Every kind of behaviour, in mid-motion, with slots that hold their own handles.
struct BusyScene : TestScene {
  explicit BusyScene(bool planar) : TestScene(planar) {
    stage.SetSize({2000, 2000});
    world.SetGravity({});
    Body(head).SetElasticity(0.5F);
    drag.SetSnapEdges(stage.GetRootLayer());
    drag.SignalMoved().Connect([self = drag](const DragBehavior&) {});
    head.SignalTouched().Connect([self = head](const Actor&, const PointerEvent&) {});
    Body(snapped).SnapTo({900, 500, 0}, Spring::FromDuration(4));
    Body(snapped).SignalSnapped().Connect([self = snapped](const DynamicsBody&) {});
    animation.MoveBy(paddle, {300, 0, 0}, AlphaFunctions::EaseInOut);
    animation.SetLooping(true);
    animation.SignalFinished().Connect([self = animation](const Animation&) {});
    animation.Play();
    viewport.Add(content);
    scroller = Scroller::New(viewport, content);
    scroller.SignalScrolled().Connect([self = scroller](const Scroller&, float) {});
    scroller.Fling(3000);
    monitor.SignalLeft().Connect([self = monitor](const RegionMonitor&, const Actor&) {});
    finger.Down({100, 100});
  }

  Actor head = Ball("head", {100, 100, 0}, 60);
  Actor snapped = Box("snapped", {100, 500, 0});
  Actor paddle = Kinematic(Box("paddle", {100, 900, 0}));
  Actor loose = Ball("loose", {100, 1300, 0});
  Actor viewport = AddPlain(stage, {1500, 1500}, {100, 100});
  Actor content = AddPlain(stage, {0, 0}, {100, 9000});
  DragBehavior drag = DragBehavior::New(head);
  Animation animation = Animation::New(0.4F);
  Scroller scroller;
  DynamicsField field =
      DynamicsField::NewCustom(world, [held = loose](const FieldSample&) { return Vector3(9, 0, 0); });
  RegionMonitor monitor = RegionMonitor::New(world, Region::Of(stage.GetRootLayer()));
  Finger finger{stage};
};

}  // namespace DaliDynamics::Testing

#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

/// One that a behaviour may hold up or move from now on.
Actor PickSteered(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  ground.steered.insert(actor.GetName());
  return actor;
}

void Touch(Playground& ground, Dice& dice) {
  const Vector3 position = dice.OneIn(2) ? ground.Pick(dice).GetCurrentWorldPosition() : dice.Place();
  const auto state = dice.OneOf({PointerEvent::DOWN, PointerEvent::DOWN, PointerEvent::MOTION, PointerEvent::MOTION,
                                 PointerEvent::MOTION, PointerEvent::UP, PointerEvent::INTERRUPTED});
  ground.fingerSeconds += 0.016;
  const bool consumed =
      ground.stage.FeedPointer({static_cast<int>(dice.Below(2)), state, position.GetVectorXY(), ground.fingerSeconds});
  ground.record += consumed ? "consumed" : "passed on";
}

void ChangeDrag(Playground& ground, Dice& dice) {
  const Actor actor = PickSteered(ground, dice);
  const DragBehavior drag = DragBehavior::New(actor);
  const auto onSlot = [&ground](const auto&...) { ground.OnSlot(); };
  switch (dice.Below(6)) {
    case 0:
      return drag.SetSnapPoints({dice.Place(), dice.Place()});
    case 1:
      return drag.SetSnapEdges(ground.room);
    case 2:
      return drag.Throw(dice.Within(2000));
    case 3:
      return drag.SetEnabled(!dice.OneIn(3));
    default:
      drag.SignalStarted().Connect(onSlot);
      drag.SignalReleased().Connect(onSlot);
      drag.SignalSettled().Connect(onSlot);
      if (ground.MayListenToTouches()) {
        actor.SignalTouched().Connect(onSlot);
        actor.SignalPanned().Connect(onSlot);
      }
  }
}

void Snap(Playground& ground, Dice& dice) {
  const DynamicsBody body = PickSteered(ground, dice).GetDynamicsBody();
  if (dice.OneIn(3)) {
    return body.ReleaseSnap();
  }
  const Vector3 target = dice.Place();
  body.SnapTo(target, dice.AnySpring());
  body.SignalSnapped().Connect([&ground](const auto&) { ground.OnSlot(); });
}

void ChangeGrip(Playground& ground, Dice& dice) {
  const DragBehavior drag = DragBehavior::New(PickSteered(ground, dice));
  drag.SetPinch(dice.OneIn(3) ? std::nullopt : std::optional(PinchSettings{.minScale = 0.5F, .maxScale = 2}));
  drag.SetHoldDelay(dice.OneOf({0.0F, 0.0F, 0.05F}));
  drag.SetSpace(dice.OneOf({DragBehavior::SIMULATION, DragBehavior::PARENT}));
  dice.OneIn(2) ? drag.ClearBounds() : drag.SetBounds({50, 50}, {250, 250}, dice.OneOf({0.0F, 40.0F}));
  if (ground.MayListenToTouches()) {
    drag.GetActor().SignalLongPressed().Connect([&ground](const auto&...) { ground.OnSlot(); });
  }
}

void ChangeHome(Playground& ground, Dice& dice) {
  const DynamicsBody body = PickSteered(ground, dice).GetDynamicsBody();
  if (dice.OneIn(3)) {
    return body.LeaveHome();
  }
  const Vector3 place = dice.Place();
  body.SetHome(place, dice.Turn());
  body.GoHome(dice.AnySpring());
}

void TurnWheel(Playground& ground, Dice& dice) {
  const auto state = dice.OneOf({WheelEvent::STEP, WheelEvent::MOTION, WheelEvent::END});
  ground.stage.FeedWheel({state, dice.Place().GetVectorXY(), dice.Within(80).GetVectorXY(), ground.fingerSeconds});
}

void Animate(Playground& ground, Dice& dice) {
  const Actor actor = PickSteered(ground, dice);
  const Animation animation = Animation::New(dice.OneOf({0.0F, 0.1F, 1.0F}));
  const Easing easing = dice.OneIn(2) ? Easing(dice.AnySpring()) : Easing(AlphaFunctions::EaseOutBack);
  switch (dice.Below(6)) {
    case 5:
      animation.AnimateTo(
          {actor, dice.OneOf<Property::Index>({Property::POSITION_X, Property::ROTATION_Z, Property::OPACITY})}, 0.5F,
          easing, {dice.OneOf({0.0F, 0.05F})});
      break;
    case 4:
      animation.AnimateBetween({actor, actor.RegisterProperty("glow", 1)}, {{0.5F, 3}, {1, 0}});
      break;
    case 0:
      animation.RotateBy(actor, Radian(9), Vector3::ZAXIS, easing);
      break;
    case 1:
      animation.ScaleTo(actor, dice.OneOf({0.0F, 1.0F, 2.0F}), easing);
      break;
    case 2:
      animation.Resize(actor, dice.Size(), easing);
      break;
    default:
      animation.MoveTo(actor, dice.Place(), easing);
  }
  animation.SetLoopCount(dice.OneOf({1, 1, 3}));
  animation.SignalFinished().Connect([&ground](const auto&) { ground.OnSlot(); });
  animation.SignalInterrupted().Connect([&ground](const auto&) { ground.OnSlot(); });
  animation.Play();
}

void AddField(Playground& ground, Dice& dice) {
  const Vector3 centre = dice.Place();
  if (ground.field) {
    ground.field.Remove();  // a listener is refused, and the field then lives on
    ground.field.Reset();
  } else if (dice.OneIn(3)) {
    const RegionMonitor monitor = RegionMonitor::New(ground.world, Region::Circle(centre.GetVectorXY(), 200));
    monitor.SetRemoving(dice.OneIn(4));
    monitor.SignalLeft().Connect([&ground](const auto&...) { ground.OnSlot(); });
  } else if (dice.OneIn(3)) {
    ground.field = DynamicsField::NewManyBody(ground.world, dice.Between(-300, 300));
  } else {
    ground.field = dice.OneIn(2) ? DynamicsField::NewRadial(ground.world, centre, 2000)
                                 : DynamicsField::NewSpring(ground.world, centre, dice.AnySpring());
    ground.field.SetRegion(dice.OneIn(2) ? Region::Of(ground.Pick(dice), 60) : Region());
  }
}

void Scroll(Playground& ground, Dice& dice) {
  const Actor content = PickSteered(ground, dice);
  const Scroller scroller = Scroller::New(content.GetParent(), content);
  scroller.SetRange(ScrollRange{-50, 50});
  scroller.SignalScrolled().Connect([&ground](const auto&...) { ground.OnSlot(); });
  scroller.SignalReleased().Connect([&ground](const auto&...) { ground.OnSlot(); });
  scroller.SignalAnchorReached().Connect([&ground](const auto&...) { ground.OnSlot(); });
  scroller.SetWrapping(dice.OneIn(3));
  scroller.SetInsets(dice.OneOf({0.0F, 20.0F}), 0);
  scroller.SetPageSize(dice.OneOf({0.0F, 25.0F}));
  scroller.Fling(dice.Between(-900, 900));
  scroller.ShiftBy(dice.OneOf({0.0F, 10.0F}));
}

void Zoom(Playground& ground, Dice& dice) {
  const Actor content = PickSteered(ground, dice);
  const PanZoom view = PanZoom::New(content.GetParent(), content);
  view.SetZoomRange(0.5F, 2);
  view.SignalSettled().Connect([&ground](const auto&) { ground.OnSlot(); });
  view.ZoomTo(dice.Between(0.3F, 3), dice.Place().GetVectorXY());
}

}  // namespace

std::vector<Move> ListBehaviorMoves() {
  return {{"touch", 8, Touch},     {"drag", 4, ChangeDrag}, {"snap", 2, Snap},       {"animate", 2, Animate},
          {"field", 1, AddField},  {"scroll", 1, Scroll},   {"grip", 2, ChangeGrip}, {"home", 2, ChangeHome},
          {"wheel", 1, TurnWheel}, {"zoom", 1, Zoom}};
}

}  // namespace DaliDynamics::Testing

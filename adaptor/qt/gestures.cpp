#include "gestures.h"

#include <QGuiApplication>
#include <QStyleHints>

#include "../grip.h"
#include "body.h"
#include "rivals.h"
#include "stacking.h"

namespace DaliDynamics::Quick {
namespace {

double SecondsOf(const QPointerEvent& event) { return static_cast<double>(event.timestamp()) / 1000; }

bool IsClippedAt(const QQuickItem& item, const QPointF& scenePosition) {
  for (const QQuickItem* step = &item; step != nullptr; step = step->parentItem()) {
    if (step->clip() && !step->contains(step->mapFromScene(scenePosition))) {
      return true;
    }
  }
  return false;
}

}  // namespace

struct Gestures::Gesture {
  QPointF start;  // in the window
  PointerEvent down;
  QPointer<QQuickItem> innermost{};  // that the press was for
  QPointer<Body> body{};
  std::optional<Adaptor::Grip> grip{};
};

Gestures::Gestures(World& world) : mWorld(world) {
  for (const auto changed : {&QQuickItem::enabledChanged, &QQuickItem::visibleChanged}) {
    connect(&world, changed, this, &Gestures::InterruptAll);
  }
  connect(&world, &QQuickItem::windowChanged, this, &Gestures::InterruptAll);
}

bool Gestures::Press(QPointerEvent& event, QQuickItem& receiver) {
  const bool fromLeftButton =
      event.type() == QEvent::MouseButtonPress && static_cast<QMouseEvent&>(event).button() == Qt::LeftButton;
  const bool presses = fromLeftButton || event.type() == QEvent::TouchBegin || event.type() == QEvent::TouchUpdate;
  bool ours = false;
  for (const QEventPoint& point : event.points()) {
    const Source source(event.pointingDevice(), point.id());
    if (presses && point.state() == QEventPoint::Pressed && !mGestures.contains(source)) {
      const QPointF inWindow = point.scenePosition();
      const Vector2 position = ToVector(mWorld.mapFromScene(inWindow)).GetVectorXY();
      const auto gesture = mGestures[source] =
          std::make_shared<Gesture>(Gesture{inWindow, {mNextId++, PointerEvent::DOWN, position, SecondsOf(event)}});
      mWorld.window()->installEventFilter(this);
      // It may miss one, on a rounded corner say.
      const QList<QPointer<Body>> bodies = FindDraggablesAt(inWindow, receiver);
      if (std::ranges::none_of(bodies, [&](Body* body) { return body != nullptr && Begin(*gesture, *body); })) {
        mGestures.erase(source);
      } else if (QQuickItem* item = gesture->body ? gesture->body->GetItem() : nullptr) {
        gesture->innermost = item->isAncestorOf(&receiver) ? &receiver : item;
      }
    }
    ours = ours || mGestures.contains(source);
  }
  return ours;
}

// Qt offers a press to each item under it, from the top down, until one accepts it.
QList<QPointer<Body>> Gestures::FindDraggablesAt(const QPointF& scenePosition, const QQuickItem& receiver) const {
  std::map<Stacking, Body*, std::greater<>> under;
  for (const QPointer<Member>& member : mWorld.GetMembers()) {
    auto* body = qobject_cast<Body*>(member);
    const QQuickItem* item = body != nullptr && body->IsDraggable() && body->IsActive() ? body->GetItem() : nullptr;
    if (item == nullptr || !item->isVisible() || !item->isEnabled() || IsClippedAt(*item, scenePosition) ||
        !(body->HasShapes() || item->boundingRect().contains(item->mapFromScene(scenePosition)))) {
      continue;
    }
    const Stacking stacking = StackingOf(item, mWorld);
    if (&receiver == &mWorld || item->isAncestorOf(&receiver) || StackingOf(&receiver, mWorld) <= stacking) {
      under[stacking] = body;
    }
  }
  QList<QPointer<Body>> bodies;
  for (const auto& [stacking, body] : under) {
    bodies.append(body);
  }
  return bodies;
}

bool Gestures::Begin(Gesture& gesture, Body& body) {
  bool begun = false;
  gesture.body = &body;
  Attempt(&mWorld, "the pointer",
          [&] { begun = gesture.grip.emplace(mWorld.GetStage(), body.PrepareDrag()).Begin(gesture.down); });
  return begun;
}

bool Gestures::eventFilter(QObject* /*window*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::TouchBegin:
      // A list around the World may have the next gesture.
      if (mGestures.empty()) {
        mWorld.setKeepMouseGrab(false);
        mWorld.setKeepTouchGrab(false);
      }
      break;
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: {
      auto& pointer = *static_cast<QPointerEvent*>(event);
      for (const QEventPoint& point : pointer.points()) {
        Attempt(&mWorld, "the pointer", [&] { Follow(pointer, point); });
      }
      break;
    }
    case QEvent::TouchCancel:
    case QEvent::FocusOut:
    case QEvent::Hide:
      InterruptAll();
      break;
    default:
      break;
  }
  return false;
}

void Gestures::Follow(QPointerEvent& event, const QEventPoint& point) {
  const Source source(event.pointingDevice(), point.id());
  if (!mGestures.contains(source) || point.state() == QEventPoint::Stationary) {
    return;
  }
  const std::shared_ptr<Gesture> gesture = mGestures[source];
  const Vector2 position = ToVector(mWorld.mapFromScene(point.position())).GetVectorXY();
  if (event.isSinglePointEvent() ? !static_cast<QSinglePointEvent&>(event).buttons().testFlag(Qt::LeftButton)
                                 : point.state() == QEventPoint::Released) {
    mGestures.erase(source);
    gesture->grip->Lift(position, SecondsOf(event));
    return;
  }
  const QPointF way = point.position() - gesture->start;
  const bool strays =
      std::max(std::abs(way.x()), std::abs(way.y())) >= QGuiApplication::styleHints()->startDragDistance();
  if (gesture->grip->IsOn() && !gesture->grip->IsCommitted() && (strays || IsPinching(*gesture))) {
    Decide(*gesture, event, point);
  }
  gesture->grip->Move(position, SecondsOf(event));
}

bool Gestures::IsPinching(const Gesture& gesture) const {
  return gesture.body && gesture.body->IsPinchable() &&
         std::ranges::count(mGestures, gesture.body, [](const auto& entry) { return entry.second->body; }) > 1;
}

// The innermost item that can move that way gets the gesture.
Body* Gestures::ChooseBody(const Gesture& gesture, const QPointF& way) const {
  Body* pressed = gesture.body;
  if (pressed == nullptr || IsPinching(gesture) || (pressed->GetHoldDelay() > 0 && pressed->IsDragging())) {
    return pressed;
  }
  for (const QQuickItem* step = gesture.innermost; step != nullptr; step = step->parentItem()) {
    if (UsesDrag(*step, way)) {
      return nullptr;
    }
    Body* body = Body::Of(*step);
    if (body != nullptr && body->GetWorld() == &mWorld && body->IsDraggable() && body->IsActive() &&
        body->GetHoldDelay() == 0 && body->GetDragAxes().testFlag(AxisOf(way, mWorld))) {
      return body;
    }
  }
  return pressed->GetHoldDelay() == 0 ? pressed : nullptr;
}

// Once it is a drag it is no click, and no flick of a list either; but an item that prevents stealing keeps it.
void Gestures::Decide(Gesture& gesture, QPointerEvent& event, const QEventPoint& point) {
  const auto* holder = qobject_cast<QQuickItem*>(event.exclusiveGrabber(point));
  const bool kept = holder != nullptr && holder != &mWorld && (holder->keepMouseGrab() || holder->keepTouchGrab());
  const QPointer<Body> chosen = kept ? nullptr : ChooseBody(gesture, point.position() - gesture.start);
  if (!chosen || chosen != gesture.body) {
    gesture.grip->Interrupt();
    if (!chosen || !Begin(gesture, *chosen)) {
      return;
    }
  }
  mWorld.setKeepMouseGrab(true);
  mWorld.setKeepTouchGrab(true);
  event.setExclusiveGrabber(point, &mWorld);
  gesture.grip->Commit();
}

void Gestures::InterruptAll() {
  for (const auto& entry : std::exchange(mGestures, {})) {
    if (std::optional<Adaptor::Grip>& grip = entry.second->grip) {
      Attempt(&mWorld, "the pointer", [&] { grip->Interrupt(); });
    }
  }
}

}  // namespace DaliDynamics::Quick

#include "gestures.h"

#include <private/qquickdeliveryagent_p_p.h>
#include <private/qquickwindow_p.h>

#include <QGuiApplication>
#include <QStyleHints>

#include "../common/pointer-hold.h"
#include "body.h"
#include "rivals.h"

namespace DaliDynamics::Quick {
namespace {

double SecondsOf(const QPointerEvent& event) { return static_cast<double>(event.timestamp()) / 1000; }

QQuickDeliveryAgentPrivate& GetDelivery(QQuickWindow& window) {
  return *QQuickWindowPrivate::get(&window)->deliveryAgentPrivate();
}

bool Presses(const QPointerEvent& event, const QEventPoint& point) {
  const bool fromLeftButton =
      event.type() == QEvent::MouseButtonPress && static_cast<const QMouseEvent&>(event).button() == Qt::LeftButton;
  return point.state() == QEventPoint::Pressed &&
         (fromLeftButton || event.type() == QEvent::TouchBegin || event.type() == QEvent::TouchUpdate);
}

bool IsClippedAt(const World& world, const QQuickItem& item, const QPointF& scenePosition) {
  for (const QQuickItem* step = &item; step != nullptr; step = world.FindPainter(*step)) {
    if (step->clip() && !step->contains(step->mapFromScene(scenePosition))) {
      return true;
    }
  }
  return false;
}

}  // namespace

/// The first motion that exceeds the drag distance, kept until Decide() chooses who gets the gesture.
struct Gestures::Straying {
  std::unique_ptr<QPointerEvent> event;
  int pointId;
  QPointF way;
  QPointer<QObject> grabberBefore;
};

struct Gestures::Gesture {
  QPointF start;  // in the window
  PointerEvent down;
  QPointer<QQuickItem> innermost{};    // the innermost item that was pressed
  std::optional<Straying> straying{};  // set until Decide() has run
  QPointer<Body> body{};
  std::optional<Adaptor::PointerHold> hold{};
};

Gestures::Gestures(World& world) : mWorld(world) {
  for (const auto changed : {&QQuickItem::enabledChanged, &QQuickItem::visibleChanged}) {
    connect(&world, changed, this, &Gestures::InterruptAll);
  }
  connect(&world, &QQuickItem::windowChanged, this, &Gestures::InterruptAll);
}

bool Gestures::Press(QPointerEvent& event, QQuickItem& receiver) {
  bool ours = false;
  for (const QEventPoint& point : event.points()) {
    ours = Press(event, point, point.scenePosition(), receiver) || ours;
  }
  return ours;
}

bool Gestures::Press(QPointerEvent& event, const QEventPoint& point, QPointF inWindow, QQuickItem& receiver) {
  const Source source(event.pointingDevice(), point.id());
  if (Presses(event, point) && !mGestures.contains(source)) {
    const Vector2 position = ToVector(mWorld.mapFromScene(inWindow)).GetVectorXY();
    const auto gesture = mGestures[source] =
        std::make_shared<Gesture>(Gesture{inWindow, {mNextId++, PointerEvent::DOWN, position, SecondsOf(event)}});
    mWorld.window()->installEventFilter(this);
    // The press may be inside a body's item but miss its shape, at a rounded corner for example, so each body is tried
    // in turn.
    const QList<QPointer<Body>> bodies = FindDraggablesAt(inWindow, receiver);
    if (std::ranges::none_of(bodies, [&](Body* body) { return body != nullptr && Begin(*gesture, *body); })) {
      mGestures.erase(source);
    } else if (QQuickItem* item = gesture->body ? gesture->body->GetItem() : nullptr) {
      gesture->innermost = item->isAncestorOf(&receiver) ? &receiver : item;
    }
  }
  return mGestures.contains(source);
}

void Gestures::WatchPopups() {
  if (mWorld.window() != nullptr) {
    mWatchesPopups = true;
    mWorld.window()->installEventFilter(this);
  }
}

void Gestures::PressInPopup(QPointerEvent& event) {
  QQuickWindow* window = mWorld.window();
  for (const QEventPoint& point : event.points()) {
    if (!mWatchesPopups || window == nullptr || !Presses(event, point)) {
      continue;
    }
    const QEventPoint inScene(point.id(), point.state(), point.position(), point.globalPosition());
    QQuickItem* receiver =
        GetDelivery(*window).pointerTargets(window->contentItem(), &event, inScene, true, false).value(0);
    for (const QQuickItem* step = receiver; step != nullptr; step = step->parentItem()) {
      if (IsPopupItem(*step)) {
        Press(event, point, point.position(), *receiver);
      }
    }
  }
}

// Qt offers a press to each item under it, from the top down, until one accepts it.
QList<QPointer<Body>> Gestures::FindDraggablesAt(const QPointF& scenePosition, const QQuickItem& receiver) const {
  std::map<World::Stacking, Body*, std::greater<>> under;
  for (Adaptor::HostedItem* member : mWorld.GetHost().ListItems()) {
    auto* body = qobject_cast<Body*>(static_cast<Member*>(member));
    const QQuickItem* item = body != nullptr && body->IsDraggable() && body->IsActive() ? body->GetItem() : nullptr;
    if (item == nullptr || !item->isVisible() || !item->isEnabled() || IsClippedAt(mWorld, *item, scenePosition) ||
        !(body->HasShapes() || item->boundingRect().contains(item->mapFromScene(scenePosition)))) {
      continue;
    }
    const World::Stacking stacking = mWorld.FindStacking(*item);
    if (&receiver == &mWorld || item->isAncestorOf(&receiver) || mWorld.FindStacking(receiver) <= stacking) {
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
          [&] { begun = gesture.hold.emplace(mWorld.GetStage(), body.PrepareDrag()).Begin(gesture.down); });
  return begun;
}

bool Gestures::eventFilter(QObject* /*window*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::TouchBegin:
      // A list around the World must be able to take the next gesture.
      if (mGestures.empty()) {
        mWorld.setKeepMouseGrab(false);
        mWorld.setKeepTouchGrab(false);
      }
      PressInPopup(*static_cast<QPointerEvent*>(event));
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
  const bool lifts = event.isSinglePointEvent()
                         ? !static_cast<QSinglePointEvent&>(event).buttons().testFlag(Qt::LeftButton)
                         : point.state() == QEventPoint::Released;
  Decide(*gesture);
  if (lifts) {
    mGestures.erase(source);
    gesture->hold->Lift(position, SecondsOf(event));
    return;
  }
  const QPointF way = point.position() - gesture->start;
  const bool strays =
      std::max(std::abs(way.x()), std::abs(way.y())) > QGuiApplication::styleHints()->startDragDistance();
  // The decision is queued so that the items get this motion first, because it is the motion with which they claim a
  // gesture.
  if (gesture->hold->IsOn() && !gesture->hold->IsCommitted() && (strays || IsPinching(*gesture))) {
    gesture->straying = {std::unique_ptr<QPointerEvent>(event.clone()), point.id(), way, event.exclusiveGrabber(point)};
    const auto decide = [this, gesture] { Attempt(&mWorld, "the pointer", [&] { Decide(*gesture); }); };
    QMetaObject::invokeMethod(this, decide, Qt::QueuedConnection);
  }
  gesture->hold->Move(position, SecondsOf(event));
}

bool Gestures::IsPinching(const Gesture& gesture) const {
  return gesture.body && gesture.body->IsPinchable() &&
         std::ranges::count(mGestures, gesture.body, [](const auto& entry) { return entry.second->body; }) > 1;
}

// The innermost item that can move that way gets the gesture.
Body* Gestures::ChooseBody(const Gesture& gesture, const Straying& straying, QObject* grabber) const {
  const QPointF& way = straying.way;
  Body* pressed = gesture.body;
  if (pressed == nullptr || IsPinching(gesture) || (pressed->GetHoldDelay() > 0 && pressed->IsDragging())) {
    return pressed;
  }
  const QQuickItem* taker = grabber != straying.grabberBefore ? FindItemOf(grabber) : nullptr;
  const QQuickItem* innermost = gesture.innermost;
  if (innermost != nullptr && taker != nullptr && innermost->isAncestorOf(taker)) {
    return nullptr;
  }
  for (const QQuickItem* step = innermost; step != nullptr; step = step->parentItem()) {
    if (step != &mWorld && (step == taker || KeepsGesture(*step, grabber)) && !IsShortList(*step, way)) {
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

// If the gesture becomes a drag, the World takes the grab, so that it does not also click an item or flick a list.
void Gestures::Decide(Gesture& gesture) {
  const std::optional<Straying> straying = std::exchange(gesture.straying, std::nullopt);
  if (!straying || !gesture.hold->IsOn()) {
    return;
  }
  QPointerEvent& event = *straying->event;
  const QEventPoint& point = *event.pointById(straying->pointId);
  GetDelivery(*mWorld.window()).flushFrameSynchronousEvents(mWorld.window());  // Qt holds a finger's motions back
  const QPointer<Body> chosen = ChooseBody(gesture, *straying, event.exclusiveGrabber(point));
  if (!chosen || chosen != gesture.body) {
    gesture.hold->Interrupt();
    if (!chosen || !Begin(gesture, *chosen)) {
      return;
    }
  }
  mWorld.setKeepMouseGrab(true);
  mWorld.setKeepTouchGrab(true);
  event.setExclusiveGrabber(point, &mWorld);
  gesture.hold->Commit();
}

void Gestures::InterruptAll() {
  for (const auto& entry : std::exchange(mGestures, {})) {
    if (std::optional<Adaptor::PointerHold>& hold = entry.second->hold) {
      Attempt(&mWorld, "the pointer", [&] { hold->Interrupt(); });
    }
  }
}

}  // namespace DaliDynamics::Quick

#include "gestures.h"

#include <QGuiApplication>
#include <QStyleHints>

#include "body.h"

namespace DaliDynamics::Quick {
namespace {

double SecondsOf(const QPointerEvent& event) { return static_cast<double>(event.timestamp()) / 1000; }

// Sorts as Qt paints: by z and then by order among siblings, level by level. A child of negative z lies below its
// parent.
using Stacking = std::vector<std::pair<qreal, qsizetype>>;

Stacking StackingOf(QQuickItem* item, const QQuickItem& world) {
  Stacking levels{{0, -1}};
  for (; item != &world; item = item->parentItem()) {
    levels.emplace_back(item->z(), item->parentItem()->childItems().indexOf(item));
  }
  return {levels.rbegin(), levels.rend()};
}

}  // namespace

Gestures::Gestures(World& world) : mWorld(world) {
  for (const auto changed : {&QQuickItem::enabledChanged, &QQuickItem::visibleChanged}) {
    connect(&world, changed, this, &Gestures::InterruptAll);
  }
  connect(&world, &QQuickItem::windowChanged, this, &Gestures::InterruptAll);
}

bool Gestures::Press(QPointerEvent& event) {
  const bool fromLeftButton =
      event.type() == QEvent::MouseButtonPress && static_cast<QMouseEvent&>(event).button() == Qt::LeftButton;
  const bool presses = fromLeftButton || event.type() == QEvent::TouchBegin || event.type() == QEvent::TouchUpdate;
  bool ours = false;
  for (const QEventPoint& point : event.points()) {
    const Source source(event.pointingDevice(), point.id());
    const QPointF inWindow = point.scenePosition();
    if (presses && point.state() == QEventPoint::Pressed && !mGestures.contains(source) &&
        RaiseDraggablesAt(inWindow)) {
      mWorld.window()->installEventFilter(this);
      mGestures[source].start = inWindow;
      const Vector2 position = ToVector(mWorld.mapFromScene(inWindow)).GetVectorXY();
      if (!Feed(source, {mNextId++, PointerEvent::DOWN, position, SecondsOf(event)})) {
        mGestures.erase(source);  // on a rounded corner, say
      }
    }
    ours = ours || mGestures.contains(source);
  }
  return ours;
}

// The stage gives a press to its topmost visible actor, so those under it are first stacked and hidden as in Qt.
bool Gestures::RaiseDraggablesAt(const QPointF& scenePosition) const {
  std::map<Stacking, const Body*> under;
  const Actor root = mWorld.GetStage().GetRootLayer();
  for (unsigned index = 0; index < root.GetChildCount(); ++index) {
    const Body* body = Body::Of(root.GetChildAt(index));
    QQuickItem* item = body != nullptr && body->IsDraggable() ? body->GetItem() : nullptr;
    if (item != nullptr && item->boundingRect().contains(item->mapFromScene(scenePosition))) {
      under[StackingOf(item, mWorld)] = body;
    }
  }
  for (const auto& [stacking, body] : under) {
    body->GetActor().SetVisible(body->GetItem()->isVisible() && body->GetItem()->isEnabled());
    body->GetActor().RaiseToTop();
  }
  return !under.empty();
}

bool Gestures::eventFilter(QObject* /*window*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: {
      auto& pointer = *static_cast<QPointerEvent*>(event);
      for (const QEventPoint& point : pointer.points()) {
        Follow(pointer, point);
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
  const auto found = mGestures.find({event.pointingDevice(), point.id()});
  if (found == mGestures.end() || point.state() == QEventPoint::Stationary) {
    return;
  }
  const Source source = found->first;
  Gesture& gesture = found->second;
  const bool lifted = event.isSinglePointEvent()
                          ? !static_cast<QSinglePointEvent&>(event).buttons().testFlag(Qt::LeftButton)
                          : point.state() == QEventPoint::Released;
  PointerEvent next{gesture.last.id, lifted ? PointerEvent::UP : PointerEvent::MOTION,
                    ToVector(mWorld.mapFromScene(point.position())).GetVectorXY(), SecondsOf(event)};

  // Once it is a drag it is no click, and no flick of a list either; but a slider keeps what it holds.
  const QPointF travel = point.position() - gesture.start;
  if (!lifted && !gesture.grabbed && travel.manhattanLength() >= QGuiApplication::styleHints()->startDragDistance()) {
    gesture.grabbed = true;
    const auto* holder = qobject_cast<QQuickItem*>(event.exclusiveGrabber(point));
    if (holder != nullptr && holder != &mWorld && (holder->keepMouseGrab() || holder->keepTouchGrab())) {
      next.state = PointerEvent::INTERRUPTED;
    } else {
      mWorld.setKeepMouseGrab(true);
      mWorld.setKeepTouchGrab(true);
      event.setExclusiveGrabber(point, &mWorld);
    }
  }
  Feed(source, next);
}

bool Gestures::Feed(const Source& source, PointerEvent event) {
  const auto found = mGestures.find(source);
  if (found == mGestures.end()) {
    return false;  // a handler has ended it meanwhile
  }
  found->second.last = event;
  if (event.state == PointerEvent::UP || event.state == PointerEvent::INTERRUPTED) {
    mGestures.erase(found);
  }
  bool consumed = false;
  Attempt(&mWorld, "the pointer", [&] { consumed = mWorld.GetStage().FeedPointer(event); });
  return consumed;
}

void Gestures::InterruptAll() {
  while (!mGestures.empty()) {
    auto [source, gesture] = *mGestures.begin();
    gesture.last.state = PointerEvent::INTERRUPTED;
    Feed(source, gesture.last);
  }
}

}  // namespace DaliDynamics::Quick

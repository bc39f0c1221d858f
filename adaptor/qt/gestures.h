#pragma once

#include <QPointer>
#include <QPointerEvent>
#include <QQuickItem>
#include <QQuickWindow>
#include <map>
#include <memory>

namespace DaliDynamics::Quick {

class Body;
class World;

/// Feeds a World's stage the gestures that start on its draggable bodies. A press comes through Qt's own delivery, so
/// that an item on top can take it. Later events are read from the window, so that no grab can hide a release.
class Gestures : public QObject {
 public:
  explicit Gestures(World& world);

  /// Starts a gesture for each point that goes down on a draggable body which the receiver does not cover. Returns
  /// whether the event is part of any gesture.
  bool Press(QPointerEvent& event, QQuickItem& receiver);
  /// A popup is not a child of the World, so its presses must be read from the window.
  void WatchPopups();

 private:
  using Source = std::pair<const QPointingDevice*, int>;
  struct Gesture;
  struct Straying;

  bool eventFilter(QObject* window, QEvent* event) override;
  /// The topmost first.
  QList<QPointer<Body>> FindDraggablesAt(const QPointF& scenePosition, const QQuickItem& receiver) const;
  bool Press(QPointerEvent& event, const QEventPoint& point, QPointF inWindow, QQuickItem& receiver);
  void PressInPopup(QPointerEvent& event);
  bool Begin(Gesture& gesture, Body& body);
  void Follow(QPointerEvent& event, const QEventPoint& point);
  bool IsPinching(const Gesture& gesture) const;
  /// Null if the gesture is for something other than a body.
  Body* ChooseBody(const Gesture& gesture, const Straying& straying, QObject* grabber) const;
  void Decide(Gesture& gesture);
  void InterruptAll();

  World& mWorld;
  std::map<Source, std::shared_ptr<Gesture>> mGestures;  // shared, as a handler may end a gesture in use
  int mNextId = 0;
  bool mWatchesPopups = false;
};

}  // namespace DaliDynamics::Quick

#pragma once

#include <QPointer>
#include <QPointerEvent>
#include <QQuickWindow>
#include <map>

#include "core.h"

namespace DaliDynamics::Quick {

class World;

/// Feeds a World's stage the gestures that start on its draggable bodies. A press comes through Qt's own delivery, so
/// that what lies on top can take it. The rest is read from the window, so that no grab can hide a release.
class Gestures : public QObject {
 public:
  explicit Gestures(World& world);

  /// Starts a gesture for each point that goes down on a draggable body. Returns whether the event is part of any.
  bool Press(QPointerEvent& event);

 private:
  using Source = std::pair<const QPointingDevice*, int>;
  struct Gesture {
    PointerEvent last;
    QPointF start;  // in the window
    bool grabbed = false;
  };

  bool eventFilter(QObject* window, QEvent* event) override;
  bool RaiseDraggablesAt(const QPointF& scenePosition) const;
  void Follow(QPointerEvent& event, const QEventPoint& point);
  bool Feed(const Source& source, PointerEvent event);
  void InterruptAll();

  World& mWorld;
  std::map<Source, Gesture> mGestures;
  int mNextId = 0;
};

}  // namespace DaliDynamics::Quick

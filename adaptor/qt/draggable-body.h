#pragma once

#include <QVariantList>

#include "body-settings.h"

namespace DaliDynamics::Quick {

/// The part of a Body that drags, throws and snaps. Its DragBehavior is made when first needed.
class DraggableBody : public DaliDynamics::Quick::BodySettings {
  Q_OBJECT
  QML_ANONYMOUS
  Q_PROPERTY(bool draggable READ IsDraggable WRITE SetDraggable NOTIFY draggableChanged)
  Q_PROPERTY(bool dragging READ IsDragging NOTIFY draggingChanged)
  Q_PROPERTY(Qt::Orientations dragAxes READ GetDragAxes WRITE SetDragAxes NOTIFY dragAxesChanged)
  Q_PROPERTY(QVariantList snapPoints READ GetSnapPoints WRITE SetSnapPoints NOTIFY snapPointsChanged)
  Q_PROPERTY(Qt::Edges snapEdges READ GetSnapEdges WRITE SetSnapEdges NOTIFY snapEdgesChanged)
  Q_PROPERTY(qreal snapMargin READ GetSnapMargin WRITE SetSnapMargin NOTIFY snapMarginChanged)
  Q_PROPERTY(qreal snapDuration READ GetSnapDuration WRITE SetSnapDuration NOTIFY snapDurationChanged)
  Q_PROPERTY(qreal snapBounce READ GetSnapBounce WRITE SetSnapBounce NOTIFY snapBounceChanged)

 public:
  bool IsDraggable() const { return mDrag && mDrag.IsEnabled(); }
  void SetDraggable(bool draggable);
  bool IsDragging() const { return mDrag && mDrag.IsDragging(); }
  Qt::Orientations GetDragAxes() const { return mAxes; }
  void SetDragAxes(Qt::Orientations axes);
  QVariantList GetSnapPoints() const { return mPoints; }
  void SetSnapPoints(const QVariantList& points);
  Qt::Edges GetSnapEdges() const { return mEdges; }
  void SetSnapEdges(Qt::Edges edges);
  qreal GetSnapMargin() const { return mMargin; }
  void SetSnapMargin(qreal margin);
  qreal GetSnapDuration() const { return mDuration; }
  void SetSnapDuration(qreal milliseconds) { SetSpring("snapDuration", milliseconds, mBounce); }
  qreal GetSnapBounce() const { return mBounce; }
  void SetSnapBounce(qreal bounce) { SetSpring("snapBounce", mDuration, bounce); }

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void fling(const QPointF& velocity);
  Q_INVOKABLE void snapTo(const QPointF& point);
  Q_INVOKABLE void releaseSnap() const { GetDynamicsBody().ReleaseSnap(); }

 Q_SIGNALS:
  void dragStarted();
  void dragEnded(const QPointF& velocity);
  void settled();
  void snapped();
  void draggableChanged();
  void draggingChanged();
  void dragAxesChanged();
  void snapPointsChanged();
  void snapEdgesChanged();
  void snapMarginChanged();
  void snapDurationChanged();
  void snapBounceChanged();
  // NOLINTEND(readability-identifier-naming)

 protected:
  using BodySettings::BodySettings;

  /// Whether a drag or a snap may move it, even if it is kinematic.
  bool HasBehavior() const { return static_cast<bool>(mDrag); }
  /// The actor at whose edges it snaps; empty outside a World.
  void SetSnapArea(const Actor& area);

 private:
  const DragBehavior& GetDrag();
  void SetSpring(const char* property, qreal milliseconds, qreal bounce);
  void ApplyEdges();

  DragBehavior mDrag;
  WeakHandle<Actor> mArea;
  Qt::Orientations mAxes = Qt::Horizontal | Qt::Vertical;
  QVariantList mPoints;
  Qt::Edges mEdges;
  qreal mMargin = 0;
  qreal mDuration = 500;
  qreal mBounce = 0;
};

}  // namespace DaliDynamics::Quick

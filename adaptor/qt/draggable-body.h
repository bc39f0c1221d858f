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
  Q_PROPERTY(qreal holdDelay READ GetHoldDelay WRITE SetHoldDelay NOTIFY holdDelayChanged)
  Q_PROPERTY(QRectF dragBounds READ GetDragBounds WRITE SetDragBounds RESET ResetDragBounds NOTIFY dragBoundsChanged)
  Q_PROPERTY(qreal dragStretch READ GetDragStretch WRITE SetDragStretch NOTIFY dragStretchChanged)
  Q_PROPERTY(bool pinchable READ IsPinchable WRITE SetPinchable NOTIFY pinchableChanged)
  Q_PROPERTY(qreal minimumScale READ GetMinimumScale WRITE SetMinimumScale NOTIFY minimumScaleChanged)
  Q_PROPERTY(qreal maximumScale READ GetMaximumScale WRITE SetMaximumScale NOTIFY maximumScaleChanged)
  Q_PROPERTY(QVariantList snapPoints READ GetSnapPoints WRITE SetSnapPoints NOTIFY snapPointsChanged)
  Q_PROPERTY(Qt::Edges snapEdges READ GetSnapEdges WRITE SetSnapEdges NOTIFY snapEdgesChanged)
  Q_PROPERTY(qreal snapMargin READ GetSnapMargin WRITE SetSnapMargin NOTIFY snapMarginChanged)
  Q_PROPERTY(qreal snapDuration READ GetSnapDuration WRITE SetSnapDuration NOTIFY snapDurationChanged)
  Q_PROPERTY(qreal snapBounce READ GetSnapBounce WRITE SetSnapBounce NOTIFY snapBounceChanged)

 public:
  bool IsDraggable() const { return mDraggable; }
  void SetDraggable(bool draggable);
  bool IsDragging() const { return mDrag && mDrag.IsDragging(); }
  Qt::Orientations GetDragAxes() const { return mAxes; }
  void SetDragAxes(Qt::Orientations axes);
  qreal GetHoldDelay() const { return mHoldDelay; }
  void SetHoldDelay(qreal milliseconds);
  QRectF GetDragBounds() const { return mBounds.value_or(QRectF()); }
  void SetDragBounds(const QRectF& bounds) { SetBounds("dragBounds", bounds, mStretch); }
  void ResetDragBounds() { SetBounds("dragBounds", std::nullopt, mStretch); }
  qreal GetDragStretch() const { return mStretch; }
  void SetDragStretch(qreal stretch) { SetBounds("dragStretch", mBounds, stretch); }
  bool IsPinchable() const override { return mPinchable; }
  void SetPinchable(bool pinchable);
  qreal GetMinimumScale() const { return mMinimumScale; }
  void SetMinimumScale(qreal scale) { SetScaleLimit("minimumScale", mMinimumScale, scale); }
  qreal GetMaximumScale() const { return mMaximumScale; }
  void SetMaximumScale(qreal scale) { SetScaleLimit("maximumScale", mMaximumScale, scale); }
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

  /// Updates the pinch limits for a press on the item, and returns the DragBehavior.
  DragBehavior PrepareDrag();
  virtual bool KeepsLayout() const = 0;

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void fling(const QPointF& velocity);
  Q_INVOKABLE void snapTo(const QPointF& point);
  Q_INVOKABLE void releaseSnap();

 Q_SIGNALS:
  void dragStarted();
  void dragEnded(const QPointF& velocity);
  void dropped(const QPointF& point);
  void settled();
  void snapped();
  void snapBlocked();
  void draggableChanged();
  void draggingChanged();
  void dragAxesChanged();
  void holdDelayChanged();
  void dragBoundsChanged();
  void dragStretchChanged();
  void pinchableChanged();
  void minimumScaleChanged();
  void maximumScaleChanged();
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
  Spring GetSnapSpring() const { return ToSpring(mDuration, mBounce); }
  void ConnectDragSlots();
  /// If the body keeps its layout, sends it home or releases it, according to its current settings.
  virtual void ApplyHome() = 0;

 private:
  const DragBehavior& GetDrag();
  void SetSpring(const char* property, qreal milliseconds, qreal bounce);
  void ApplyEdges();
  void SetBounds(const char* property, const std::optional<QRectF>& bounds, qreal stretch);
  void SetScaleLimit(const char* property, qreal& limit, qreal scale);

  DragBehavior mDrag;
  WeakHandle<Actor> mArea;
  Qt::Orientations mAxes = Qt::Horizontal | Qt::Vertical;
  QVariantList mPoints;
  Qt::Edges mEdges;
  qreal mMargin = 0;
  qreal mDuration = 500;
  qreal mBounce = 0;
  qreal mHoldDelay = 0;
  std::optional<QRectF> mBounds;
  qreal mStretch = 100;
  qreal mMinimumScale = PinchSettings().minScale;
  qreal mMaximumScale = PinchSettings().maxScale;
  bool mDraggable = false;
  bool mPinchable = false;
};

}  // namespace DaliDynamics::Quick

#include "draggable-body.h"

#include "../common/refusal.h"

namespace DaliDynamics::Quick {

void DraggableBody::SetDraggable(bool draggable) {
  Change(this, "draggable", [&] {
    GetDrag().SetEnabled(draggable && GetDrag().IsEnabled());  // a press enables it
    mDraggable = draggable;
  });
}

DragBehavior DraggableBody::PrepareDrag() {
  std::optional<PinchSettings> pinch;
  if (const qreal own = GetItem()->scale(); mPinchable && own > 0) {
    // The actor's scale includes the ancestors'. An item that keeps its layout must not be scaled by a pinch.
    const qreal outer = GetActor().GetCurrentScale().x / own;
    const qreal least = KeepsLayout() ? own : mMinimumScale;
    pinch = {ToFloat(least * outer), ToFloat((KeepsLayout() ? own : std::max(least, mMaximumScale)) * outer)};
  }
  GetDrag().SetPinch(pinch);
  return mDrag;
}

void DraggableBody::SetHoldDelay(qreal milliseconds) {
  Change(this, "holdDelay", [&] {
    GetDrag().SetHoldDelay(ToFloat(milliseconds / 1000));
    mHoldDelay = milliseconds;
  });
}

void DraggableBody::SetBounds(const char* property, const std::optional<QRectF>& bounds, qreal stretch) {
  Change(this, property, [&] {
    Adaptor::RequireRange("Body", "it", stretch, 0, Limits::COORDINATE);
    if (bounds) {
      GetDrag().SetBounds(ToVector(bounds->topLeft()).GetVectorXY(), ToVector(bounds->bottomRight()).GetVectorXY(),
                          ToFloat(stretch));
    } else {
      GetDrag().ClearBounds();
    }
    mBounds = bounds;
    mStretch = stretch;
  });
}

void DraggableBody::SetPinchable(bool pinchable) {
  Change(this, "pinchable", [&] { mPinchable = pinchable; });
}

void DraggableBody::SetScaleLimit(const char* property, qreal& limit, qreal scale) {
  Change(this, property, [&] {
    Adaptor::RequireRange("Body", "it", scale, 1e-3, 1e3);
    limit = scale;
  });
}

void DraggableBody::SetDragAxes(Qt::Orientations axes) {
  Change(this, "dragAxes", [&] {
    if (axes == (Qt::Horizontal | Qt::Vertical)) {
      GetDrag().SetAxis(DragBehavior::BOTH);
    } else if (axes == Qt::Horizontal || axes == Qt::Vertical) {
      GetDrag().SetAxis(axes == Qt::Horizontal ? DragBehavior::HORIZONTAL : DragBehavior::VERTICAL);
    } else {
      Adaptor::Refuse("Body", "it must be Qt.Horizontal, Qt.Vertical or both");
    }
    mAxes = axes;
  });
}

void DraggableBody::SetSnapPoints(const QVariantList& points) {
  Change(this, "snapPoints", [&] {
    const std::vector<Vector2> flat = ToVectors(points);
    GetDrag().SetSnapPoints(std::vector<Vector3>(flat.begin(), flat.end()));
    mPoints = points;
  });
}

void DraggableBody::SetSnapEdges(Qt::Edges edges) {
  Change(this, "snapEdges", [&] {
    if (edges.testAnyFlags(~(Qt::LeftEdge | Qt::RightEdge | Qt::TopEdge | Qt::BottomEdge))) {
      Adaptor::Refuse("Body", "it must be made of Qt.LeftEdge, Qt.RightEdge, Qt.TopEdge and Qt.BottomEdge");
    }
    mEdges = edges;
    ApplyEdges();
  });
}

void DraggableBody::SetSnapMargin(qreal margin) {
  Change(this, "snapMargin", [&] {
    Adaptor::RequireRange("Body", "it", margin, -Limits::COORDINATE, Limits::COORDINATE);
    mMargin = margin;
    ApplyEdges();
  });
}

void DraggableBody::fling(const QPointF& velocity) {
  Attempt(this, "fling()", [&] { GetDrag().Throw(ToVector(velocity)); });
}

void DraggableBody::snapTo(const QPointF& point) {
  Attempt(this, "snapTo()", [&] { GetDynamicsBody().SnapTo(ToVector(point), GetDrag().GetSnapSpring()); });
}

void DraggableBody::releaseSnap() {
  Attempt(this, "releaseSnap()", [this] {
    GetDynamicsBody().ReleaseSnap();
    ApplyHome();
  });
}

void DraggableBody::SetSnapArea(const Actor& area) {
  mArea = WeakHandle(area);
  if (mDrag) {
    ApplyEdges();
  }
}

const DragBehavior& DraggableBody::GetDrag() {
  if (!mDrag) {
    mDrag = DragBehavior::New(GetActor());
    mDrag.SetEnabled(false);
    if (GetWorld() != nullptr) {
      ConnectSlots();
    }
  }
  return mDrag;
}

void DraggableBody::ConnectDragSlots() {
  if (!mDrag) {
    return;
  }
  mDrag.SignalStarted().Connect(&GetTracker(), [this](const DragBehavior&) {
    Q_EMIT draggingChanged();
    Q_EMIT dragStarted();
  });
  mDrag.SignalReleased().Connect(&GetTracker(), [this](const DragBehavior&, const Vector3& velocity) {
    Q_EMIT draggingChanged();
    Q_EMIT dragEnded(ToPoint(velocity));
  });
  mDrag.SignalReleased().Connect(&GetTracker(), [this](const DragBehavior& drag, const Vector3&) {
    if (const std::optional<Vector2> point = drag.GetDropPoint()) {
      Q_EMIT dropped(ToPoint(Vector3(*point)));
    }
  });
  mDrag.SignalSettled().Connect(&GetTracker(), [this](const DragBehavior&) {
    Place();
    Q_EMIT settled();
  });
}

void DraggableBody::SetSpring(const char* property, qreal milliseconds, qreal bounce) {
  Change(this, property, [&] {
    GetDrag().SetSnapSpring(ToSpring(milliseconds, bounce));
    mDuration = milliseconds;
    mBounce = bounce;
    if (!GetDynamicsBody().GetSnapTarget()) {
      ApplyHome();
    }
  });
}

void DraggableBody::ApplyEdges() {
  GetDrag().SetSnapEdges(mEdges ? mArea.GetHandle() : Actor(),
                         {mEdges.testFlag(Qt::LeftEdge), mEdges.testFlag(Qt::RightEdge), mEdges.testFlag(Qt::TopEdge),
                          mEdges.testFlag(Qt::BottomEdge), ToFloat(mMargin)});
}

}  // namespace DaliDynamics::Quick

#include "draggable-body.h"

#include "../refusal.h"

namespace DaliDynamics::Quick {

void DraggableBody::SetDraggable(bool draggable) {
  Change(this, "draggable", [&] { GetDrag().SetEnabled(draggable); });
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
    std::vector<Vector3> converted;
    for (const QVariant& point : points) {
      if (!point.canConvert<QPointF>()) {
        Adaptor::Refuse("Body", "entry ", converted.size(), " must be a Qt.point()");
      }
      converted.push_back(ToVector(point.toPointF()));
    }
    GetDrag().SetSnapPoints(std::move(converted));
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

void DraggableBody::SetSnapArea(const Actor& area) {
  mArea = WeakHandle(area);
  if (mDrag) {
    ApplyEdges();
  }
}

const DragBehavior& DraggableBody::GetDrag() {
  if (mDrag) {
    return mDrag;
  }
  mDrag = DragBehavior::New(GetActor());
  mDrag.SetEnabled(false);
  mDrag.SignalStarted().Connect(&GetTracker(), [this](const DragBehavior&) {
    Q_EMIT draggingChanged();
    Q_EMIT dragStarted();
  });
  mDrag.SignalReleased().Connect(&GetTracker(), [this](const DragBehavior&, const Vector3& velocity) {
    Q_EMIT draggingChanged();
    Q_EMIT dragEnded(ToPoint(velocity));
  });
  mDrag.SignalSettled().Connect(&GetTracker(), [this](const DragBehavior&) {
    Show();
    Q_EMIT settled();
  });
  GetDynamicsBody().SignalSnapped().Connect(&GetTracker(), [this](const DynamicsBody&) {
    Show();
    Q_EMIT snapped();
  });
  return mDrag;
}

void DraggableBody::SetSpring(const char* property, qreal milliseconds, qreal bounce) {
  Change(this, property, [&] {
    GetDrag().SetSnapSpring(ToSpring(milliseconds, bounce));
    mDuration = milliseconds;
    mBounce = bounce;
  });
}

void DraggableBody::ApplyEdges() {
  GetDrag().SetSnapEdges(mEdges ? mArea.GetHandle() : Actor(),
                         {mEdges.testFlag(Qt::LeftEdge), mEdges.testFlag(Qt::RightEdge), mEdges.testFlag(Qt::TopEdge),
                          mEdges.testFlag(Qt::BottomEdge), ToFloat(mMargin)});
}

}  // namespace DaliDynamics::Quick

#include "anchor-hold.h"

#include "placement.h"
#include "world.h"

namespace DaliDynamics::Quick {
namespace {

const QObject& AnchorsOf(const QQuickItem& item) { return *item.property("anchors").value<QObject*>(); }

}  // namespace

Qt::Orientations AnchorHold::FindPinnedAxes(const QQuickItem& item) {
  const auto usesAny = [&anchors = AnchorsOf(item)](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) {
      const QVariant line = anchors.property(name);
      return line != QVariant(line.metaType());
    });
  };
  Qt::Orientations axes;
  axes.setFlag(Qt::Horizontal, usesAny({"fill", "centerIn", "left", "right", "horizontalCenter"}));
  axes.setFlag(Qt::Vertical, usesAny({"fill", "centerIn", "top", "bottom", "verticalCenter", "baseline"}));
  return axes;
}

AnchorHold::AnchorHold(const QQuickItem& item, const World& world, const Actor& actor, std::function<void()> onChanged)
    : mNotifier(std::move(onChanged)) {
  mNotifier.WatchAll(AnchorsOf(item));
  if (actor.GetCharacter()) {
    return;
  }
  const Qt::Orientations pinned = FindPinnedAxes(item);
  const QTransform space = TransformBetween(*item.parentItem(), world);
  const QPointF freeWay = space.map(pinned == Qt::Horizontal ? QPointF(0, 1) : QPointF(1, 0)) - space.map(QPointF());
  const float reach = pinned == (Qt::Horizontal | Qt::Vertical) ? 0 : Limits::COORDINATE;
  mJoint = world.GetGround().AddSliderJoint(actor, ToVector(freeWay), -reach, reach);
  // Rotation is freed only about the centre. About any other transform origin, it would move the pinned centre.
  if (item.transformOrigin() == QQuickItem::Center) {
    mJoint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(1), Degree(-1));
  }
}

AnchorHold::~AnchorHold() {
  if (const Actor ground = mJoint ? mJoint.GetActor(true) : Actor()) {
    ground.RemoveDynamicsJoint(mJoint);
  }
}

void AnchorHold::MoveTo(const Vector3& center) const {
  if (mJoint) {
    mJoint.SetPivot(true, center);
  }
}

}  // namespace DaliDynamics::Quick

#include "item-link.h"

#include <QQmlInfo>
#include <QScopedValueRollback>
#include <QtMath>

#include "member.h"
#include "world.h"

namespace DaliDynamics::Quick {

ItemLink::ItemLink(Member& member) : Link(member) {
  ReadPose();
  if (actor.GetParent() != world.GetStage().GetRootLayer()) {
    Attempt(&owner, "joining the World", [this] { world.GetStage().Add(actor); });
  }
}

void ItemLink::Show() {
  if (mShowing || !mAgreed) {
    return;
  }
  const Vector3 position = actor.GetCurrentPosition();
  const qreal radians = actor.GetCurrentOrientation().GetAngleZ().radian;
  Placement shown{ToPoint(position), qRadiansToDegrees(radians), mAgreed->scale};
  // A pinch scales the actor.
  if (const float scale = actor.GetCurrentScale().x; scale != ToFloat(shown.scale.x()) && owner.IsPinchable()) {
    shown.scale *= scale / shown.scale.x();
  }
  // An item that the simulation did not move keeps its exact numbers, which a float would round.
  if (position != ToVector(mAgreed->center) || !shown.HasAngleOf(*mAgreed) || !shown.HasScaleOf(*mAgreed)) {
    Put(shown);
  }
}

void ItemLink::Put(const Placement& placement) {
  if (!std::exchange(mHasMoved, true) && item.parentItem() != nullptr && item.parentItem()->inherits("QQuickLayout")) {
    qmlWarning(&owner) << "the item is in a layout, which will put it back; set keepsLayout";
  }
  const QPointer<ItemLink> alive(this);
  const QScopedValueRollback<const QQuickItem*> moving(itemInMotion, &item);
  const Placement before = *std::exchange(mAgreed, placement);
  mShowing = true;
  if (!placement.HasScaleOf(before)) {
    item.setScale(item.scale() * placement.scale.x() / before.scale.x());
  }
  bool exact = false;
  if (alive && mParentOffset) {
    exact = PutPlainly(placement, *mParentOffset);
  } else if (alive) {
    placement.ApplyTo(item, world);
  }
  if (!alive) {
    return;
  }
  mShowing = false;
  if (exact) {
    return;
  }
  if (mHold) {
    mAgreed = Placement::Of(item, world);  // a joint gives a little, and the anchors do not
    return;
  }
  ReadPose();  // a handler of x or y may have put it elsewhere, or anchors may have put it back
  if ((mAgreed->center - placement.center).manhattanLength() > 1e-3 && owner.MovesByItself()) {
    HoldIfAnchored();
  }
}

bool ItemLink::PutPlainly(const Placement& placement, QPointF parentOffset) {
  const QPointer<ItemLink> alive(this);
  const QPointF corner = placement.center - parentOffset - CenterOf(item);
  // Rotate the shorter way round, so that the item's rotation accumulates past 360° rather than wrapping.
  const qreal turn = std::remainder(placement.degrees - item.rotation(), 360);
  const qreal rotation = item.rotation() + (std::abs(turn) < Placement::SAME_ANGLE ? 0 : turn);
  item.setRotation(rotation);
  if (alive) {
    item.setPosition(corner);
  }
  return alive && mParentOffset && item.position() == corner && item.rotation() == rotation &&
         item.scale() == placement.scale.x() && corner + parentOffset + CenterOf(item) == placement.center;
}

void ItemLink::HoldIfAnchored() {
  if (!AnchorHold::FindPinnedAxes(item)) {
    return;
  }
  if (!std::exchange(mWarned, true)) {
    qmlWarning(&owner) << "the item is anchored, which holds it in place; take the anchors away, or set keepsLayout";
  }
  Attempt(&owner, "holding it",
          [this] { mHold = std::make_unique<AnchorHold>(item, world, actor, [this] { mHold.reset(); }); });
}

// Passes on only what differs, so that a change of scale, say, does not reset the position of a moving body.
void ItemLink::ReadPose() {
  if (mShowing || item.parentItem() == nullptr) {
    return;
  }
  const Placement present = Placement::Of(item, world);
  const std::optional<Placement> before = std::exchange(mAgreed, present);
  const QTransform parent = TransformBetween(*item.parentItem(), world);
  const bool plain = parent.type() <= QTransform::TxTranslate && item.transformOrigin() == QQuickItem::Center &&
                     TransformsOf(item).isEmpty();
  mParentOffset = plain ? std::optional(QPointF(parent.dx(), parent.dy())) : std::nullopt;
  Attempt(&owner, "the item's place", [&] {
    if (!before || !present.HasScaleOf(*before)) {
      SetScale(present);
    }
    if (!before || !present.HasAngleOf(*before)) {
      actor.SetOrientation(Degree(ToFloat(std::remainder(present.degrees, 360))), Vector3::ZAXIS);
    }
    if (!before || !present.HasCenterOf(*before)) {
      actor.SetPosition(ToVector(present.center));
      if (mHold) {
        mHold->MoveTo(ToVector(present.center));
      }
    }
  });
}

// A dynamic body whose item is inside another body's item is not carried along when that body moves. It stays where it
// is in the World.
void ItemLink::OnMoved(const QQuickItem& step) {
  if (&step != &item) {
    mParentOffset.reset();
  }
  if (&step != &item && &step == itemInMotion && mAgreed && !mShowing && owner.MovesByItself()) {
    Put(Placement(*mAgreed));
  } else {
    ReadPose();
  }
}

}  // namespace DaliDynamics::Quick

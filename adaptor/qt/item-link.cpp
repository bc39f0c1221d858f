#include "item-link.h"

#include <QScopedValueRollback>
#include <QtMath>

#include "values.h"

namespace DaliDynamics::Quick {
namespace {

// The item that Put() is moving now.
thread_local const QObject* itemInMotion = nullptr;

}  // namespace

ItemLink::ItemLink(const QObject& owner, QQuickItem& item, const QQuickItem& world, Actor actor)
    : mOwner(owner),
      mItem(item),
      mWorld(world),
      mActor(std::move(actor)),
      mRadius(item.metaObject()->property(item.metaObject()->indexOfProperty("radius"))) {
  for (QQuickItem* step = &item; step != &world; step = step->parentItem()) {
    const auto onMoved = step == &item ? &ItemLink::ReadPose : &ItemLink::OnAncestorMoved;
    for (const auto moved : {&QQuickItem::xChanged, &QQuickItem::yChanged, &QQuickItem::rotationChanged,
                             &QQuickItem::scaleChanged, &QQuickItem::widthChanged, &QQuickItem::heightChanged}) {
      connect(step, moved, this, onMoved);
    }
    connect(step, &QQuickItem::transformOriginChanged, this, onMoved);
  }
  connect(&item, &QQuickItem::widthChanged, this, &ItemLink::ReadShape);
  connect(&item, &QQuickItem::heightChanged, this, &ItemLink::ReadShape);
  if (mRadius.hasNotifySignal()) {
    connect(&item, mRadius.notifySignal(), this, metaObject()->method(metaObject()->indexOfSlot("ReadShape()")));
  }
  const auto readName = [this] { mActor.SetName(mItem.objectName().toStdString()); };
  connect(&item, &QObject::objectNameChanged, this, readName);
  readName();
  ReadShape();
  ReadPose();
}

void ItemLink::Show() {
  if (mShowing || !mAgreed) {
    return;
  }
  const Vector3 position = mActor.GetCurrentPosition();
  const qreal radians = mActor.GetCurrentOrientation().GetAngleZ().radian;
  const Placement shown{ToPoint(position), qRadiansToDegrees(radians), mAgreed->scale};
  // An item that the simulation did not move keeps its exact numbers, which a float would round.
  if (position != ToVector(mAgreed->center) || !shown.HasAngleOf(*mAgreed)) {
    Put(shown);
  }
}

void ItemLink::Put(const Placement& placement) {
  const QPointer<ItemLink> alive(this);
  const QScopedValueRollback<const QObject*> moving(itemInMotion, &mItem);
  mAgreed = placement;
  mShowing = true;
  placement.ApplyTo(mItem, mWorld);
  if (alive) {
    mShowing = false;
    ReadPose();  // a handler of x or y may have put it elsewhere
  }
}

void ItemLink::ReadShape() {
  Attempt(&mOwner, "the item's shape", [this] {
    const QSizeF size = mItem.size().expandedTo({0, 0});
    const qreal round = std::min(size.width(), size.height()) / 2;
    const qreal given = mRadius.read(&mItem).toReal();
    const qreal radius = given > 0 ? std::min(given, round) : 0;
    mActor.SetSize(ToFloat(size.width()), ToFloat(size.height()));
    const DynamicsBody body = mActor.GetDynamicsBody();
    body.SetCornerRadius(ToFloat(radius));
    if (radius == 0) {
      body.SetShape(DynamicsShape::CUBE);
    } else {
      const bool disc = radius == round && size.width() == size.height();
      body.SetShape(disc ? DynamicsShape::SPHERE : DynamicsShape::ROUNDED_RECTANGLE);
    }
  });
}

// Passes on only what differs, so that a change of scale, say, does not put a moving body back.
void ItemLink::ReadPose() {
  if (mShowing) {
    return;
  }
  const Placement present = Placement::Of(mItem, mWorld);
  const std::optional<Placement> before = std::exchange(mAgreed, present);
  Attempt(&mOwner, "the item's place", [&] {
    if (!before || present.scale != before->scale) {
      mActor.SetScale(ToFloat(present.scale));
    }
    if (!before || !present.HasAngleOf(*before)) {
      mActor.SetOrientation(Degree(ToFloat(std::remainder(present.degrees, 360))), Vector3::ZAXIS);
    }
    if (!before || !present.HasCenterOf(*before)) {
      mActor.SetPosition(ToVector(present.center));
    }
  });
}

// A dynamic body in the item of another is not carried by that one's motion: it stays where it is.
void ItemLink::OnAncestorMoved() {
  if (sender() == itemInMotion && mAgreed && !mShowing && mActor.GetDynamicsBody().GetMass() > 0) {
    Put(Placement(*mAgreed));
  } else {
    ReadPose();
  }
}

}  // namespace DaliDynamics::Quick

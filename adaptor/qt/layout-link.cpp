#include "layout-link.h"

#include <QScopedValueRollback>
#include <QtMath>

#include "member.h"
#include "world.h"

namespace DaliDynamics::Quick {
namespace {

Adaptor::Pose PoseOf(const Placement& placement) {
  return {placement.center.x(), placement.center.y(), qDegreesToRadians(placement.degrees)};
}

}  // namespace

LayoutLink::LayoutLink(Member& member) : Link(member), mSight(item, world) {
  actor.Unparent();
  connect(&item, &QQuickItem::visibleChanged, this, [this] { world.RequestPoll(); });
  world.RequestPoll();
}

void LayoutLink::SetSpring(const std::optional<Spring>& spring) {
  if (mBody) {
    mBody->SetSpring(spring);
  }
  mSpring = spring;
  world.RequestPoll();
}

// The changes of one frame are taken together, since a view may move a row and scroll by as much.
void LayoutLink::OnMoved(const QQuickItem& /*step*/) {
  if (!mDisplacing) {
    mRefused = false;
    world.RequestPoll();
  }
}

void LayoutLink::Poll(Layout layout) {
  if (const Transforms transforms = TransformsOf(item); transforms.isEmpty() || transforms.back() != &mDisplacement) {
    mDisplacement.appendToItem(&item);
  }
  Link::Poll(layout);
  const Sight::State sight = mSight.Find(world.GetClipLifts());
  if (mSight.TakeRecycling() || sight != Sight::State::IN) {
    mBody.reset();
  }
  const QTransform parent = TransformBetween(*item.parentItem(), world);
  if (sight == Sight::State::IN && !mRefused) {
    mRefused = !Attempt(&owner, "the item's place", [&] { FollowLayout(parent, layout == Layout::DONE); });
  }
  const QPointer<LayoutLink> alive(this);
  Displace(parent, sight);
  if (alive) {
    LiftClips();
  }
}

void LayoutLink::FollowLayout(const QTransform& parent, bool mayEnter) {
  const Placement carried = Placement::Of(mCenter, mToParent * parent);
  mCenter = CenterOf(item);
  mToParent = TransformToParent(item, Displacements::LEFT_OUT);
  const Placement home = Placement::Of(mCenter, mToParent * parent);
  if (const Placement before = std::exchange(mHome, home); !mBody || !home.HasScaleOf(before)) {
    SetScale(home);
  }
  if (mBody) {
    mBody->Follow(PoseOf(carried), PoseOf(home));
  } else if (mayEnter) {
    mBody.emplace(world.GetStage(), actor, PoseOf(home)).SetSpring(mSpring);
  }
}

void LayoutLink::Displace(const QTransform& parent, Sight::State sight) {
  QTransform matrix;
  if (sight == Sight::State::UNCOVERED) {
    matrix = QTransform(0, 0, 0, 0, item.width() / 2, item.height() / 2);
  } else if (const std::optional<Adaptor::Pose> move = mBody ? mBody->GetMove() : std::nullopt) {
    // Only x and y act after the transform list.
    const QTransform outer = QTransform::fromTranslate(item.x(), item.y()) * parent;
    matrix = outer * QTransform::fromTranslate(move->x, move->y).rotateRadians(move->radians) * outer.inverted();
  }
  const QPointer<LayoutLink> alive(this);
  const QScopedValueRollback<const QQuickItem*> moving(itemInMotion, &item);
  mDisplacing = true;
  mDisplacement.Set(matrix);
  if (alive) {
    mDisplacing = false;
  }
}

void LayoutLink::LiftClips() {
  if (IsAtHome()) {
    mLifts.reset();
  } else if (!mSpring && !mLifts) {
    mLifts.emplace();
    for (QQuickItem* step = item.parentItem(); step != &world; step = step->parentItem()) {
      mLifts->push_back(world.GetClipLifts().Ask(*step));
    }
  }
}

}  // namespace DaliDynamics::Quick

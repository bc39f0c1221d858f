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

LayoutLink::LayoutLink(Member& member) : Link(member), mSight(item, world, [this] { OnMoved(item); }) {
  actor.Unparent();
  world.GetHost().MarkChanged(owner);
}

void LayoutLink::SetSpring(const std::optional<Spring>& spring) {
  if (mBody) {
    mBody->SetSpring(spring);
  }
  mSpring = spring;
}

// Only marks the item, so that a frame's changes are measured together. A view may move a row and scroll by the same
// distance, which cancels out.
void LayoutLink::OnMoved(const QQuickItem& /*step*/) {
  if (!mDisplacing) {
    mRefused = false;
    world.GetHost().MarkChanged(owner);
  }
}

void LayoutLink::Measure(Adaptor::Layout layout) {
  if (const Transforms transforms = TransformsOf(item); transforms.isEmpty() || transforms.back() != &mDisplacement) {
    mDisplacement.appendToItem(&item);
  }
  const bool seen = mSight.IsSeen();
  if (mSight.TakeRecycling() || !seen) {
    mBody.reset();
  }
  mParentToWorld = TransformBetween(*item.parentItem(), world);
  if (seen && !mRefused) {
    mRefused = !Attempt(&owner, "the item's place", [&] { FollowLayout(layout); });
  }
  if (mPortal) {
    mPortal->MarkMoved();
  }
  Show();
}

void LayoutLink::FollowLayout(Adaptor::Layout layout) {
  const Placement carried = Placement::Of(mCenter, mToParent * mParentToWorld);
  mCenter = CenterOf(item);
  mToParent = TransformToParent(item, Displacements::LEFT_OUT);
  const Placement home = Placement::Of(mCenter, mToParent * mParentToWorld);
  if (const Placement before = std::exchange(mHome, home); !mBody || !home.HasScaleOf(before)) {
    SetScale(home);
  }
  if (mBody) {
    mBody->Follow(PoseOf(carried), PoseOf(home));
  } else if (layout == Adaptor::Layout::DONE) {
    mBody.emplace(world.GetStage(), actor, PoseOf(home)).SetSpring(mSpring);
  } else {
    world.GetHost().AwaitLayout(owner);
  }
}

void LayoutLink::Show() {
  const std::optional<Adaptor::Pose> move = mBody ? mBody->GetMove() : std::nullopt;
  SetLifted(move && (mPortal || mBody->HasLeftLayout()));
  QTransform matrix;
  if (move) {
    // Only x and y act after the transform list.
    const QTransform outer = QTransform::fromTranslate(item.x(), item.y()) * mParentToWorld;
    matrix = outer * QTransform::fromTranslate(move->x, move->y).rotateRadians(move->radians) * outer.inverted();
  }
  if (matrix == mDisplacement.Get()) {
    return;
  }
  mDisplacement.Set(matrix);
  const QPointer<LayoutLink> alive(this);
  const QScopedValueRollback<const QQuickItem*> moving(itemInMotion, &item);
  mDisplacing = true;
  world.GetWatches().Notify(item);
  if (alive) {
    mDisplacing = false;
  }
}

void LayoutLink::SetLifted(bool lifted) {
  if (lifted && !mPortal) {
    mPortal = &world.UsePortal(item);
    mPortal->Add(item);
  } else if (!lifted && mPortal) {
    std::exchange(mPortal, nullptr)->Remove(item);
  }
}

}  // namespace DaliDynamics::Quick

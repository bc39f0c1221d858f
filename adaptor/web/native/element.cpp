#include "element.h"

namespace DaliDynamics::Web {

using Adaptor::Pose;

Element::Element(Page& page, int id) : mPage(page), mId(id) {
  mBody.SetUserData(id);
  mBody.SignalSnapped().Connect(&mConnections, [this](const DynamicsBody&) { mPage.events.Add(SNAP, mId); });
  mPage.host.Add(*this, mActor, 0);
}

Element::~Element() {
  mLayoutBody.reset();
  mPage.host.Remove(*this, mActor);
  if (mOuter != nullptr) {
    mOuter->mInners.erase(this);
  }
  for (Element* inner : mInners) {
    inner->mOuter = nullptr;
    mPage.host.MarkChanged(*inner);
  }
}

const DragBehavior& Element::UseDrag() {
  if (!mDrag) {
    mDrag = DragBehavior::New(mActor);
    mDrag.SetEnabled(false);  // a press enables it
    mDrag.SetSnapSpring(mSpring);
    mDrag.SignalStarted().Connect(&mConnections, [this](const DragBehavior&) { mPage.events.Add(GRAB, mId); });
    mDrag.SignalReleased().Connect(&mConnections, [this](const DragBehavior& drag, const Vector3& velocity) {
      const std::optional<Vector2> drop = drag.GetDropPoint();
      const Vector2 point = drop.value_or(Vector2());
      mPage.events.Add(RELEASE, mId, velocity.x, velocity.y, drop.has_value(), point.x, point.y);
    });
    mDrag.SignalSettled().Connect(&mConnections, [this](const DragBehavior&) { mPage.events.Add(SETTLE, mId); });
  }
  return mDrag;
}

void Element::LayOut(const ElementLayout& layout, Element* outer) {
  if (layout.depth != mLayout.depth) {
    mPage.host.Remove(*this, mActor);
    mPage.host.Add(*this, mActor, layout.depth);
  }
  mLayout = layout;
  if (mOuter != nullptr) {
    mOuter->mInners.erase(this);
  }
  mOuter = outer;
  if (mOuter != nullptr) {
    mOuter->mInners.insert(this);
    mBody.SetContactModifier([&host = mPage.host](const DynamicsCollision& coming, ContactSettings& settings) {
      settings.solid = settings.solid && !host.IsInsideOther(coming);
    });
  }
  mPage.host.MarkChanged(*this);
}

void Element::SetBox(const Vector2& size, const CornerRadii& radii) {
  mActor.SetSize(size);
  FitBox(mBody, radii);
}

void Element::Teleport(const std::optional<Vector3>& position, std::optional<double> radians) {
  mNextPosition = position ? position : mNextPosition;
  mNextRadians = radians ? radians : mNextRadians;
  mPage.host.MarkChanged(*this);
}

void Element::ApplyHome() {
  if (mLayoutBody) {
    mLayoutBody->SetSpring(mLoose && mBody.GetMass() > 0 ? std::nullopt : std::optional(mSpring));
  }
}

bool Element::IsAncestorOf(const HostedItem& other) const {
  const Element* outer = static_cast<const Element&>(other).mOuter;
  return outer != nullptr && (outer == this || IsAncestorOf(*outer));
}

// One that has left its layout is still seen when its home has scrolled away.
bool Element::IsInSight() const {
  return mLayout.rendered && (mLayout.inSight || mLifted || mNextPosition || (mOuter != nullptr && mOuter->mLifted));
}

void Element::Measure(Adaptor::Layout /*layout*/) {
  const Pose container = GetOuterMove() * mLayout.container;
  const Pose before = std::exchange(mInContainer, mLayout.container.Inverse() * mLayout.home);
  const Pose home = container * mInContainer;
  if (!IsInSight()) {
    mLayoutBody.reset();
  } else if (mLayoutBody) {
    mLayoutBody->Follow(container * before, home);
  } else {
    mLayoutBody.emplace(mPage.host.GetStage(), mActor, home);
    ApplyHome();
  }
  if (mLayoutBody && (mNextPosition || mNextRadians)) {
    Pose pose = mLayoutBody->GetShown().value_or(home);
    pose.radians = std::exchange(mNextRadians, {}).value_or(pose.radians);
    if (const std::optional<Vector3> position = std::exchange(mNextPosition, {})) {
      pose = {position->x, position->y, pose.radians};
    }
    mLayoutBody->Teleport(pose);
  }
  Place();
}

void Element::Place() {
  const std::optional<Pose> away = mLayoutBody ? mLayoutBody->GetShown() : std::nullopt;
  mLifted = away && (mLifted || mLayoutBody->HasLeftLayout());
  const Pose outerMove = GetOuterMove();
  const Pose& home = mLayout.home;
  const Pose shown = away ? *away : outerMove * home;
  const bool wasShownSo = std::exchange(mShown, shown) == shown;
  if (std::exchange(mPlacedHome, home) != home || !wasShownSo) {
    for (Element* inner : mInners) {
      mPage.host.MarkChanged(*inner);
    }
  }
  const Pose inLayout = outerMove.Inverse() * shown;  // the page applies the outer move itself
  const PlacementState moved = away ? MOVED : AT_HOME;
  mPage.placements.Add(mId, mLifted ? LIFTED : moved, shown.x, shown.y, shown.radians, inLayout.x - home.x,
                       inLayout.y - home.y, inLayout.radians - home.radians);
}

}  // namespace DaliDynamics::Web

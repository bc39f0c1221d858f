#include "body-widget.h"

#include "../common/rectangle.h"

namespace DaliDynamics::Gtk {

BodyWidget* BodyWidget::FindNearest(GtkWidget* widget) {
  for (GtkWidget* step = GTK_IS_WIDGET(widget) ? widget : nullptr; step != nullptr;
       step = gtk_widget_get_parent(step)) {
    if (BodyWidget* body = Of(step) != nullptr ? Of(step) : BinType<BodyWidget>::Find(step)) {
      return body;
    }
  }
  return nullptr;
}

void BodyWidget::JoinWorld() {
  WorldWidget* world = BinType<WorldWidget>::FindNearest(gtk_widget_get_parent(mTarget));
  // A popover lies on another surface.
  if (world != nullptr && gtk_widget_get_native(world->GetWidget()) == gtk_widget_get_native(mTarget)) {
    mWorld = world;
    mContainer = gtk_widget_get_parent(mTie == Tie::CHILD ? mWidget : mTarget);
    mMover.emplace(mTarget);
    ConnectDragSlots();
    mWorld->Admit(*this);
  }
}

void BodyWidget::LeaveWorld() {
  const Reference alive = Keep(mWidget);
  if (mWorld != nullptr) {
    mMover->Measure();
    LeaveStage();
  }
  // A handler may already have removed the body from its world.
  if (WorldWidget* world = std::exchange(mWorld, nullptr)) {
    world->Dismiss(*this);
    mMover.reset();
  }
}

const DragBehavior& BodyWidget::UseDrag() {
  if (!mDrag) {
    mDrag = DragBehavior::New(mActor);
    mDrag.SetEnabled(false);  // a press enables it
    ConnectDragSlots();
  }
  return mDrag;
}

// An actor's slots die with its stage, so they are connected for each world.
void BodyWidget::ConnectDragSlots() {
  if (!mDrag) {
    return;
  }
  mConnections.DisconnectAll();
  mDrag.SignalStarted().Connect(&mConnections,
                                [this](const DragBehavior&) { g_signal_emit_by_name(mWidget, "drag-started"); });
  mDrag.SignalReleased().Connect(&mConnections, [this](const DragBehavior&, const Vector3& velocity) {
    g_signal_emit_by_name(mWidget, "drag-ended", double{velocity.x}, double{velocity.y});
  });
  mDrag.SignalReleased().Connect(&mConnections, [this](const DragBehavior& drag, const Vector3&) {
    if (const std::optional<Vector2> point = drag.GetDropPoint()) {
      g_signal_emit_by_name(mWidget, "dropped", double{point->x}, double{point->y});
    }
  });
  mDrag.SignalSettled().Connect(&mConnections,
                                [this](const DragBehavior&) { g_signal_emit_by_name(mWidget, "settled"); });
}

bool BodyWidget::IsFree() const {
  return mWorld != nullptr && (mLoose || mWorld->IsLoose()) && mDynamics.GetMass() > 0;
}

void BodyWidget::ApplyHome() {
  constexpr float HOME_SECONDS = 0.5F;
  if (mBody) {
    mBody->SetSpring(IsFree() ? std::nullopt : std::optional(Spring::FromDuration(HOME_SECONDS)));
    if (IsAtHome() != mAnnouncedAtHome) {
      mWorld->GetHost().MarkChanged(*this);
    }
  }
  if (FindWorldToDragIn() != nullptr && !mGesture) {
    mGesture.emplace(*this);
  } else if (FindWorldToDragIn() == nullptr && mGesture) {
    mGesture->Interrupt();
  }
}

bool BodyWidget::IsLaidOutAnew(const Surroundings& surroundings) const {
  return surroundings != mSurroundings || mMover->IsLaidOutAnew() || FindWrapper() != mWrapper;
}

bool BodyWidget::IsAncestorOf(const HostedItem& other) const {
  return gtk_widget_is_ancestor(static_cast<const BodyWidget&>(other).mTarget, mTarget) != FALSE;
}

void BodyWidget::Measure(Adaptor::Layout layout) {
  const Reference alive = Keep(mWidget);
  mMover->Measure();
  mSurroundings = mWorld->FindSurroundings(GetContainer());
  mWrapper = FindWrapper();
  const graphene_rect_t& bounds = mMover->GetBounds();
  const Space& container = mSurroundings.space;
  const Adaptor::Pose center{bounds.origin.x + bounds.size.width / 2, bounds.origin.y + bounds.size.height / 2};
  const Adaptor::Pose before = std::exchange(mInContainer, mWrapper.Apply(mMover->GetHome().Apply(center)));
  const Adaptor::Pose home = container.Apply(mInContainer);
  const double scale = container.scale * mWrapper.scale * mMover->GetHome().scale;

  const Vector2 size = Vector2(bounds.size.width, bounds.size.height) * static_cast<float>(scale);
  const Vector2 corner = home.GetPosition().GetVectorXY() - size / 2;
  const graphene_rect_t place{{corner.x, corner.y}, {size.x, size.y}};
  if (!graphene_rect_intersection(&place, &mSurroundings.window, nullptr)) {
    LeaveStage();
    return;
  }
  FitShape(scale);
  if (FindNearest(GetContainer()) != nullptr && !mDynamics.GetContactModifier()) {
    mDynamics.SetContactModifier([this](const DynamicsCollision& coming, ContactSettings& settings) {
      settings.solid = settings.solid && !mWorld->GetHost().IsInsideOther(coming);
    });
  }
  if (mBody) {
    mBody->Follow(container.Apply(before), home);
  } else if (layout == Adaptor::Layout::DONE) {
    mActor.SetName(gtk_widget_get_name(mTarget));
    mBody.emplace(mWorld->GetStage(), mActor, home);
    ApplyHome();
  } else {
    mWorld->AwaitLayout(*this);
  }
  Place();
}

void BodyWidget::FitShape(double scale) {
  const graphene_size_t& measured = mMover->GetBounds().size;
  if (const Vector2 size(measured.width, measured.height); size != mActor.GetCurrentSize().GetVectorXY()) {
    mActor.SetSize(size);
    if (mCornerRadius > 0) {
      Adaptor::FitRectangle(mDynamics, mCornerRadius);
    }
  }
  if (static_cast<float>(scale) != mActor.GetCurrentScale().x) {
    mActor.SetScale(static_cast<float>(scale));
  }
}

void BodyWidget::LeaveStage() {
  if (mGesture) {
    mGesture->Interrupt();
  }
  mBody.reset();
  Place();
}

void BodyWidget::Place() {
  if (mWorld == nullptr) {
    return;
  }
  const std::optional<Adaptor::Pose> move = mBody ? mBody->GetMove() : std::nullopt;
  mMover->Move(move ? std::optional(mWrapper.ToInnerMove(mSurroundings.space.ToInnerMove(*move))) : std::nullopt);
  const bool wasMoved = std::exchange(mMoved, move.has_value());
  const bool wasLifted = std::exchange(mLifted, move && (mLifted || mBody->HasLeftLayout()));
  if (wasMoved != mMoved || wasLifted != mLifted) {
    mWorld->OnPlaceChanged(*this);
  }
  if (wasMoved || mMoved) {
    MarkInnerBodies(mTarget);
  }
  if (std::exchange(mAnnouncedAtHome, IsAtHome()) != IsAtHome()) {
    g_object_notify(G_OBJECT(mWidget), "at-home");
  }
}

void BodyWidget::MarkInnerBodies(GtkWidget* widget) const {
  for (GtkWidget* child = gtk_widget_get_first_child(widget); child != nullptr;
       child = gtk_widget_get_next_sibling(child)) {
    if (BodyWidget* inner = Of(child); inner != nullptr && inner->mWorld == mWorld) {
      mWorld->GetHost().MarkChanged(*inner);
    }
    MarkInnerBodies(child);
  }
}

}  // namespace DaliDynamics::Gtk

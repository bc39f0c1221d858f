#include "world.h"

#include <QQmlInfo>
#include <QScopedValueRollback>

#include "body.h"

namespace DaliDynamics::Quick {

World::World(QQuickItem* parent) : QQuickItem(parent) {
  setAcceptedMouseButtons(Qt::LeftButton);
  setAcceptTouchEvents(true);
  setFiltersChildMouseEvents(true);

  const DynamicsWorldConfig flat = DynamicsWorldConfig::New();
  flat.SetPlanar(true);
  mDynamics = mStage.InitializeDynamics(flat);
  const DynamicsBodyConfig untouchable = DynamicsBodyConfig::New();
  untouchable.SetMass(0);
  untouchable.SetCollisionMask(0);
  mGround.EnableDynamics(untouchable);
  mGround.SetVisible(false);
  mStage.Add(mGround);

  mStage.SignalWake().Connect(&mConnections, [this](const Stage&) {
    SetClock();
    // Later, so that no handler runs in the middle of whatever woke the stage.
    QMetaObject::invokeMethod(this, &World::AnnounceIdle, Qt::QueuedConnection);
  });
  mDynamics.SignalCollision().Connect(
      &mConnections, [this](const DynamicsWorld&, const DynamicsCollision& collision) { OnCollision(collision); });
  mDynamics.SignalTick().Connect(&mConnections,
                                 [this](const DynamicsWorld&, float seconds) { Q_EMIT ticking(seconds); });
  mDynamics.SignalBodyLost().Connect(&mConnections, [this](const DynamicsWorld&, const DynamicsBody& lost) {
    if (const Body* body = Body::Of(lost.GetActor())) {
      Q_EMIT bodyLost(body->GetItem());
    }
  });
}

// The items outlive this part of the object, so their bodies leave while there is still a stage to leave.
World::~World() {
  mConnections.DisconnectAll();
  const Actor root = mStage.GetRootLayer();
  while (root.GetChildCount() > 0) {
    const Actor actor = root.GetChildAt(root.GetChildCount() - 1);
    actor.Unparent();
    if (Body* body = Body::Of(actor)) {
      body->ForgetWorld();
    }
  }
}

QPointF World::GetGravity() const { return ToDecimal(mDynamics.GetGravity()); }

void World::SetGravity(const QPointF& gravity) {
  Change(this, "gravity", [&] { mDynamics.SetGravity(ToVector(gravity)); });
}

void World::SetBounded(bool bounded) {
  Change(this, "bounded", [&] { SetWalls(bounded, mWalls); });
}

qreal World::GetWallElasticity() const { return ToDecimal(mWalls.elasticity); }

void World::SetWallElasticity(qreal elasticity) {
  Change(this, "wallElasticity",
         [&] { SetWalls(IsBounded(), {.elasticity = ToFloat(elasticity), .friction = mWalls.friction}); });
}

qreal World::GetWallFriction() const { return ToDecimal(mWalls.friction); }

void World::SetWallFriction(qreal friction) {
  Change(this, "wallFriction",
         [&] { SetWalls(IsBounded(), {.elasticity = mWalls.elasticity, .friction = ToFloat(friction)}); });
}

void World::SetWalls(bool bounded, const BoundarySettings& walls) {
  mDynamics.SetBoundary(bounded ? mStage.GetRootLayer() : Actor(), walls);
  mWalls = mDynamics.GetBoundarySettings();
}

void World::SetReducedMotion(bool reduced) {
  Change(this, "reducedMotion", [&] { mStage.SetReducedMotion(reduced); });
}

void World::SetRunning(bool running) {
  Change(this, "running", [&] { mRunning = running; });
  SetClock();
}

void World::step(qreal seconds) {
  if (mInFrame) {
    qmlWarning(this) << "step() was refused: a frame is running, and frames cannot be nested";
  }
  RunFrame(ToFloat(seconds));
}

void World::componentComplete() {
  QQuickItem::componentComplete();
  SetClock();
}

void World::geometryChange(const QRectF& geometry, const QRectF& before) {
  if (geometry.size() != before.size()) {
    const QSizeF size = geometry.size().expandedTo({0, 0});
    Attempt(this, "its size", [&] { mStage.SetSize({ToFloat(size.width()), ToFloat(size.height())}); });
  }
  QQuickItem::geometryChange(geometry, before);
}

void World::mousePressEvent(QMouseEvent* event) { event->setAccepted(mGestures.Press(*event)); }

void World::touchEvent(QTouchEvent* event) { event->setAccepted(mGestures.Press(*event)); }

// The child keeps the press, and so its clicks, unless the pointer goes on to move.
bool World::childMouseEventFilter(QQuickItem* /*child*/, QEvent* event) {
  if (event->isPointerEvent()) {
    mGestures.Press(*static_cast<QPointerEvent*>(event));
  }
  return false;
}

void World::RunFrame(float seconds) {
  if (mInFrame) {
    return;  // a handler runs an event loop of its own
  }
  {
    const QScopedValueRollback inFrame(mInFrame, true);
    AnnounceIdle();
    if (!Attempt(this, "the frame", [&] { mStage.Update(seconds); })) {
      return;
    }
    for (const Actor& actor : mStage.GetChangedActors()) {
      if (Body* body = Body::Of(actor)) {
        body->Show();
      }
    }
  }
  SetClock();
  AnnounceIdle();
}

void World::SetClock() { mClock.SetRunning(mRunning && !IsIdle() && isComponentComplete()); }

void World::AnnounceIdle() {
  if (std::exchange(mAnnouncedIdle, IsIdle()) != IsIdle()) {
    Q_EMIT idleChanged();
  }
}

// Any handler may destroy either body, so each is looked up anew for each step.
void World::OnCollision(const DynamicsCollision& collision) {
  const bool ended = collision.IsEnded();
  for (const Actor& actor : {collision.GetActorA(), collision.GetActorB()}) {
    if (Body* body = Body::Of(actor)) {
      body->Show();
    }
  }
  const Hit hit = Hit::Of(collision, *this);
  // The walls come second whichever has the lower id.
  const Hit itemFirst = hit.item == this ? hit.Reversed() : hit;
  Q_EMIT ended ? collisionEnded(itemFirst) : collisionStarted(itemFirst);
  for (const auto& [actor, seen] :
       {std::pair(collision.GetActorA(), hit), std::pair(collision.GetActorB(), hit.Reversed())}) {
    if (Body* body = Body::Of(actor)) {
      Q_EMIT ended ? body->collisionEnded(seen) : body->collisionStarted(seen);
    }
  }
}

}  // namespace DaliDynamics::Quick

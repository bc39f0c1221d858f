#include "world.h"

#include <QQmlInfo>
#include <QScopedValueRollback>

#include "debug-overlay.h"

namespace DaliDynamics::Quick {

World::World(QQuickItem* parent) : QQuickItem(parent) {
  setAcceptedMouseButtons(Qt::LeftButton);
  setAcceptTouchEvents(true);
  setFiltersChildMouseEvents(true);

  connect(this, &QQuickItem::windowChanged, this, &World::WatchWindow);
  WatchWindow();
  mDynamics.SignalCollision().Connect(
      &mConnections, [this](const DynamicsWorld&, const DynamicsCollision& collision) { OnCollision(collision); });
  mDynamics.SignalTick().Connect(&mConnections,
                                 [this](const DynamicsWorld&, float seconds) { Q_EMIT ticking(seconds); });
  mDynamics.SignalBodyLost().Connect(&mConnections, [this](const DynamicsWorld&, const DynamicsBody& lost) {
    if (const Member* member = Member::Of(lost.GetActor())) {
      Q_EMIT bodyLost(member->GetItem());
    }
  });
}

void World::connectNotify(const QMetaMethod& signal) {
  if (mMonitor || signal != QMetaMethod::fromSignal(&World::bodyLeft)) {
    return;
  }
  Attempt(this, "bodyLeft", [this] {
    mMonitor = RegionMonitor::New(mDynamics, Region::Of(mStage.GetRootLayer()));
    mMonitor.SignalLeft().Connect(&mConnections, [this](const RegionMonitor&, const Actor& actor) {
      if (const Member* member = Member::Of(actor)) {
        Q_EMIT bodyLeft(member->GetItem());
      }
    });
  });
}

// The items outlive this part of the object, so their bodies leave while there is still a stage to leave.
World::~World() {
  mConnections.DisconnectAll();
  disconnect(this, &QQuickItem::windowChanged, this, &World::WatchWindow);
  disconnect(mBeforeDrawing);
  disconnect(mBeforeSynchronizing);
  mRunning = false;
  // Leaving runs handlers, which may add and destroy members.
  for (auto items = mHost.ListItems(); !items.empty(); items = mHost.ListItems()) {
    QList<QPointer<Member>> members;
    for (Adaptor::HostedItem* item : items) {
      members.append(static_cast<Member*>(item));
    }
    for (const QPointer<Member>& member : members) {
      if (member && member->GetWorld() == this) {
        member->ForgetWorld();
      }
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
         [&] { SetWalls(IsBounded(), {.elasticity = ToShare(elasticity), .friction = mWalls.friction}); });
}

qreal World::GetWallFriction() const { return ToDecimal(mWalls.friction); }

void World::SetWallFriction(qreal friction) {
  Change(this, "wallFriction",
         [&] { SetWalls(IsBounded(), {.elasticity = mWalls.elasticity, .friction = ToShare(friction)}); });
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

void World::SetSettleTime(qreal milliseconds) {
  Change(this, "settleTime", [&] {
    mDynamics.SetSettleTime(ToFloat(milliseconds / 1000));
    mSettleTime = milliseconds;
  });
}

void World::SetDebugDraw(bool draws) {
  constexpr int MODES = DynamicsWorld::DEBUG_MODE_WIREFRAME | DynamicsWorld::DEBUG_MODE_CONTACT_POINTS |
                        DynamicsWorld::DEBUG_MODE_CONSTRAINTS | DynamicsWorld::DEBUG_MODE_CONSTRAINTS_LIMITS;
  Change(this, "debugDraw", [&] {
    mDynamics.SetDebugDrawMode(draws ? MODES : DynamicsWorld::DEBUG_MODE_NONE);
    mOverlay = draws ? std::make_unique<DebugOverlay>(*this) : nullptr;
    if (mOverlay) {
      mOverlay->SetLines(mDynamics.GetDebugLines());
    }
  });
}

void World::Admit(Member& member) {
  int depth = 0;
  for (const QQuickItem* step = member.GetItem(); step != this && step != nullptr; step = step->parentItem()) {
    ++depth;
  }
  mHost.Add(member, member.GetActor(), depth);
  if (!isAncestorOf(member.GetItem())) {
    mGestures.WatchPopups();
  }
}

void World::Dismiss(Member& member) {
  mHost.Remove(member, member.GetActor());
  mCruisers.erase(&member);
}

// A newly added body waits for Qt's layout, which runs only when a frame is drawn.
bool World::IsIdle() const {
  return mHost.IsIdle() && mCruisers.empty() &&
         !(mHost.IsAwaitingLayout() && window() != nullptr && window()->isExposed());
}

void World::SetCruising(const Member& member, bool cruises) {
  if (!cruises) {
    mCruisers.erase(&member);
  } else if (mCruisers.insert(&member).second) {
    Wake();
  }
}

// Layouts and views place their items just before afterAnimating(), and changes made in that signal are still drawn in
// the same frame.
void World::WatchWindow() {
  disconnect(mBeforeDrawing);
  disconnect(mBeforeSynchronizing);
  if (window() != nullptr) {
    mBeforeDrawing = connect(window(), &QQuickWindow::afterAnimating, this, &World::PrepareToDraw);
    // QQuickWindow::grabWindow() skips afterAnimating(). beforeSynchronizing() still fires, while the GUI thread is
    // blocked.
    const auto repair = [this] {
      for (const auto& [source, portal] : mPortals) {
        portal->RepairPaintOrder();
      }
    };
    mBeforeSynchronizing = connect(window(), &QQuickWindow::beforeSynchronizing, this, repair, Qt::DirectConnection);
  }
}

void World::PrepareToDraw() {
  if (!mInFrame) {
    mWatches.CheckDirtyItems(*window());
    mHost.MeasureChanged(Adaptor::Layout::DONE);
    SetClock();
    AnnounceIdle();
  }
  SynchronizePortals();
}

void World::Wake() {
  if (mInFrame) {
    return;
  }
  SetClock();
  // The signal is queued, so that no handler runs in the middle of whatever woke the stage.
  if (!std::exchange(mWillAnnounce, true)) {
    const auto announce = [this] {
      mWillAnnounce = false;
      AnnounceIdle();
    };
    QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
  }
}

void World::step(qreal seconds) {
  if (mInFrame) {
    qmlWarning(this) << "step() was refused: a frame is running, and frames cannot be nested";
  }
  RunFrame(ToFloat(seconds), Adaptor::Layout::DONE);
}

void World::componentComplete() {
  QQuickItem::componentComplete();
  SetClock();
}

void World::geometryChange(const QRectF& geometry, const QRectF& before) {
  if (geometry.size() != before.size()) {
    const QSizeF size = geometry.size().expandedTo({0, 0});
    Attempt(this, "its size", [&] { mStage.SetSize({ToFloat(size.width()), ToFloat(size.height())}); });
    mHost.MarkAllChanged();
  }
  QQuickItem::geometryChange(geometry, before);
}

void World::mousePressEvent(QMouseEvent* event) { event->setAccepted(mGestures.Press(*event, *this)); }

void World::touchEvent(QTouchEvent* event) { event->setAccepted(mGestures.Press(*event, *this)); }

// The child keeps the press, and so its clicks, unless the pointer goes on to move.
bool World::childMouseEventFilter(QQuickItem* child, QEvent* event) {
  if (event->isPointerEvent()) {
    mGestures.Press(*static_cast<QPointerEvent*>(event), *child);
  }
  return false;
}

void World::RunFrame(float seconds, Adaptor::Layout layout) {
  if (mInFrame) {
    return;  // a handler runs an event loop of its own
  }
  {
    const QScopedValueRollback inFrame(mInFrame, true);
    AnnounceIdle();
    if (layout == Adaptor::Layout::DONE && window() != nullptr) {
      mWatches.CheckDirtyItems(*window());
    }
    if (!Attempt(this, "the frame", [&] { mHost.RunFrame(seconds, layout); })) {
      return;
    }
    if (mHost.IsAwaitingLayout() && window() != nullptr) {
      window()->update();
    }
    SynchronizePortals();
    FinishFrame();
  }
  SetClock();
  AnnounceIdle();
}

void World::FinishFrame() {
  if (mOverlay) {
    mOverlay->SetLines(mDynamics.GetDebugLines());
  }
  if (isSignalConnected(QMetaMethod::fromSignal(&World::awakeItemsChanged))) {
    const std::vector<Actor> before = std::exchange(mAnnouncedAwake, mDynamics.GetAwakeActors());
    if (before != mAnnouncedAwake) {
      Q_EMIT awakeItemsChanged();
    }
  }
  Q_EMIT stepped();
}

void World::SetClock() {
  const float wait = mCruisers.empty() ? mHost.GetSecondsToNextFrame() : 0;
  mClock.RunAfter(mRunning && isComponentComplete() ? wait : INFINITY);
}

void World::AnnounceIdle() {
  if (std::exchange(mAnnouncedIdle, IsIdle()) != IsIdle()) {
    Q_EMIT idleChanged();
  }
}

// Any handler may destroy either body, so each is looked up anew for each step.
void World::OnCollision(const DynamicsCollision& collision) {
  const bool ended = collision.IsEnded();
  const auto isHeard = [ended](const Actor& actor) {
    const Member* body = Member::Of(actor);
    return body != nullptr && body->HearsCollisions(ended);
  };
  static const std::array OWN{QMetaMethod::fromSignal(&World::collisionStarted),
                              QMetaMethod::fromSignal(&World::collisionEnded)};
  if (!isSignalConnected(OWN[ended ? 1 : 0]) && !isHeard(collision.GetActorA()) && !isHeard(collision.GetActorB())) {
    return;
  }
  for (const Actor& actor : {collision.GetActorA(), collision.GetActorB()}) {
    if (Member* body = Member::Of(actor)) {
      body->Place();
    }
  }
  const Hit hit = Hit::Of(collision, *this);
  // In the World's signal the walls are always `other`, whichever body has the lower id.
  const Hit itemFirst = hit.item == this ? hit.Reversed() : hit;
  Q_EMIT ended ? collisionEnded(itemFirst) : collisionStarted(itemFirst);
  for (const auto& [actor, seen] :
       {std::pair(collision.GetActorA(), hit), std::pair(collision.GetActorB(), hit.Reversed())}) {
    if (Member* body = Member::Of(actor)) {
      Q_EMIT ended ? body->collisionEnded(seen) : body->collisionStarted(seen);
    }
  }
}

}  // namespace DaliDynamics::Quick

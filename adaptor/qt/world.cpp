#include "world.h"

#include <QQmlInfo>
#include <QScopedValueRollback>

#include "debug-overlay.h"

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
  untouchable.SetCollisionGroup(0);
  mGround.EnableDynamics(untouchable);
  mGround.SetVisible(false);
  mStage.Add(mGround);

  connect(this, &QQuickItem::windowChanged, this, &World::WatchWindow);
  WatchWindow();
  mStage.SignalWake().Connect(&mConnections, [this](const Stage&) { Wake(); });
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

// The items outlive this part of the object, so their bodies leave while there is still a stage to leave.
World::~World() {
  mConnections.DisconnectAll();
  disconnect(this, &QQuickItem::windowChanged, this, &World::WatchWindow);
  disconnect(mBeforeDrawing);
  while (!mRanks.empty()) {
    mRanks.begin()->first->ForgetWorld();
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
  for (const QQuickItem* step = member.GetItem(); step != this; step = step->parentItem()) {
    ++depth;
  }
  mRanks[&member] = {depth, ++mAdmissions};
  mMembers.reset();
}

void World::Dismiss(Member& member) {
  mRanks.erase(&member);
  mMembers.reset();
  mCruisers.erase(&member);
}

QList<QPointer<Member>> World::GetMembers() {
  if (!mMembers) {
    std::map<std::pair<int, std::uint64_t>, Member*> sorted;
    for (const auto& [member, rank] : mRanks) {
      sorted[rank] = member;
    }
    mMembers.emplace();
    for (const auto& [rank, member] : sorted) {
      mMembers->append(member);
    }
  }
  return *mMembers;
}

void World::RequestPoll() {
  if (!std::exchange(mPollWanted, true) && !mPolling) {
    Wake();
  }
}

void World::SetCruising(const Member& member, bool cruises) {
  if (!cruises) {
    mCruisers.erase(&member);
  } else if (mCruisers.insert(&member).second) {
    Wake();
  }
}

// Layouts and views place their items just before this signal, and what it changes is still drawn in that frame.
void World::WatchWindow() {
  disconnect(mBeforeDrawing);
  if (window() != nullptr) {
    mBeforeDrawing = connect(window(), &QQuickWindow::afterAnimating, this, [this] {
      if (!mInFrame) {
        PollMembers(Link::Layout::DONE);
        SetClock();
        AnnounceIdle();
      }
    });
  }
}

void World::PollMembers(Link::Layout layout) {
  const QScopedValueRollback polling(mPolling, true);
  for (const QPointer<Member>& member : GetMembers()) {
    if (member) {
      member->Poll(layout);
    }
  }
  // A newcomer waits for the layout, unless no frame is going to be drawn.
  if (layout == Link::Layout::DONE || window() == nullptr || !window()->isExposed()) {
    mPollWanted = false;
  } else if (mPollWanted) {
    window()->update();
  }
}

void World::Wake() {
  SetClock();
  // Later, so that no handler runs in the middle of whatever woke the stage.
  QMetaObject::invokeMethod(this, &World::AnnounceIdle, Qt::QueuedConnection);
}

void World::step(qreal seconds) {
  if (mInFrame) {
    qmlWarning(this) << "step() was refused: a frame is running, and frames cannot be nested";
  }
  RunFrame(ToFloat(seconds), Link::Layout::DONE);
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

void World::mousePressEvent(QMouseEvent* event) { event->setAccepted(mGestures.Press(*event, *this)); }

void World::touchEvent(QTouchEvent* event) { event->setAccepted(mGestures.Press(*event, *this)); }

// The child keeps the press, and so its clicks, unless the pointer goes on to move.
bool World::childMouseEventFilter(QQuickItem* child, QEvent* event) {
  if (event->isPointerEvent()) {
    mGestures.Press(*static_cast<QPointerEvent*>(event), *child);
  }
  return false;
}

void World::RunFrame(float seconds, Link::Layout layout) {
  if (mInFrame) {
    return;  // a handler runs an event loop of its own
  }
  {
    const QScopedValueRollback inFrame(mInFrame, true);
    AnnounceIdle();
    PollMembers(layout);
    if (!Attempt(this, "the frame", [&] { mStage.Update(seconds); })) {
      return;
    }
    for (const Actor& actor : mStage.GetChangedActors()) {
      if (Member* member = Member::Of(actor)) {
        member->Show();
      }
    }
    PollMembers(layout);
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
  const float wait = mPollWanted || !mCruisers.empty() ? 0 : mStage.GetSecondsToNextFrame();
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
  for (const Actor& actor : {collision.GetActorA(), collision.GetActorB()}) {
    if (Member* body = Member::Of(actor)) {
      body->Show();
    }
  }
  const Hit hit = Hit::Of(collision, *this);
  // The walls come second whichever has the lower id.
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

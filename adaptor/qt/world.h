#pragma once

#include <set>

#include "../common/joints.h"
#include "core.h"
#include "frame-clock.h"
#include "gestures.h"
#include "hit.h"
#include "member.h"
#include "portal.h"
#include "setting.h"

namespace DaliDynamics::Quick {

class DebugOverlay;

/// The QML type World: a stage with a planar world, whose coordinates are this item's.
class World : public QQuickItem {
  Q_OBJECT
  QML_ELEMENT
  Q_PROPERTY(QPointF gravity READ GetGravity WRITE SetGravity NOTIFY gravityChanged)
  Q_PROPERTY(bool bounded READ IsBounded WRITE SetBounded NOTIFY boundedChanged)
  Q_PROPERTY(qreal wallElasticity READ GetWallElasticity WRITE SetWallElasticity NOTIFY wallElasticityChanged)
  Q_PROPERTY(qreal wallFriction READ GetWallFriction WRITE SetWallFriction NOTIFY wallFrictionChanged)
  Q_PROPERTY(bool reducedMotion READ GetReducedMotion WRITE SetReducedMotion NOTIFY reducedMotionChanged)
  Q_PROPERTY(bool running READ IsRunning WRITE SetRunning NOTIFY runningChanged)
  Q_PROPERTY(bool idle READ IsIdle NOTIFY idleChanged)
  Q_PROPERTY(qreal settleTime READ GetSettleTime WRITE SetSettleTime NOTIFY settleTimeChanged)
  Q_PROPERTY(bool debugDraw READ GetDebugDraw WRITE SetDebugDraw NOTIFY debugDrawChanged)
  Q_PROPERTY(QVariantList awakeItems READ GetAwakeItems NOTIFY awakeItemsChanged)
  DALI_DYNAMICS_SETTING(qreal, gravityTolerance, GetGravityTolerance, SetGravityTolerance)

 public:
  explicit World(QQuickItem* parent = nullptr);
  ~World() override;

  QPointF GetGravity() const;
  void SetGravity(const QPointF& gravity);
  bool IsBounded() const { return static_cast<bool>(mDynamics.GetBoundary()); }
  void SetBounded(bool bounded);
  qreal GetWallElasticity() const;
  void SetWallElasticity(qreal elasticity);
  qreal GetWallFriction() const;
  void SetWallFriction(qreal friction);
  bool GetReducedMotion() const { return mStage.GetReducedMotion(); }
  void SetReducedMotion(bool reduced);
  bool IsRunning() const { return mRunning; }
  void SetRunning(bool running);
  bool IsIdle() const;
  qreal GetSettleTime() const { return mSettleTime; }
  void SetSettleTime(qreal milliseconds);
  bool GetDebugDraw() const { return mOverlay != nullptr; }
  void SetDebugDraw(bool draws);
  QVariantList GetAwakeItems() const;

  const Stage& GetStage() const { return mStage; }
  /// A static actor that nothing touches and whose own space is the world's, for joints to hold on to.
  const Actor& GetGround() const { return mGround; }
  /// Returns this World for the walls, and null if the actor stands for no item.
  QQuickItem* FindItem(const Actor& actor);
  Adaptor::Host& GetHost() { return mHost; }
  ItemWatches& GetWatches() { return mWatches; }

  void Admit(Member& member);
  void Dismiss(Member& member);
  /// Records whether a kinematic body is moving itself. The World is not idle while any body does.
  void SetCruising(const Member& member, bool cruises);

  // world-portals.cpp
  /// Sorts as Qt paints: by z and then by order among siblings, level by level. A child of negative z lies below its
  /// parent.
  using Stacking = std::vector<std::pair<qreal, qsizetype>>;
  /// Finds or creates the portal that can lift this item.
  Portal& UsePortal(QQuickItem& child);
  /// The item in whose paint order this item is: its portal if it is lifted, or else its parent.
  const QQuickItem* FindPainter(const QQuickItem& item) const;
  Stacking FindStacking(const QQuickItem& item) const;

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void step(qreal seconds);
  Q_INVOKABLE QVariantList itemsAt(const QPointF& point, uint mask = 0xFFFFFFFF);
  Q_INVOKABLE QVariantList itemsIn(const QRectF& rectangle, uint mask = 0xFFFFFFFF);
  Q_INVOKABLE QVariant rayCast(const QPointF& from, const QPointF& to, uint mask = 0xFFFFFFFF);

 Q_SIGNALS:
  void collisionStarted(const DaliDynamics::Quick::Hit& hit);
  void collisionEnded(const DaliDynamics::Quick::Hit& hit);
  void ticking(qreal seconds);
  void stepped();
  void bodyLeft(QQuickItem* item);
  void bodyLost(QQuickItem* item);
  void gravityChanged();
  void boundedChanged();
  void wallElasticityChanged();
  void wallFrictionChanged();
  void reducedMotionChanged();
  void runningChanged();
  void idleChanged();
  void settleTimeChanged();
  void debugDrawChanged();
  void awakeItemsChanged();
  // NOLINTEND(readability-identifier-naming)

 protected:
  void componentComplete() override;
  void connectNotify(const QMetaMethod& signal) override;
  void geometryChange(const QRectF& geometry, const QRectF& before) override;
  void mousePressEvent(QMouseEvent* event) override;
  void touchEvent(QTouchEvent* event) override;
  bool childMouseEventFilter(QQuickItem* child, QEvent* event) override;

 private:
  void SetWalls(bool bounded, const BoundarySettings& walls);
  const DynamicsWorld& GetSettings() const { return mDynamics; }
  void RunFrame(float seconds, Adaptor::Layout layout);
  void SynchronizePortals();
  void PrepareToDraw();
  void WatchWindow();
  void Wake();
  void FinishFrame();
  /// The topmost first.
  QVariantList ListItems(const std::vector<Actor>& actors) const;
  void SetClock();
  void AnnounceIdle();
  void OnCollision(const DynamicsCollision& collision);

  Adaptor::Host mHost{[this] { Wake(); }};
  const Stage& mStage = mHost.GetStage();
  const DynamicsWorld& mDynamics = mHost.GetWorld();
  Actor mGround = Adaptor::AddGround(mStage);
  BoundarySettings mWalls;
  RegionMonitor mMonitor;  // made when something first connects to bodyLeft()
  ConnectionTracker mConnections;
  Gestures mGestures{*this};
  FrameClock mClock{[this](float seconds) { RunFrame(seconds, Adaptor::Layout::PENDING); }};
  ItemWatches mWatches;
  std::unordered_map<const QQuickItem*, std::unique_ptr<Portal>> mPortals;  // by their sources
  std::set<const Member*> mCruisers;
  QMetaObject::Connection mBeforeDrawing;
  QMetaObject::Connection mBeforeSynchronizing;
  std::unique_ptr<DebugOverlay> mOverlay;
  std::vector<Actor> mAnnouncedAwake;
  qreal mSettleTime = mDynamics.GetSettleTime() * 1000;
  bool mRunning = true;
  bool mAnnouncedIdle = false;
  bool mWillAnnounce = false;
  bool mInFrame = false;
};

}  // namespace DaliDynamics::Quick

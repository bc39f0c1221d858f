#pragma once

#include "core.h"
#include "frame-clock.h"
#include "gestures.h"
#include "hit.h"

namespace DaliDynamics::Quick {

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
  bool IsIdle() const { return mStage.IsIdle(); }

  const Stage& GetStage() const { return mStage; }
  /// A static actor that nothing touches and whose own space is the world's, for joints to hold on to.
  const Actor& GetGround() const { return mGround; }

  // NOLINTBEGIN(readability-identifier-naming): QML's names
  Q_INVOKABLE void step(qreal seconds);

 Q_SIGNALS:
  void collisionStarted(const DaliDynamics::Quick::Hit& hit);
  void collisionEnded(const DaliDynamics::Quick::Hit& hit);
  void ticking(qreal seconds);
  void bodyLost(QQuickItem* item);
  void gravityChanged();
  void boundedChanged();
  void wallElasticityChanged();
  void wallFrictionChanged();
  void reducedMotionChanged();
  void runningChanged();
  void idleChanged();
  // NOLINTEND(readability-identifier-naming)

 protected:
  void componentComplete() override;
  void geometryChange(const QRectF& geometry, const QRectF& before) override;
  void mousePressEvent(QMouseEvent* event) override;
  void touchEvent(QTouchEvent* event) override;
  bool childMouseEventFilter(QQuickItem* child, QEvent* event) override;

 private:
  void SetWalls(bool bounded, const BoundarySettings& walls);
  void RunFrame(float seconds);
  void SetClock();
  void AnnounceIdle();
  void OnCollision(const DynamicsCollision& collision);

  Stage mStage = Stage::New();
  DynamicsWorld mDynamics;
  Actor mGround = Actor::New();
  BoundarySettings mWalls;
  ConnectionTracker mConnections;
  Gestures mGestures{*this};
  FrameClock mClock{[this](float seconds) { RunFrame(seconds); }};
  bool mRunning = true;
  bool mAnnouncedIdle = false;
  bool mInFrame = false;
};

}  // namespace DaliDynamics::Quick

#pragma once

#include <QMetaProperty>
#include <QPointer>
#include <optional>

#include "core.h"
#include "placement.h"

namespace DaliDynamics::Quick {

/// Keeps an item and an actor alike: the item gives the shape and name, and whichever of them moves gives the pose.
class ItemLink : public QObject {
  Q_OBJECT

 public:
  /// `world` is an ancestor of the item, and its coordinates are the stage's. `owner` is named in warnings.
  ItemLink(const QObject& owner, QQuickItem& item, const QQuickItem& world, Actor actor);

  /// Moves the item to where the simulation has put the actor.
  void Show();

 private:
  void Put(const Placement& placement);
  Q_SLOT void ReadShape();
  void ReadPose();
  void OnAncestorMoved();

  const QObject& mOwner;
  QQuickItem& mItem;
  const QQuickItem& mWorld;
  Actor mActor;
  QMetaProperty mRadius;
  std::optional<Placement> mAgreed;  // the last that either gave the other
  bool mShowing = false;
};

}  // namespace DaliDynamics::Quick

#pragma once

#include <QQmlParserStatus>

#include "core.h"
#include "hit.h"
#include "link.h"
#include "values.h"
#include "world-finder.h"

Q_MOC_INCLUDE("world.h")

namespace DaliDynamics::Quick {

/// What a Body and a Character share: an actor for an item, in the nearest World above that item. Base classes and
/// property types are written fully qualified, because Qt's tools look them up by name.
class Member : public QObject, public QQmlParserStatus, public Adaptor::HostedItem {
  Q_OBJECT
  QML_ANONYMOUS
  Q_INTERFACES(QQmlParserStatus)
  Q_PROPERTY(QQuickItem* target READ GetTarget WRITE SetTarget RESET ResetTarget NOTIFY targetChanged)
  Q_PROPERTY(QQuickItem* item READ GetItem NOTIFY itemChanged)
  Q_PROPERTY(DaliDynamics::Quick::World* world READ GetWorld NOTIFY worldChanged)
  Q_PROPERTY(bool enabled READ IsEnabled WRITE SetEnabled NOTIFY enabledChanged)
  Q_PROPERTY(bool active READ IsActive NOTIFY activeChanged)

 public:
  /// Null if the actor has no Member, or its Member was destroyed.
  static Member* Of(const Actor& actor);
  /// Null if the item has none.
  static Member* Of(const QQuickItem& item);

  QQuickItem* GetTarget() const { return mTarget ? mTarget->data() : FindDeclaringItem(*this, mFirstParent); }
  void SetTarget(QQuickItem* target) { Retarget(target); }
  void ResetTarget() { Retarget(std::nullopt); }
  QQuickItem* GetItem() const { return mItem; }
  World* GetWorld() const { return mWorld; }
  bool IsEnabled() const { return mEnabled; }
  void SetEnabled(bool enabled);
  bool IsActive() const { return mActor.OnStage(); }
  const Actor& GetActor() const { return mActor; }

  /// Brings the item and the read-only properties up to date with the simulation.
  void Place() override;
  void Measure(Adaptor::Layout layout) override;
  bool IsAncestorOf(const HostedItem& other) const override {
    return mItem->isAncestorOf(static_cast<const Member&>(other).mItem);
  }
  /// Whether anything is connected to collisionEnded() if `ended` is true, or else to collisionStarted().
  bool HearsCollisions(bool ended) const;
  /// For a World that is being destroyed.
  void ForgetWorld() { SetWorld(nullptr); }
  /// Whether forces move it, rather than its item.
  virtual bool MovesByItself() const = 0;
  virtual bool IsPinchable() const { return false; }

  // NOLINTBEGIN(readability-identifier-naming): QML's names
 Q_SIGNALS:
  void collisionStarted(const DaliDynamics::Quick::Hit& hit);
  void collisionEnded(const DaliDynamics::Quick::Hit& hit);
  void targetChanged();
  void itemChanged();
  void worldChanged();
  void enabledChanged();
  void activeChanged();
  // NOLINTEND(readability-identifier-naming)

 protected:
  explicit Member(QObject* parent);

  void componentComplete() override;
  bool IsComplete() const { return mComplete; }
  ConnectionTracker& GetTracker() { return mTracker; }
  /// Null outside a World.
  Link* GetLink() const { return mLink.get(); }
  void Relink() { SetWorld(mFinder.FindAbove(mEnabled ? mItem.data() : nullptr)); }
  /// Takes the size, and then the shape, from the item.
  void ReadShape();
  /// Leaves the World. The destructor of the most derived class must call this, because leaving runs handlers.
  void Retire();

  virtual std::unique_ptr<Link> MakeLink();
  /// `radius` is the item's own.
  virtual void FitShape(qreal /*radius*/) {}
  /// An actor's slots die with its stage, so they are connected anew for each World, and as features come into use.
  virtual void ConnectSlots() {}
  virtual void OnWorldChanged() {}
  /// Whether the simulation may have moved it.
  virtual bool IsMovedByStage() const { return true; }
  virtual void AnnounceReadings() = 0;

 private:
  void classBegin() override { mFirstParent = parent(); }
  void Retarget(const std::optional<QPointer<QQuickItem>>& target);
  void Attach(QQuickItem* item);
  void SetWorld(World* world);
  void Announce();

  Actor mActor = Actor::New();
  ConnectionTracker mTracker;
  std::optional<QPointer<QQuickItem>> mTarget;
  QPointer<QObject> mFirstParent;
  QPointer<QQuickItem> mItem;
  const QQuickItem* mItemKey = nullptr;  // the registry's key; kept after the item dies
  std::unique_ptr<QObject> mItemWatcher;
  WorldFinder mFinder{*this, [this] { Relink(); }};
  World* mWorld = nullptr;
  std::unique_ptr<Link> mLink;
  bool mEnabled = true;
  bool mComplete = false;
  bool mAnnouncedActive = false;
};

}  // namespace DaliDynamics::Quick

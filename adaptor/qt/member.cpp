#include "member.h"

#include <QQmlInfo>
#include <unordered_map>

#include "item-link.h"
#include "notifier.h"
#include "world.h"

namespace DaliDynamics::Quick {
namespace {

// Finds the Member of an actor or an item. The actors' user data cannot serve for this, because it belongs to the
// program.
struct Registry {
  std::unordered_map<Actor, Member*> byActor;
  std::unordered_map<const QQuickItem*, Member*> byItem;
};

Q_GLOBAL_STATIC(Registry, registry)  // NOLINT: Qt's macro

}  // namespace

Member::Member(QObject* parent) : QObject(parent) { registry->byActor[mActor] = this; }

// The actor lives on until its collisions have ended.
void Member::Retire() {
  mTracker.DisconnectAll();
  if (!registry.isDestroyed()) {
    registry->byActor.erase(mActor);
    registry->byItem.erase(mItemKey);
  }
  if (mWorld != nullptr) {
    mWorld->Dismiss(*this);
  }
  mLink.reset();
  mActor.Unparent();
}

Member* Member::Of(const Actor& actor) {
  const auto found = registry->byActor.find(actor);
  return found != registry->byActor.end() ? found->second : nullptr;
}

Member* Member::Of(const QQuickItem& item) {
  const auto found = registry->byItem.find(&item);
  return found != registry->byItem.end() ? found->second : nullptr;
}

void Member::SetEnabled(bool enabled) {
  if (std::exchange(mEnabled, enabled) != enabled) {
    Relink();
    Q_EMIT enabledChanged();
  }
}

void Member::Place() {
  const QPointer<Member> alive(this);
  if (mLink && IsMovedByStage()) {
    mLink->Show();
  }
  if (alive) {
    Announce();
  }
}

void Member::Measure(Adaptor::Layout layout) {
  const QPointer<Member> alive(this);
  if (mLink) {
    mLink->Measure(layout);
  }
  if (alive) {
    Announce();
  }
}

bool Member::HearsCollisions(bool ended) const {
  static const std::array OWN{QMetaMethod::fromSignal(&Member::collisionStarted),
                              QMetaMethod::fromSignal(&Member::collisionEnded)};
  return isSignalConnected(OWN[ended ? 1 : 0]);
}

void Member::Announce() {
  if (std::exchange(mAnnouncedActive, IsActive()) != IsActive()) {
    Q_EMIT activeChanged();
  }
  AnnounceReadings();
}

void Member::componentComplete() {
  mComplete = true;
  if (!mTarget && GetTarget() == nullptr) {
    qmlWarning(this) << "it must be declared in an item, or have a target";
  }
  Attach(GetTarget());
}

void Member::Retarget(const std::optional<QPointer<QQuickItem>>& target) {
  Change(this, "target", [&] {
    mTarget = target;
    if (mComplete && GetTarget() != mItem) {
      Attach(GetTarget());
    }
  });
}

void Member::Attach(QQuickItem* item) {
  if (item != nullptr && Of(*item) != nullptr) {
    qmlWarning(this) << "the item has a Body or a Character already, and can have only one";
    return;
  }
  SetWorld(nullptr);
  if (!registry.isDestroyed()) {
    registry->byItem.erase(std::exchange(mItemKey, item));
  }
  mItem = item;
  auto watcher = item != nullptr ? std::make_unique<Notifier>([this] { ReadShape(); }) : nullptr;
  if (item != nullptr) {
    registry->byItem[item] = this;
    connect(item, &QQuickItem::widthChanged, watcher.get(), [this] { ReadShape(); });
    connect(item, &QQuickItem::heightChanged, watcher.get(), [this] { ReadShape(); });
    watcher->Watch(*item, item->metaObject()->property(item->metaObject()->indexOfProperty("radius")));
    const auto readName = [this] { mActor.SetName(mItem->objectName().toStdString()); };
    connect(item, &QObject::objectNameChanged, watcher.get(), readName);
    readName();
    connect(item, &QObject::destroyed, watcher.get(), [this] { Attach(nullptr); });
  }
  mItemWatcher = std::move(watcher);
  Relink();
  Q_EMIT itemChanged();

  // The check is deferred, because a Loader or a view gives an item its parent only once the item is complete.
  const auto warnIfHomeless = [this] {
    if (mEnabled && mWorld == nullptr && mItem && mItem->window() != nullptr) {
      qmlWarning(this) << "the item is not inside a World, so this does nothing";
    }
  };
  if (mWorld == nullptr && item != nullptr) {
    QMetaObject::invokeMethod(this, warnIfHomeless, Qt::QueuedConnection);
  }
}

void Member::ReadShape() {
  if (mWorld == nullptr) {
    return;
  }
  Attempt(this, "the item's shape", [this] {
    const QSizeF size = mItem->size().expandedTo({0, 0});
    mActor.SetSize(ToFloat(size.width()), ToFloat(size.height()));
    FitShape(mItem->property("radius").toReal());
  });
}

std::unique_ptr<Link> Member::MakeLink() { return std::make_unique<ItemLink>(*this); }

void Member::SetWorld(World* world) {
  World* const before = std::exchange(mWorld, world);
  if (before != nullptr) {
    before->Dismiss(*this);
  }
  mLink.reset();
  if (before != world) {
    mActor.Unparent();
  }
  if (before != world && world != nullptr) {
    ConnectSlots();
  }
  if (world != nullptr) {
    world->Admit(*this);
    ReadShape();
    mLink = MakeLink();
  }
  if (before != world) {
    OnWorldChanged();
    Q_EMIT worldChanged();
  }
  Announce();
}

}  // namespace DaliDynamics::Quick

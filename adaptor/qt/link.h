#pragma once

#include <QPointer>

#include "core.h"
#include "item-watch.h"

namespace DaliDynamics::Quick {

class Member;
class World;

/// Ties an item to its actor, from when it joins a World until any of its ancestors changes.
class Link : public QObject {
 public:
  ~Link() override;

  /// Moves the item to where the simulation has put the actor.
  virtual void Show() = 0;
  /// Applies the changes for which the link called Host::MarkChanged() on its member.
  virtual void Measure(Adaptor::Layout /*layout*/) {}
  /// Called when `step` has moved. It is the item itself or one of its ancestors.
  virtual void OnMoved(const QQuickItem& step) = 0;
  std::uint64_t GetSerial() const { return mSerial; }

 protected:
  explicit Link(Member& member);

  void SetScale(const Placement& placement) const;

  /// The item that a link is moving now.
  static inline thread_local const QQuickItem* itemInMotion = nullptr;

  Member& owner;
  QQuickItem& item;
  World& world;
  Actor actor;

 private:
  static inline thread_local std::uint64_t lastSerial = 0;

  std::uint64_t mSerial = ++lastSerial;
  QVarLengthArray<std::shared_ptr<ItemWatch>, 4> mWatches;  // of the item and each ancestor that can move it
};

}  // namespace DaliDynamics::Quick

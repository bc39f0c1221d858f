#pragma once

#include <QPointer>
#include <memory>
#include <vector>

#include "core.h"
#include "placement.h"

namespace DaliDynamics::Quick {

class Member;
class World;

/// Ties an item to its actor, from when it joins a World until any of its ancestors changes.
class Link : public QObject {
 public:
  /// Whether the window's layouts and views have placed their items.
  enum class Layout : std::uint8_t { PENDING, DONE };

  /// Moves the item to where the simulation has put the actor.
  virtual void Show() = 0;
  /// Looks for the changes of which Qt sends no signal.
  virtual void Poll(Layout layout);

 protected:
  explicit Link(Member& member);

  /// Of the item, or of that ancestor.
  virtual void OnMoved(const QQuickItem& step) = 0;
  void SetScale(const Placement& placement) const;

  /// The item that a link is moving now.
  static inline thread_local const QQuickItem* itemInMotion = nullptr;

  Member& owner;
  QQuickItem& item;
  World& world;
  Actor actor;

 private:
  struct Step {
    QQuickItem* item;
    Transforms transforms{};
    std::unique_ptr<QObject> notifier{};  // of those
  };

  /// Returns whether they are new.
  bool WatchTransforms(Step& step);

  std::vector<Step> mSteps;  // from the item up to the World
};

}  // namespace DaliDynamics::Quick

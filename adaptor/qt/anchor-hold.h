#pragma once

#include <QQuickItem>

#include "core.h"
#include "notifier.h"

namespace DaliDynamics::Quick {

class World;

/// A joint that holds a body along the axes on which anchors pin its item. Without it the body would gather speed for
/// ever, while the anchors put the item back in each frame.
class AnchorHold {
 public:
  /// None if the item has no anchors.
  static Qt::Orientations FindPinnedAxes(const QQuickItem& item);

  /// `onChanged` is called when the anchors change, and may destroy this.
  AnchorHold(const QQuickItem& item, const World& world, const Actor& actor, std::function<void()> onChanged);
  AnchorHold(const AnchorHold&) = delete;
  AnchorHold& operator=(const AnchorHold&) = delete;
  ~AnchorHold();

  void MoveTo(const Vector3& center) const;

 private:
  Notifier mNotifier;
  DynamicsJoint mJoint;
};

}  // namespace DaliDynamics::Quick

#pragma once

#include <optional>

#include "anchor-hold.h"
#include "link.h"

namespace DaliDynamics::Quick {

/// Keeps an item's x, y and rotation and an actor's pose alike. Whichever of them moves gives the pose.
class ItemLink final : public Link {
 public:
  explicit ItemLink(Member& member);

  void Show() override;
  void OnMoved(const QQuickItem& step) override;

 private:
  void Put(const Placement& placement);
  /// Returns whether the item is then exactly there.
  bool PutPlainly(const Placement& placement, QPointF parentOffset);
  void ReadPose();
  void HoldIfAnchored();

  std::optional<Placement> mAgreed;      // the last that either gave the other
  std::optional<QPointF> mParentOffset;  // if nothing but that and its own turn about its centre places the item
  std::unique_ptr<AnchorHold> mHold;
  bool mShowing = false;
  bool mWarned = false;
};

}  // namespace DaliDynamics::Quick

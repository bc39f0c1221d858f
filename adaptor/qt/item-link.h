#pragma once

#include <optional>

#include "anchor-hold.h"
#include "link.h"

namespace DaliDynamics::Quick {

/// Keeps an item's x, y and rotation in step with an actor's pose. Whichever of the two moves, the other follows.
class ItemLink final : public Link {
 public:
  explicit ItemLink(Member& member);

  void Show() override;
  void OnMoved(const QQuickItem& step) override;

 private:
  void Put(const Placement& placement);
  /// The fast path of Put(), for when mParentOffset is set. Returns whether the item ended up exactly at the placement.
  bool PutPlainly(const Placement& placement, QPointF parentOffset);
  void ReadPose();
  void HoldIfAnchored();

  std::optional<Placement> mAgreed;      // the last placement that the item and the actor shared
  std::optional<QPointF> mParentOffset;  // set if the only transforms are this offset and a centred rotation
  std::unique_ptr<AnchorHold> mHold;
  bool mShowing = false;
  bool mHasMoved = false;
  bool mWarned = false;
};

}  // namespace DaliDynamics::Quick

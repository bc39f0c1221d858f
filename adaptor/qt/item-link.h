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

 private:
  void OnMoved(const QQuickItem& step) override;
  void Put(const Placement& placement);
  void ReadPose();
  void HoldIfAnchored();

  std::optional<Placement> mAgreed;  // the last that either gave the other
  std::unique_ptr<AnchorHold> mHold;
  bool mShowing = false;
  bool mWarned = false;
};

}  // namespace DaliDynamics::Quick

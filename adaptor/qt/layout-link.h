#pragma once

#ifndef Q_MOC_RUN
#include "../layout-body.h"
#endif
#include "displacement.h"
#include "link.h"
#include "sight.h"

namespace DaliDynamics::Quick {

/// Leaves an item's x and y to its layout, and draws it where its body is by a transform. The actor is on the stage
/// only while the item's place in the layout can be seen.
class LayoutLink final : public Link {
 public:
  explicit LayoutLink(Member& member);

  /// With a spring it goes home and stays there. Without one it is loose.
  void SetSpring(const std::optional<Spring>& spring);
  bool IsAtHome() const { return !mBody || (mSpring && !mBody->GetMove()); }

  void Show() override { Poll(Layout::PENDING); }
  void Poll(Layout layout) override;

 private:
  void OnMoved(const QQuickItem& step) override;
  void FollowLayout(const QTransform& parent, bool mayEnter);
  void Displace(const QTransform& parent, Sight::State sight);
  void LiftClips();

  Sight mSight;
  Displacement mDisplacement;
  std::optional<Spring> mSpring;
  std::optional<Adaptor::LayoutBody> mBody;
  Placement mHome;
  QPointF mCenter;                                                      // in the item, at the last poll
  QTransform mToParent;                                                 // likewise
  std::optional<std::vector<std::shared_ptr<ClipLifts::Lift>>> mLifts;  // from its fall until it is back
  bool mDisplacing = false;
  bool mRefused = false;  // until its place changes
};

}  // namespace DaliDynamics::Quick

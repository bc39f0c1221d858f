#pragma once

#ifndef Q_MOC_RUN
#include "../common/layout-body.h"
#endif
#include "displacement.h"
#include "link.h"
#include "portal.h"
#include "sight.h"

namespace DaliDynamics::Quick {

/// Leaves an item's x and y to its layout, and draws it where its body is by a transform. The actor is on the stage
/// only while the item's place in the layout can be seen.
class LayoutLink final : public Link {
 public:
  explicit LayoutLink(Member& member);
  ~LayoutLink() override { SetLifted(false); }

  /// With a spring, the body goes home and stays there. Without one it is loose.
  void SetSpring(const std::optional<Spring>& spring);
  bool IsAtHome() const { return !mBody || (mSpring && !mBody->GetMove()); }

  void Show() override;
  void Measure(Adaptor::Layout layout) override;
  void OnMoved(const QQuickItem& step) override;

 private:
  void FollowLayout(Adaptor::Layout layout);
  void SetLifted(bool lifted);

  Sight mSight;
  Displacement mDisplacement;
  std::optional<Spring> mSpring;
  std::optional<Adaptor::LayoutBody> mBody;
  QPointer<Portal> mPortal;  // set while the item is lifted (drawn above all others)
  // As they were last measured.
  Placement mHome;
  QPointF mCenter;  // in the item
  QTransform mToParent;
  QTransform mParentToWorld;
  bool mDisplacing = false;
  bool mRefused = false;  // the core refused the item's place; cleared when the item moves
};

}  // namespace DaliDynamics::Quick

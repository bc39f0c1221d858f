#pragma once

#include <set>

#include "../../common/host.h"
#include "../../common/layout-body.h"
#include "box-shape.h"
#include "records.h"
#include "setting.h"

namespace DaliDynamics::Web {

/// Where the page lays an element out, in the world's px, as if no body had moved.
struct ElementLayout {
  Adaptor::Pose home;       // of its centre
  Adaptor::Pose container;  // of its parent's content, which scrolls
  int outer = 0;            // the id of the nearest body around it, if any
  int depth = 0;            // how many bodies are around it
  bool rendered = false;
  bool inSight = false;  // through its clipping ancestors
};

/// What a world shares with its elements.
struct Page {
  Adaptor::Host host{[] {}};  // the page asks after each call whether a frame is due
  Records<EVENT_SIZE> events;
  Records<PLACEMENT_SIZE> placements;
};

/// The body of one element of the page.
class Element final : public Adaptor::HostedItem {
 public:
  Element(Page& page, int id);
  Element(const Element&) = delete;
  Element& operator=(const Element&) = delete;
  ~Element() override;

  const Actor& GetActor() const { return mActor; }
  const DynamicsBody& GetBody() const { return mBody; }
  const DragBehavior& UseDrag();
  bool IsDragging() const { return mDrag && mDrag.IsDragging(); }

  /// Applies the settings that `changes` has: element-settings.cpp.
  void Configure(const Setting& changes, const Setting& all);
  void LayOut(const ElementLayout& layout, Element* outer);
  void SetBox(const Vector2& size, const CornerRadii& radii);
  /// Takes effect once it has a layout.
  void Teleport(const std::optional<Vector3>& position, std::optional<double> radians);
  /// Sends it home or lets it go, as its settings say.
  void ApplyHome();

  void Measure(Adaptor::Layout layout) override;
  void Place() override;
  bool IsAncestorOf(const HostedItem& other) const override;

 private:
  void ConfigureDrag(const Setting& changes, const Setting& all);
  /// What the bodies around it have done to its layout.
  Adaptor::Pose GetOuterMove() const {
    return mOuter != nullptr ? mOuter->mShown * mOuter->mPlacedHome.Inverse() : Adaptor::Pose();
  }
  bool IsInSight() const;

  Page& mPage;
  int mId;
  Actor mActor = Actor::New();
  DynamicsBody mBody = mActor.EnableDynamics(DynamicsBodyConfig::New());
  DragBehavior mDrag;  // from when it first needs one
  ConnectionTracker mConnections;
  std::optional<Adaptor::LayoutBody> mLayoutBody;  // while it is simulated
  ElementLayout mLayout;
  Adaptor::Pose mInContainer;  // as last measured
  Adaptor::Pose mShown;        // as last placed
  Adaptor::Pose mPlacedHome;   // its layout then
  Element* mOuter = nullptr;
  std::set<Element*> mInners;
  std::optional<Vector3> mNextPosition;
  std::optional<double> mNextRadians;
  Spring mSpring;
  bool mLoose = true;
  bool mLifted = false;
};

}  // namespace DaliDynamics::Web

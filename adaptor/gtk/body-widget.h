#pragma once

#include "drag-gesture.h"
#include "widget-mover.h"
#include "world-widget.h"

namespace DaliDynamics::Gtk {

/// Throws unless `child` is a widget that has no parent and can become a child of `parent`.
void RequireOrphan(const char* call, GtkWidget* child, GtkWidget* parent = nullptr);

/// The state of a DaliDynamicsBody. Its target is the widget that it moves: its own child, or one that it is attached
/// to.
class BodyWidget final : public Adaptor::HostedItem {
 public:
  static constexpr const char* NAME = "DaliDynamicsBody";
  static constexpr bool IS_ORIENTABLE = false;

  explicit BodyWidget(GtkWidget* widget);
  BodyWidget(const BodyWidget&) = delete;
  BodyWidget& operator=(const BodyWidget&) = delete;
  ~BodyWidget() override = default;

  /// The body that moves that widget; null if there is none.
  static BodyWidget* Of(GtkWidget* target);
  /// The body of the widget itself, or else of its nearest ancestor that has one.
  static BodyWidget* FindNearest(GtkWidget* widget);

  // For BinType: body-type.cpp.
  static std::vector<Property<BodyWidget>> ListProperties();
  static void InitClass(GtkWidgetClass& type);
  void Allocate(int width, int height, int baseline);
  void Snapshot(GtkSnapshot* snapshot) const;
  void Map() {}
  void Unmap() {}
  void Dispose() { SetTarget(NAME, nullptr, Tie::ATTACHED); }
  void AddChild(GtkWidget* child, const char* kind);

  enum class Tie : std::uint8_t { CHILD, ATTACHED };
  /// Null releases the current target. An attached target keeps the body alive.
  void SetTarget(const char* call, GtkWidget* target, Tie tie);
  GtkWidget* GetTarget() const { return mTarget; }
  GtkWidget* GetWidget() const { return mWidget; }
  const Actor& GetActor() const { return mActor; }
  const DynamicsBody& GetDynamicsBody() const { return mDynamics; }
  const DragBehavior& UseDrag();
  /// The body's world if the body can be dragged now; otherwise null.
  WorldWidget* FindWorldToDragIn() const { return mDraggable && IsFree() && mBody ? mWorld : nullptr; }
  /// `normal` points from the other widget to this one.
  void AnnounceCollision(const DynamicsCollision& collision, GtkWidget* other, const Vector3& normal) const;

  // In its world: body-widget.cpp.
  /// Sends the body home or releases it, according to its current settings.
  void ApplyHome();
  /// The widget that lays out the target: the target's parent, or this widget's parent if the target is its child.
  GtkWidget* GetContainer() const { return mContainer; }
  /// Whether the layout has changed since the body was last measured, given its container's surroundings.
  bool IsLaidOutAnew(const Surroundings& surroundings) const;
  bool IsMoved() const { return mMoved; }
  bool IsLifted() const { return mLifted; }
  void Measure(Adaptor::Layout layout) override;
  void Place() override;
  bool IsAncestorOf(const HostedItem& other) const override;

 private:
  bool IsFree() const;
  bool IsAtHome() const { return !mMoved && !(mBody && IsFree()); }
  void JoinWorld();
  void LeaveWorld();
  void ConnectDragSlots();
  void FitShape(double scale);
  void LeaveStage();
  void MarkInnerBodies(GtkWidget* widget) const;
  Space FindWrapper() const { return mTie == Tie::CHILD ? Space::Of(mWidget, GetContainer()) : Space(); }

  GtkWidget* mWidget;
  GtkWidget* mTarget = nullptr;
  Tie mTie = Tie::CHILD;
  Actor mActor = Actor::New();
  DynamicsBody mDynamics = mActor.EnableDynamics(DynamicsBodyConfig::New());
  DragBehavior mDrag;
  ConnectionTracker mConnections;
  std::optional<DragGesture> mGesture;  // from when it can first be dragged
  GBinding* mVisibility = nullptr;
  WorldWidget* mWorld = nullptr;             // while its target is mapped
  GtkWidget* mContainer = nullptr;           // likewise
  std::optional<WidgetMover> mMover;         // likewise
  std::optional<Adaptor::LayoutBody> mBody;  // while its home can be seen
  // As they were last measured.
  Surroundings mSurroundings;
  Space mWrapper;              // this widget's transform in the container, if the target is its child
  Adaptor::Pose mInContainer;  // of the target's centre
  float mCornerRadius = 0;
  bool mLoose = false;
  bool mDraggable = true;
  bool mMoved = false;
  bool mLifted = false;
  bool mAnnouncedAtHome = true;
};

}  // namespace DaliDynamics::Gtk

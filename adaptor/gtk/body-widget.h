#pragma once

#include "../layout-body.h"
#include "drag-gesture.h"
#include "world-widget.h"

namespace DaliDynamics::Gtk {

/// Refuses all but a widget that has no parent, and can become a child of that one.
void RequireOrphan(const char* call, GtkWidget* child, GtkWidget* parent = nullptr);

/// The state of a DaliDynamicsBody. It stays where its parent's layout puts it, and moves its child by a transform.
class BodyWidget {
 public:
  static constexpr const char* NAME = "DaliDynamicsBody";

  explicit BodyWidget(GtkWidget* widget);
  BodyWidget(const BodyWidget&) = delete;
  BodyWidget& operator=(const BodyWidget&) = delete;
  ~BodyWidget();

  /// A new one around a widget.
  static GtkWidget* Wrap(const char* call, GtkWidget* child);
  /// Null if the actor is no body's.
  static GtkWidget* FindChildOf(const Actor& actor);

  // For BinType.
  static std::vector<Property<BodyWidget>> ListProperties();
  static void InitClass(GtkWidgetClass& type);
  void Allocate(int width, int height, int baseline);
  void Snapshot(GtkSnapshot* snapshot) const;
  void Map();
  void Unmap();
  void AddChild(GtkWidget* child, const char* kind);

  GtkWidget* GetWidget() const { return mWidget; }
  const Actor& GetActor() const { return mActor; }
  /// Null removes it.
  void SetChild(const char* call, GtkWidget* child);
  /// Null unless it can be dragged now.
  WorldWidget* FindWorldToDragIn() const { return mDraggable && IsFree() && mBody ? mWorld : nullptr; }

  /// Sends it home or lets it go.
  void ApplyHome();
  /// Takes its home from the layout, and its child's transform from the simulation. It enters the stage only once GTK
  /// has laid it out.
  void FollowLayout(bool laidOut);
  /// The world draws what has fallen out of a widget that clips, such as a scrolled window.
  void SnapshotIfEscaped(GtkSnapshot* snapshot) const;

 private:
  GtkWidget* GetChild() const { return gtk_widget_get_first_child(mWidget); }
  bool IsFree() const;
  bool IsAtHome() const { return !mMove && !(mBody && IsFree()); }
  void Enter(const Adaptor::Pose& home);
  void Leave();
  void Show(const std::optional<Adaptor::Pose>& move, bool clipped);

  GtkWidget* mWidget;
  Actor mActor = Actor::New();
  DynamicsBody mDynamics = mActor.EnableDynamics(DynamicsBodyConfig::New());
  DragGesture mGesture{*this};
  GBinding* mVisibility = nullptr;
  WorldWidget* mWorld = nullptr;             // while it is mapped
  std::optional<Adaptor::LayoutBody> mBody;  // while its home can be seen
  std::optional<graphene_rect_t> mBounds;    // of the child at home, once it has been allocated
  Adaptor::Pose mInParent;                   // of that centre, when it last followed the layout
  std::optional<Adaptor::Pose> mMove;        // of the child, in this widget
  float mCornerRadius = 0;
  bool mLoose = false;
  bool mDraggable = true;
  bool mEscaped = false;
  bool mAnnouncedAtHome = true;
};

}  // namespace DaliDynamics::Gtk

#pragma once

#include <optional>

#include "../common/host.h"
#include "geometry.h"
#include "lifted-picking.h"

namespace DaliDynamics::Gtk {

class BodyWidget;

/// The state of a DaliDynamicsWorld: a box of children, and a stage that runs on the frame clock while it is not idle.
class WorldWidget {
 public:
  static constexpr const char* NAME = "DaliDynamicsWorld";
  static constexpr bool IS_ORIENTABLE = true;

  explicit WorldWidget(GtkWidget* widget);

  // For BinType.
  static std::vector<Property<WorldWidget>> ListProperties();
  static void InitClass(GtkWidgetClass& type);
  void Allocate(int width, int height, int baseline);
  void Snapshot(GtkSnapshot* snapshot);
  void Map();
  void Unmap();
  void Dispose() { mPicking.Restore(); }
  void AddChild(GtkWidget* child, const char* kind);

  /// In these three, `call` is the name of the public function, for error messages.
  GtkWidget* Append(const char* call, GtkWidget* child);
  void AppendLayout(const char* call, GtkWidget* layout);
  void Remove(const char* call, GtkWidget* child);

  GtkWidget* GetWidget() const { return mWidget; }
  const Stage& GetStage() const { return mStage; }
  Adaptor::Host& GetHost() { return mHost; }
  bool IsLoose() const { return mLoose; }
  int NextPointerId() { return mPointers++; }

  // Its bodies: world-bodies.cpp.
  /// A body belongs to the world while its target is mapped.
  void Admit(BodyWidget& body);
  void Dismiss(BodyWidget& body);
  void AwaitLayout(BodyWidget& body);
  /// Called when the body has left its home, come back, or been lifted.
  void OnPlaceChanged(BodyWidget& body);
  Surroundings FindSurroundings(GtkWidget* container) const;

 private:
  using Bodies = std::map<Adaptor::HostedItem::Rank, BodyWidget*>;
  /// The bodies that one container lays out.
  struct Siblings {
    Bodies all;
    Bodies moved;
  };

  void SetLoose(bool loose);
  void SetGravity(float Vector3::* axis, float gravity) const;
  void ReadAnimationSetting() const;
  void StartClock();
  void StopClock();
  void SleepFor(float seconds);
  bool IsIdle() const { return mTick == 0 && mAlarm == 0; }
  void RunFrame(GdkFrameClock* clock);
  void FollowLayout();
  GtkWidget* FindLiftedAt(const graphene_point_t& point) const;
  void AnnounceIdle();
  void AnnounceCollision(const DynamicsCollision& collision) const;

  GtkWidget* mWidget;
  GtkWidget* mBox = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  LiftedPicking mPicking{mWidget, [this](const graphene_point_t& point) { return FindLiftedAt(point); }};
  Adaptor::Host mHost{[this] { StartClock(); }};
  const Stage& mStage = mHost.GetStage();
  const DynamicsWorld& mDynamics = mHost.GetWorld();
  Bodies mBodies;
  std::unordered_map<GtkWidget*, Siblings> mContainers;
  std::map<Adaptor::HostedItem::Rank, GtkWidget*> mLifted;  // in the order in which they are drawn
  GdkFrameClock* mClock = nullptr;                          // while it is mapped
  GtkSettings* mSettings = nullptr;                         // likewise
  guint mTick = 0;
  guint mAlarm = 0;                  // while the stage waits for a timer
  std::optional<gint64> mLastFrame;  // in microseconds, while the clock runs
  int mPointers = 0;
  bool mAllocated = false;  // whether GTK has allocated the world since the last FollowLayout()
  bool mLoose = false;
  bool mInFrame = false;
  bool mAnnouncedIdle = true;
  ConnectionTracker mConnections;
};

}  // namespace DaliDynamics::Gtk

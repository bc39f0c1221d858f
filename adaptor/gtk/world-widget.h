#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/stage.h>

#include <optional>

#include "bin-type.h"

namespace DaliDynamics::Gtk {

class BodyWidget;

/// The state of a DaliDynamicsWorld: a box of children, and a stage that runs on the frame clock while it is not idle.
class WorldWidget {
 public:
  static constexpr const char* NAME = "DaliDynamicsWorld";

  explicit WorldWidget(GtkWidget* widget);

  // For BinType.
  static std::vector<Property<WorldWidget>> ListProperties();
  static void InitClass(GtkWidgetClass& type);
  void Allocate(int width, int height, int baseline);
  void Snapshot(GtkSnapshot* snapshot) const;
  void Map();
  void Unmap();
  void AddChild(GtkWidget* child, const char* kind);

  /// Each refuses in the call's name.
  GtkWidget* Append(const char* call, GtkWidget* child);
  void AppendLayout(const char* call, GtkWidget* layout);
  void Remove(const char* call, GtkWidget* child);

  GtkWidget* GetWidget() const { return mWidget; }
  const Stage& GetStage() const { return mStage; }
  bool IsLoose() const { return mLoose; }
  int NextPointerId() { return mPointers++; }
  /// While it is mapped.
  void Admit(BodyWidget& body);
  void Dismiss(BodyWidget& body);

 private:
  void SetLoose(bool loose);
  void SetGravity(float Vector3::* axis, float gravity) const;
  void ReadAnimationSetting() const;
  void StartClock();
  void StopClock();
  void SleepFor(float seconds);
  bool IsIdle() const { return mTick == 0 && mAlarm == 0; }
  void RunFrame(GdkFrameClock* clock);
  void FollowLayout(bool laidOut);
  void AnnounceIdle();
  void AnnounceCollision(const DynamicsCollision& collision) const;

  GtkWidget* mWidget;
  GtkWidget* mBox = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Stage mStage = Stage::New();
  DynamicsWorld mDynamics = mStage.InitializeDynamics(DynamicsWorldConfig::NewInterface());
  std::vector<BodyWidget*> mBodies;
  GdkFrameClock* mClock = nullptr;   // while it is mapped
  GtkSettings* mSettings = nullptr;  // likewise
  guint mTick = 0;
  guint mAlarm = 0;                  // while the stage waits for a timer
  std::optional<gint64> mLastFrame;  // in microseconds, while the clock runs
  int mPointers = 0;
  bool mLoose = false;
  bool mInFrame = false;
  bool mAnnouncedIdle = true;
  ConnectionTracker mConnections;
};

}  // namespace DaliDynamics::Gtk

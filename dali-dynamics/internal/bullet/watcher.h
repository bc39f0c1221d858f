#pragma once

#include <dali-dynamics/internal/bullet/editor.h>

#include <map>

namespace DaliDynamics::Internal {

class Guests;

/// Detects and applies the changes that the program makes to the btCollisionObjects that it can reach. Bullet's setters
/// cannot be overridden, so this class polls the objects.
class Watcher {
 public:
  Watcher(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const JointStore& joints,
          Editor& editor, Sleep& sleep, Guests& guests, ChangeLock& changeLock);

  void Watch(BodyIndex body);
  void WatchAll();
  bool IsWatchingAll() const { return mWatchesAll; }
  bool IsWatching() const { return mWatchesAll || !mWatched.Empty(); }
  bool IsWatching(BodyIndex body) const { return mWatchesAll || mWatched.Contains(body); }
  void Forget(BodyIndex body);

  void Read(BodyIndex index);
  void ReadAll();

  /// Makes the frame in progress, or the next one, throw an exception about the setting.
  void Refuse(const RefusedSetting& setting) const;

  // As in Bullet, a force that is applied between frames acts in all the ticks of the next frame, and in no others.
  void BeginFrame() { mInFrame = true; }
  void ApplyFrameForces();
  void EndFrame();
  void Serialize(BodyArchive& bodies);

 private:
  /// The settings of an object that change how Bullet treats its pairs.
  struct Hooks {
    bool operator==(const Hooks&) const = default;

    std::vector<const btCollisionObject*> ignored;
    bool hasMaterialCallback = false;
  };

  void UndoRefusedSettings(const Body& body) const;
  void ReadHooks(const Body& body);
  void ReadMotion(BodyIndex index, btRigidBody& object);
  void WakeThoseJointedToAwake();

  const WorldSettings& mSettings;
  const Clock& mClock;
  BodyStore& mBodies;
  const JointStore& mJoints;
  Editor& mEditor;
  Sleep& mSleep;
  Guests& mGuests;
  ChangeLock& mChangeLock;
  IndexSet<BodyIndex> mWatched;
  IndexSet<BodyIndex> mPutToSleep;  // since the last ReadAll()
  std::vector<BodyIndex> mReading;
  std::map<BodyIndex, Hooks> mHooks;  // of the bodies that have any
  std::map<BodyIndex, Velocity> mFrameForces;
  bool mWatchesAll = false;
  bool mInFrame = false;
};

}  // namespace DaliDynamics::Internal
